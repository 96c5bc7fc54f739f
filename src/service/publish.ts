import type { Publication } from "../api/answers.ts";
import { asProblem, Problem } from "../core/problem.ts";
import { plural } from "../core/wording.ts";
import type { GitHub } from "../github/client.ts";
import { type Earlier, readEarlier } from "../github/publish/earlier.ts";
import { type Plan, planOf, type Wishes } from "../github/publish/plan.ts";
import { concession, resolveThread, sendReview } from "../github/publish/send.ts";
import type { PullRequestReport } from "../report/pull-request-schema.ts";
import type { Report } from "../report/schema.ts";
import { recordDeed, trailKeyOf } from "../review/audit.ts";
import type { StoredReview } from "../review/stored-review.ts";
import { withLock } from "../store/lock.ts";
import { githubFor, type Principal } from "./access.ts";
import { type Backend, shelfOf } from "./backend.ts";
import { followGate, statusOf } from "./commit-status.ts";
import { finishedReview } from "./lookup.ts";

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

async function earlierOn({ github, pull }: Context): Promise<Earlier> {
  const earlier = await readEarlier(github, pull.number);
  if (earlier.headSha === pull.head_sha) return earlier;
  throw new Problem(
    "head_moved",
    `The pull request has moved on to ${earlier.headSha.slice(0, 7)} since this review. Review it again.`,
    409,
  );
}

function notesOn(report: Report, earlier: Earlier, { payload }: Plan, { asVerdict }: Wishes): string[] {
  if (earlier.reviews.some(({ id }) => id === report.id)) return ["This review has been posted already."];
  if (!payload) return ["Every finding has been posted already, so no review is."];
  return asVerdict && earlier.isOwn ? ["GitHub takes no verdict on one's own pull request, so it is a comment."] : [];
}

/** Each refusal takes one wish away, so this ends. */
async function post(
  context: Context,
  earlier: Earlier,
  wishes: Wishes,
  notes: string[],
): Promise<Plan & { url?: string }> {
  const plan = planOf(context.stored, earlier, wishes, context.backend.assets);
  if (!plan.payload) return plan;
  try {
    return { ...plan, url: await sendReview(context.github, context.pull.number, plan.payload) };
  } catch (error) {
    const fallback = concession(error, plan.payload, wishes);
    notes.push(fallback.note);
    // The cause may have been a push, which no fallback should paper over.
    return post(context, await earlierOn(context), fallback.wishes, notes);
  }
}

async function resolveAll(github: GitHub, { fixed }: Plan, notes: string[]): Promise<string[]> {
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

/** Safe to repeat, and to call twice at once. */
export async function publish(
  id: string,
  { confirm, asVerdict }: { confirm: boolean; asVerdict: boolean },
  principal: Principal,
  backend: Backend,
  signal: AbortSignal,
): Promise<Publication> {
  const shelf = shelfOf(backend, principal.team);
  const stored = await finishedReview(shelf, id);
  const { report } = stored;
  const pull = pullRequestOf(report);
  const context = { stored, pull, backend, github: await githubFor(backend, principal, pull.repo, signal) };
  const wishes = { asVerdict, isInline: true };

  async function attempt(): Promise<Publication> {
    const earlier = await earlierOn(context);
    const planned = planOf(stored, earlier, wishes, backend.assets);
    const notes = notesOn(report, earlier, planned, wishes);
    const before = (earlier.reviews.find((one) => one.id === id) ?? earlier.reviews.at(-1))?.url ?? null;
    const common = { dry_run: !confirm, commit_status: statusOf(report), notes, durable: shelf.durable };
    if (!confirm)
      return {
        ...common,
        posted: false,
        url: planned.payload ? null : before,
        payload: planned.payload,
        resolved_threads: planned.fixed.map((one) => one.id),
      };

    const done = await post(context, earlier, wishes, notes);
    const url = done.url ?? before;
    if (stored.trail.findLast(({ action }) => action === "publish")?.review_id !== id || done.url)
      await recordDeed(
        shelf.records,
        report,
        { key: principal.name, by: null },
        { action: "publish", head_sha: pull.head_sha, url },
      );
    const resolved = await resolveAll(context.github, done, notes);
    const status = (await followGate(context.github, shelf, id)) ?? common.commit_status;
    return {
      ...common,
      posted: done.url !== undefined,
      url,
      payload: done.payload,
      commit_status: status,
      resolved_threads: resolved,
    };
  }
  if (!confirm) return attempt();
  return withLock(shelf.records, `publishing:${trailKeyOf(report)}`, async () => {
    // Whoever held the lock may have published it, or somebody may have cleared a finding.
    Object.assign(stored, await finishedReview(shelf, id));
    return attempt();
  });
}
