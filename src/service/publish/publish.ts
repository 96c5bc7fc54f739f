import type { CommitStatus, Publication } from "../../contract/answers.ts";
import type { PullRequestReport } from "../../contract/pull-request.ts";
import type { Report } from "../../contract/report.ts";
import { logFailure } from "../../shared/log.ts";
import { asProblem, Problem } from "../../shared/problem.ts";
import { code, plural } from "../../shared/wording.ts";
import { checkMayWrite, openRepository, type Principal, teamOf } from "../access.ts";
import { type Backend, linkTo, reviewStoreOf } from "../backend.ts";
import { botNameOf, hearsComments } from "../conversation/commands.ts";
import { recordAction } from "../history/audit.ts";
import { finishedReview } from "../history/lookup.ts";
import type { StoredReview } from "../history/stored-review.ts";
import { learnFromVotes } from "../learning.ts";
import type { EarlierPosts, Repository } from "../ports.ts";
import { settleStatus, withCommitLock } from "./commit-status.ts";
import { type PostingPlan, type PublishMode, planOf } from "./plan.ts";

const NARROWED = "This review was narrowed, by its options or by files sent with it, so it sets no status or verdict.";
const FOREIGN = "The repository belongs to another team, so this review sets no status or verdict.";

interface PublishRequest {
  confirm: boolean;
  asVerdict: boolean;
}

interface Publishing {
  stored: StoredReview;
  pull: PullRequestReport;
  repository: Repository;
  backend: Backend;
  principal: Principal;
}

function pullRequestOf({ pull_request: pull }: Report): PullRequestReport {
  if (!pull)
    throw new Problem(
      "not_a_pull_request",
      "This review was not made from a pull request. Review it with `pr` to publish it.",
      409,
    );
  if (pull.other_diff)
    throw new Problem(
      "other_diff",
      "The diff that was reviewed is not the pull request's. Review it with `pr` alone to publish it.",
      409,
    );
  return pull;
}

async function earlierOn({ repository, pull }: Publishing): Promise<EarlierPosts> {
  const earlier = await repository.earlierPosts(pull.number);
  const move =
    earlier.headSha !== pull.head_sha
      ? `moved on to ${earlier.headSha.slice(0, 7)}`
      : earlier.baseRef !== pull.base_ref && `been given the base ${code(earlier.baseRef)}`;
  if (!move) return earlier;
  throw new Problem("head_moved", `The pull request has ${move} since this review. Review it again.`, 409);
}

function notesOn(
  report: Report,
  earlier: EarlierPosts,
  { payload }: PostingPlan,
  { asVerdict }: PublishMode,
): string[] {
  if (earlier.reviews.some(({ id }) => id === report.id)) return ["This review has been posted already."];
  if (!payload) return ["Every finding has been posted already, so no review is."];
  return asVerdict && earlier.isOwn ? ["No verdict is given on one's own pull request, so it is a comment."] : [];
}

/** Each refusal drops one part (the verdict, then the anchors), so the recursion ends. */
async function post(
  publishing: Publishing,
  earlier: EarlierPosts,
  mode: PublishMode,
  notes: string[],
): Promise<PostingPlan & { url?: string }> {
  const plan = planOf(publishing.stored, earlier, mode, publishing.backend.assets);
  if (!plan.payload) return plan;
  const outcome = await publishing.repository.post(publishing.pull.number, plan.payload);
  if ("url" in outcome) return { ...plan, ...outcome };
  notes.push(outcome.note);
  const lesser = outcome.refused === "verdict" ? { ...mode, asVerdict: false } : { ...mode, isInline: false };
  // The cause may have been a push, which no fallback should hide.
  return post(publishing, await earlierOn(publishing), lesser, notes);
}

async function resolveAll(
  { repository, pull }: Publishing,
  { fixed }: PostingPlan,
  notes: string[],
): Promise<string[]> {
  const resolved: string[] = [];
  try {
    // One at a time, as GitHub asks of writes.
    for (const { id } of fixed) resolved.push(await repository.resolveThread(pull.number, id).then(() => id));
  } catch (error) {
    notes.push(
      `${plural(fixed.length - resolved.length, "thread")} on fixed findings stayed open. ${asProblem(error).message}`,
    );
  }
  return resolved;
}

