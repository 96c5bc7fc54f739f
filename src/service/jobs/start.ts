/** Starting a review that goes on without its client: by `Prefer: respond-async`, or from Slack. */

import { HOSTS } from "../../contract/vocabulary.ts";
import { Problem } from "../../shared/problem.ts";
import { code } from "../../shared/wording.ts";
import { isListed, type Principal, teamOf, usesServerToken } from "../access.ts";
import { type Backend, reviewStoreOf } from "../backend.ts";
import { Journal } from "../history/journal.ts";
import { RETENTION_SECONDS } from "../history/retention.ts";
import { hostOf, targetOf } from "../ports.ts";
import { checkRate } from "../quota.ts";
import { type Job, NOTHING_SENT } from "../request.ts";
import type { RequestOptions } from "../request-options.ts";
import type { Admitted } from "../review.ts";

/** Anyone in the workspace may ask, so it is trusted with nothing beyond ALLOWED_REPOS. */
const SLACK: Omit<Principal, "team"> = { name: "slack", account: "slack", isTrusted: false };

export function journalOf({ id, request }: Job, backend: Backend): Journal {
  return new Journal(id, () => reviewStoreOf(backend, request.principal.team).records);
}

function refuseUnlessReferences({ request: { principal, sent, target } }: Job, backend: Backend): void {
  const host = target && "repo" in target ? target : {};
  const { title, tokenHeader } = HOSTS[hostOf(host)];
  const needs = [
    target && Object.values(sent).every((value) => value === null)
      ? []
      : "a `pr` with no diff, files or text beside it",
    usesServerToken(backend, principal, host) && Object.keys(principal.tokens ?? {}).length === 0
      ? []
      : `the server's own ${title} credentials, not ${code(tokenHeader)}`,
    backend.store.durable ? [] : "Redis",
  ].flat();
  if (needs.length === 0) return;
  throw new Problem(
    "async_unavailable",
    `On Workers a review that outlives its request needs ${needs.join("; and ")}. Leave out \`Prefer: respond-async\`, or stream the review.`,
  );
}

/** The job is on record before it starts, so that its address answers at once, and shows it as dead if it never does. */
export async function startJob(job: Job, backend: Backend): Promise<void> {
  if (backend.runner.storesJobs) refuseUnlessReferences(job, backend);
  await journalOf(job, backend).write();
  await backend.runner.start(job, backend);
}

/** Resolves to the review's id. */
export async function startReview(backend: Backend, { request, lease }: Admitted): Promise<string> {
  // A job in this process holds what was sent, and so keeps the request's memory.
  const keepsLease = !backend.runner.storesJobs && Object.values(request.sent).some((value) => value !== null);
  const id = crypto.randomUUID();
  try {
    // A 202 would pass for a gate that had been passed.
    if (request.options.failOn.length > 0)
      throw new Problem(
        "conflicting_option",
        "`fail_on` needs the result, which `Prefer: respond-async` does not wait for. Ask the review's `/gate` instead.",
      );
    if (!keepsLease) lease.release();
    await startJob({ id, request, lease: keepsLease ? lease : undefined }, backend);
    return id;
  } catch (error) {
    lease.release();
    throw error;
  }
}

/** False for a command whose `signature` has been seen already. */
export async function startForSlack(
  backend: Backend,
  options: RequestOptions,
  { signature, replyTo, origin }: Record<"signature" | "replyTo" | "origin", string>,
): Promise<boolean> {
  const allowed = backend.settings.ALLOWED_REPOS;
  if (allowed.length === 0)
    throw new Problem(
      "repo_not_allowed",
      "The server's operator must list the repositories for Slack in ALLOWED_REPOS.",
    );
  const onlyRepo =
    allowed.length === 1 && !allowed[0]?.includes("*") && /^[#!]?\d+$/.test(options.pr ?? "")
      ? allowed[0]?.replace(/^.*=/, "")
      : null;
  const target = targetOf(backend, options.pr ?? "", options.repo ?? onlyRepo ?? null);
  if ("repo" in target && !isListed(allowed, target))
    throw new Problem("repo_not_allowed", `${code(target.repo)} is not in the server's ALLOWED_REPOS.`);
  const principal = { ...SLACK, team: teamOf(backend, "repo" in target ? target : null) };
  await checkRate(backend, principal);
  const id = crypto.randomUUID();
  const { records } = reviewStoreOf(backend, principal.team);
  if (!(await records.create(`slack:${signature}`, JSON.stringify({ version: 1, review: id }), RETENTION_SECONDS)))
    return false;
  const request = { principal, sent: NOTHING_SENT, target, options };
  await startJob({ id, request, slack: { replyTo, address: `${origin}/reviews/${id}` } }, backend);
  return true;
}
