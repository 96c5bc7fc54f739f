/** Reviews that a push asks for. A delivery keeps one review id however often it comes, and its job is safe to run again. */
import * as z from "zod";
import { decodeRecord } from "../../shared/decode-record.ts";
import { logFailure } from "../../shared/log.ts";
import { Problem } from "../../shared/problem.ts";
import { within } from "../../shared/time-limit.ts";
import { checkAccess, isListed, openRepository, teamOf } from "../access.ts";
import { type Backend, commonRecords, keepsReviews, reviewStoreOf } from "../backend.ts";
import { commandIn } from "../conversation/commands.ts";
import { lookUp } from "../history/lookup.ts";
import { RETENTION_SECONDS } from "../history/retention.ts";
import type { FollowUp, PullRef, Push } from "../ports.ts";
import { announce } from "../publish/commit-status.ts";
import { type Job, NOTHING_SENT, type ReviewRequest } from "../request.ts";
import { readOptions } from "../request-options.ts";
import { noteSettled, noteStarted, runningKeyOf, unsettledJobs } from "./ledger.ts";
import { notePush } from "./pushes.ts";
import { startJob } from "./start.ts";

/** How often an entry should call `resumeJobs`. */
export const RESUME_EVERY_MS = 2 * 60_000;
/** A job that has just been started may not have taken its lock yet. */
const GRACE_MS = 60_000;
/** One that keeps killing its process must not be run for ever. */
const MAX_STARTS = 3;
/** A host waits 10 s for the answer to a delivery. */
const SIGN_IN_MS = 4000;

const deliverySchema = z.object({ version: z.literal(1), review: z.string() });

export const TAKEN_ALREADY = "This delivery has been taken already.";

function requestFor(backend: Backend, { host, repo, number }: PullRef): ReviewRequest {
  const target = { ...(host && { host }), repo, number };
  const principal = { team: teamOf(backend, target), name: "webhook", account: "webhook", isTrusted: true };
  return { principal, sent: NOTHING_SENT, target, options: readOptions([["audience", "peer"]], []) };
}

function jobFor(backend: Backend, id: string, push: Push): Job {
  return { id, request: requestFor(backend, push), push, publishes: isListed(backend.settings.PUBLISH_REPOS, push) };
}

/** Each host numbers its own. */
const deliveryKeyOf = ({ host }: PullRef, id: string): string => `delivery:${host ? `${host}:` : ""}${id}`;

/** Resolves to why nothing is done, or to null once its job has started. */
export async function startFollowUp(backend: Backend, event: FollowUp): Promise<string | null> {
  if (!isListed(backend.settings.PUBLISH_REPOS, event)) return "The repository is not in PUBLISH_REPOS.";
  if (event.kind === "remark" && !commandIn(event, backend)) return "The comment asks nothing of this service.";
  const request = requestFor(backend, event);
  checkAccess(backend, request.principal, event);
  const { records } = reviewStoreOf(backend, request.principal.team);
  const id = crypto.randomUUID();
  // Only an answer is not safe to repeat. A comment can come in two deliveries, from a hook and from an App.
  if (event.kind === "remark") {
    const key = deliveryKeyOf(event, `remark:${event.thread ?? "alone"}:${event.id}`);
    if (!(await records.create(key, JSON.stringify({ version: 1, review: id }), RETENTION_SECONDS)))
      return TAKEN_ALREADY;
  }
  await backend.runner.start({ id, request, followUp: event }, backend);
  return null;
}

/** Resolves to the review's id, or to null if this delivery has been reviewed already or is being reviewed. */
export async function startForPush(backend: Backend, push: Push, deliveryId: string): Promise<string | null> {
  const fresh = jobFor(backend, crypto.randomUUID(), push);
  const { principal } = fresh.request;
  // A stranger's installation is refused before anything is stored. Any other failure is the job's to report.
  await within(SIGN_IN_MS, new AbortController().signal, (signal) =>
    openRepository(backend, principal, push, signal),
  ).catch((error: unknown) => {
    if (error instanceof Problem && error.code === "repo_not_allowed") throw error;
  });
  const reviews = reviewStoreOf(backend, principal.team);
  const key = deliveryKeyOf(push, deliveryId);
  const isFirst = await reviews.records.create(
    key,
    JSON.stringify({ version: 1, review: fresh.id }),
    RETENTION_SECONDS,
  );
  const earlier = isFirst ? null : await reviews.records.read(key);
  const job = earlier ? { ...fresh, id: decodeRecord(earlier, deliverySchema).review } : fresh;
  const state = earlier ? await lookUp(reviews, job.id).catch(() => "running") : null;
  if (job.publishes) await noteStarted(backend, job.id, push);
  await notePush(reviews.records, push, job.id);
  if (state === null || state instanceof Problem) return startJob(job, backend).then(() => job.id);
  // The earlier run may have been killed a moment ago, or before it published. If it is alive, this one gives way.
  await backend.runner.start(job, backend);
  return null;
}

/** Runs again each job that has stopped and left its commit without a final status. It never throws. */
export async function resumeJobs(backend: Backend): Promise<void> {
  if (backend.settings.PUBLISH_REPOS.length === 0 || !keepsReviews(backend)) return;
  try {
    for (const { id, push, startedAt, starts } of await unsettledJobs(backend)) {
      if (Date.now() - startedAt < GRACE_MS || (await commonRecords(backend).read(runningKeyOf(id)))) continue;
      const job = jobFor(backend, id, push);
      if (job.publishes && starts < MAX_STARTS) {
        await noteStarted(backend, id, push);
        await backend.runner.start(job, backend);
      } else if (
        !job.publishes ||
        (await announce(backend, job.request.principal, push, "error", "The review kept failing.", id))
      )
        await noteSettled(backend, id);
    }
  } catch (error) {
    logFailure("resuming jobs", error);
  }
}