/** The post stands whether or not the store can be told, so this never throws. */
async function record(
  { stored, pull, backend, principal }: Publishing,
  url: string | null,
  setsStatus: boolean,
  notes: string[],
): Promise<boolean> {
  const action = {
    action: "publish",
    key: principal.name,
    by: null,
    head_sha: pull.head_sha,
    url,
    narrowed: !setsStatus || undefined,
  } as const;
  try {
    await recordAction(reviewStoreOf(backend, principal.team).reconnect, stored.report, stored.trail, action);
    return true;
  } catch (error) {
    notes.push(
      `It is published, but until it is on the audit trail a clearing will not reach its status. ${asProblem(error).message}`,
    );
    return false;
  }
}

async function attempt(publishing: Publishing, { confirm, asVerdict }: PublishRequest): Promise<Publication> {
  const { stored, pull, repository, backend, principal } = publishing;
  const { report, trail } = stored;
  const whyNoStatus = teamOf(backend, pull) !== principal.team ? FOREIGN : pull.narrowed ? NARROWED : null;
  const link = linkTo(backend, report.id);
  const botName = !whyNoStatus && hearsComments(backend, pull) ? botNameOf(backend) : undefined;
  const mode = { asVerdict: asVerdict && !whyNoStatus, isInline: true, link, botName };
  const earlier = await earlierOn(publishing);
  const planned = planOf(stored, earlier, mode, backend.assets);
  const notes = [...notesOn(report, earlier, planned, mode), ...(whyNoStatus ? [whyNoStatus] : [])];
  const before = (earlier.reviews.find(({ id }) => id === report.id) ?? earlier.reviews.at(-1))?.url ?? null;
  const settle = async (): Promise<CommitStatus | null> =>
    whyNoStatus ? null : settleStatus(repository, report, pull, { isSent: confirm, link });
  const common = { dry_run: !confirm, notes, durable: backend.store.durable };
  if (!confirm)
    return {
      ...common,
      posted: false,
      url: planned.payload ? null : before,
      payload: planned.payload,
      commit_status: await settle(),
      resolved_threads: planned.fixed.map(({ id }) => id),
    };

  const done = await post(publishing, earlier, mode, notes);
  const url = done.url ?? before;
  const isOnTrail = !done.url && trail.entries.findLast(({ action }) => action === "publish")?.review_id === report.id;
  const recorded = isOnTrail || (await record(publishing, url, !whyNoStatus, notes));
  await learnFromVotes(reviewStoreOf(backend, principal.team).records, pull, repository, earlier).catch((error) =>
    logFailure("votes", error),
  );
  const resolved = await resolveAll(publishing, done, notes);
  const status = await settle().catch((error: unknown) => {
    const { code, message, status } = asProblem(error);
    throw new Problem(
      code,
      `The review is posted, but its status may not be set. ${message} Publish it again.`,
      status,
    );
  });
  return {
    ...common,
    posted: done.url !== undefined,
    url,
    payload: done.payload,
    commit_status: status,
    resolved_threads: resolved,
    recorded,
  };
}

/** Safe to repeat, and to call twice at once. The signal stops only a dry run, so that no post is left half done. */
export async function publish(
  backend: Backend,
  principal: Principal,
  id: string,
  request: PublishRequest,
  signal?: AbortSignal,
): Promise<Publication> {
  const reviews = reviewStoreOf(backend, principal.team);
  const stored = await finishedReview(reviews, id);
  const pull = pullRequestOf(stored.report);
  if (request.confirm) checkMayWrite(backend, principal, pull);
  const repository = await openRepository(backend, principal, pull, request.confirm ? undefined : signal);
  const publishing = { stored, pull, backend, principal, repository };
  if (!request.confirm) return attempt(publishing, request);
  // Whoever held the lock may have published it, or somebody may have cleared a finding.
  return withCommitLock(backend, pull, async () =>
    attempt({ ...publishing, stored: await finishedReview(reviews, id) }, request),
  );
}
