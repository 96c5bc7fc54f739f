import type { GitHub } from "../../adapters/platforms/github/client.ts";
import { type EarlierPosts, readEarlier } from "../../adapters/platforms/github/earlier-posts.ts";
import { fallbackFor422, resolveThread, sendReview } from "../../adapters/platforms/github/post.ts";
import type { Publication } from "../../contract/answers.ts";
import type { PullRequestReport } from "../../contract/pull-request.ts";
import type { Report } from "../../contract/report.ts";
import { asProblem, Problem } from "../../shared/problem.ts";
import { code, plural } from "../../shared/wording.ts";
import { githubFor, type Principal } from "../access.ts";
import { type Backend, reviewStoreOf } from "../backend.ts";
import { recordAction, trailKeyOf } from "../history/audit.ts";
import { finishedReview } from "../history/lookup.ts";
import type { ReviewStore, StoredReview } from "../history/stored-review.ts";
import { followGate, statusOf } from "./commit-status.ts";
import { withLock } from "./lock.ts";
import { type PostingPlan, type PublishMode, planOf } from "./plan.ts";

/** No team can have this name. Two teams' reviews of one pull request are posted to the same place. */
const ALL_TEAMS = "/";
const NARROWED = "This review was narrowed, by its options or by files sent with it, so it sets no status or verdict.";

interface Instruction {
  confirm: boolean;
  asVerdict: boolean;
}

interface Context {
  stored: StoredReview;
  pull: PullRequestReport;
  github: GitHub;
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

async function earlierOn({ github, pull }: Context): Promise<EarlierPosts> {
  const earlier = await readEarlier(github, pull.number);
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

/** Each refusal takes one wish away, so this ends. */
async function post(
  context: Context,
  earlier: EarlierPosts,
  mode: PublishMode,
  notes: string[],
): Promise<PostingPlan & { url?: string }> {
  const plan = planOf(context.stored, earlier, mode, context.backend.assets);
  if (!plan.payload) return plan;
  try {
    return { ...plan, url: await sendReview(context.github, context.pull.number, plan.payload) };
  } catch (error) {
    const fallback = fallbackFor422(error, plan.payload, mode);
    notes.push(fallback.note);
    // The cause may have been a push, which no fallback should paper over.
    return post(context, await earlierOn(context), fallback.mode, notes);
  }
}

async function resolveAll(github: GitHub, { fixed }: PostingPlan, notes: string[]): Promise<string[]> {
  const resolved: string[] = [];
  try {
    // One at a time, as GitHub asks of writes.
    for (const { id } of fixed) resolved.push(await resolveThread(github, id).then(() => id));
  } catch (error) {
    notes.push(
      `${plural(fixed.length - resolved.length, "thread")} on fixed findings stayed open. ${asProblem(error).message}`,
    );
  }
  return resolved;
}

async function attempt(
  context: Context,
  reviews: ReviewStore,
  { confirm, asVerdict }: Instruction,
  key: string | null,
): Promise<Publication> {
  const { stored, pull, github, backend } = context;
  const { report, trail } = stored;
  const mode = { asVerdict, isInline: true };
  const earlier = await earlierOn(context);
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

  const done = await post(context, earlier, mode, notes);
  const url = done.url ?? before;
  if (trail.findLast(({ action }) => action === "publish")?.review_id !== report.id || done.url) {
    const action = { action: "publish", head_sha: pull.head_sha, url, narrowed: pull.narrowed || undefined } as const;
    await recordAction(reviews.records, report, { key, by: null }, action);
  }
  const resolved = await resolveAll(github, done, notes);
  return {
    ...common,
    posted: done.url !== undefined,
    url,
    payload: done.payload,
    commit_status: status && ((await followGate(github, reviews, report.id)) ?? status),
    resolved_threads: resolved,
  };
}

/** Safe to repeat, and to call twice at once. */
export async function publish(
  id: string,
  request: Instruction,
  principal: Principal,
  backend: Backend,
  signal: AbortSignal,
): Promise<Publication> {
  const reviews = reviewStoreOf(backend, principal.team);
  const stored = await finishedReview(reviews, id);
  const pull = pullRequestOf(stored.report);
  const context = { stored, pull, backend, github: await githubFor(backend, principal, pull.repo, signal) };
  if (!request.confirm) return attempt(context, reviews, request, principal.name);
  return withLock(backend.store.open(ALL_TEAMS).records, `publishing:${trailKeyOf(stored.report)}`, async () =>
    // Whoever held the lock may have published it, or somebody may have cleared a finding.
    attempt({ ...context, stored: await finishedReview(reviews, id) }, reviews, request, principal.name),
  );
}
