import type { Publication } from "../../contract/answers.ts";
import type { PullRequestReport } from "../../contract/pull-request.ts";
import type { Report } from "../../contract/report.ts";
import { asProblem, Problem } from "../../shared/problem.ts";
import { code, plural } from "../../shared/wording.ts";
import { openRepository, type Principal } from "../access.ts";
import { type Backend, reviewStoreOf } from "../backend.ts";
import { recordAction, trailKeyOf } from "../history/audit.ts";
import { finishedReview } from "../history/lookup.ts";
import type { ReviewStore, StoredReview } from "../history/stored-review.ts";
import type { EarlierPosts, Repository } from "../ports.ts";
import { followGate, statusOf } from "./commit-status.ts";
import { withLock } from "./lock.ts";
import { type PostingPlan, type PublishMode, planOf } from "./plan.ts";

/** No team can have this name. Two teams' reviews of one pull request are posted to the same place. */
const ALL_TEAMS = "/";
const NARROWED = "This review was narrowed, by its options or by files sent with it, so it sets no status or verdict.";

interface PublishRequest {
  confirm: boolean;
  asVerdict: boolean;
}

interface Publishing {
  stored: StoredReview;
  pull: PullRequestReport;
  repository: Repository;
  backend: Backend;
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
  return asVerdict && earlier.isOwn ? ["GitHub takes no verdict on one's own pull request, so it is a comment."] : [];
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

async function resolveAll(repository: Repository, { fixed }: PostingPlan, notes: string[]): Promise<string[]> {
  const resolved: string[] = [];
  try {
    // One at a time, as GitHub asks of writes.
    for (const { id } of fixed) resolved.push(await repository.resolveThread(id).then(() => id));
  } catch (error) {
    notes.push(
      `${plural(fixed.length - resolved.length, "thread")} on fixed findings stayed open. ${asProblem(error).message}`,
    );
  }
  return resolved;
}

async function attempt(
  publishing: Publishing,
  reviews: ReviewStore,
  { confirm, asVerdict }: PublishRequest,
  key: string | null,
): Promise<Publication> {
  const { stored, pull, repository, backend } = publishing;
  const { report, trail } = stored;
  const mode = { asVerdict, isInline: true };
  const earlier = await earlierOn(publishing);
  const planned = planOf(stored, earlier, mode, backend.assets);
  const notes = [...notesOn(report, earlier, planned, mode), ...(pull.narrowed ? [NARROWED] : [])];
  const before = (earlier.reviews.find(({ id }) => id === report.id) ?? earlier.reviews.at(-1))?.url ?? null;
  const status = pull.narrowed ? null : statusOf(report);
  const common = { dry_run: !confirm, notes, durable: reviews.durable };
  if (!confirm)
    return {
      ...common,
      posted: false,
      url: planned.payload ? null : before,
      payload: planned.payload,
      commit_status: status,
      resolved_threads: planned.fixed.map(({ id }) => id),
    };

  const done = await post(publishing, earlier, mode, notes);
  const url = done.url ?? before;
  if (trail.findLast(({ action }) => action === "publish")?.review_id !== report.id || done.url) {
    const action = { action: "publish", head_sha: pull.head_sha, url, narrowed: pull.narrowed || undefined } as const;
    await recordAction(reviews.records, report, { key, by: null }, action);
  }
  const resolved = await resolveAll(repository, done, notes);
  return {
    ...common,
    posted: done.url !== undefined,
    url,
    payload: done.payload,
    commit_status: status && ((await followGate(repository, reviews, report.id)) ?? status),
    resolved_threads: resolved,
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
  const publishing = {
    stored,
    pull,
    backend,
    repository: await openRepository(backend, principal, pull.repo, request.confirm ? undefined : signal),
  };
  if (!request.confirm) return attempt(publishing, reviews, request, principal.name);
  return withLock(backend.store.open(ALL_TEAMS).records, `publishing:${trailKeyOf(stored.report)}`, async () =>
    // Whoever held the lock may have published it, or somebody may have cleared a finding.
    attempt({ ...publishing, stored: await finishedReview(reviews, id) }, reviews, request, principal.name),
  );
}
