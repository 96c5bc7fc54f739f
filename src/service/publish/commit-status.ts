/**
 * One commit status follows the ship gate, so that branch protection can require it.
 *
 * The host keeps one status for a commit, whichever pull request or server set it. So each description ends with a tag,
 * such as `[#12 model open]`, and the tags are read back before the status is turned green.
 */
import type { CommitStatus } from "../../contract/answers.ts";
import type { AuditEntry } from "../../contract/audit.ts";
import type { PullRequestReport } from "../../contract/pull-request.ts";
import type { Report } from "../../contract/report.ts";
import { HOSTS } from "../../contract/vocabulary.ts";
import { shutsGate } from "../../engine/synthesis/decide.ts";
import { logFailure } from "../../shared/log.ts";
import { asProblem } from "../../shared/problem.ts";
import { plural, shortened } from "../../shared/wording.ts";
import { checkMayWrite, openRepository, type Principal, teamOf } from "../access.ts";
import { type Backend, commonRecords, linkTo, reviewStoreOf } from "../backend.ts";
import { readAudit } from "../history/audit.ts";
import { findReview, type StoredReview } from "../history/stored-review.ts";
import { withLock } from "../lock.ts";
import { hostOf, nameOf, type PullRef, type Push, type Repository } from "../ports.ts";

const MAX_DESCRIPTION_LENGTH = 140;
/** How many of a commit's newest reviews a decision reads. */
const MAX_FOLLOWED = 5;
const TAG = /\[#(\d+)( model)?( tools)?( open)?\]$/;

/** Whose gate a status speaks of, and whether that gate is open. */
interface StatusTag {
  number: number;
  hasModel: boolean;
  hasTools: boolean;
  isOpen: boolean;
}

function tagOf(number: number, { reading, tools = [], overall }: Report): StatusTag {
  // A model that was on offer counts even if the change gave it nothing to read.
  return { number, hasModel: reading !== undefined, hasTools: tools.length > 0, isOpen: overall.gate === "open" };
}

/** A review without a model, or without other tools' results, cannot tell that what those found is gone. */
function answersFor(later: StatusTag, earlier: StatusTag): boolean {
  return (
    later.number === earlier.number && (later.hasModel || !earlier.hasModel) && (later.hasTools || !earlier.hasTools)
  );
}

function statusOf(
  state: CommitStatus["state"],
  text: string,
  { number, hasModel, hasTools, isOpen }: StatusTag,
  link?: string,
): CommitStatus {
  const tag = ` [#${number}${hasModel ? " model" : ""}${hasTools ? " tools" : ""}${isOpen ? " open" : ""}]`;
  return {
    state,
    context: "deep-review",
    description: shortened(text, MAX_DESCRIPTION_LENGTH - tag.length) + tag,
    ...(link && { target_url: link }),
  };
}

function describeGate({ overall, findings, gaps_accepted: accepted }: Report): string {
  const open = findings.filter(shutsGate);
  const cleared = findings.filter((finding) => finding.cleared).length + Number(accepted !== undefined);
  if (overall.gate === "open") return `Gate open${cleared > 0 ? `, after ${plural(cleared, "clearing")}` : ""}.`;
  if (open.length === 0) return "Gate shut: the review did not finish.";
  return `Gate shut: ${plural(open.length, "finding")} to fix or clear (${open.map(({ id }) => id).join(", ")}).`;
}

/** Another gate on this commit that is still shut. */
async function otherShutGate(repository: Repository, sha: string, own: StatusTag): Promise<StatusTag | null> {
  const later = [own];
  for (const { state, description } of await repository.statusesOf(own.number, sha)) {
    const [, number, model, tools, open] = TAG.exec(description) ?? [];
    const tag = { number: Number(number), hasModel: !!model, hasTools: !!tools, isOpen: !!open };
    if (!number || later.some((one) => answersFor(one, tag))) continue;
    later.push(tag);
    // A review that never ended found nothing, so it counts only while its pull request is on this commit.
    if (!tag.isOpen && (state === "failure" || (await repository.headOf(tag.number)) === sha)) return tag;
  }
  return null;
}

/** The status that the review's commit should have. With `isSent`, it is given that status. */
export async function settleStatus(
  repository: Repository,
  report: Report,
  { host, number, head_sha: sha }: PullRequestReport,
  { isSent, link }: { isSent: boolean; link: string | undefined },
): Promise<CommitStatus> {
  const own = tagOf(number, report);
  const other = own.isOpen && (await otherShutGate(repository, sha, own));
  const holder =
    other &&
    (other.number === number
      ? `for the review that ${other.hasModel && !own.hasModel ? "a model" : "other tools"} took part in`
      : `for ${HOSTS[hostOf({ host })].mark}${other.number}, on the same commit`);
  const status = holder
    ? statusOf("failure", `Gate open here, but shut ${holder}.`, own, link)
    : statusOf(own.isOpen ? "success" : "failure", describeGate(report), own, link);
  if (isSent) await repository.setStatus(number, sha, status);
  return status;
}

/** Says what a job is doing. Nobody waits on it, so a failure is only logged. True if the host took it. */
export async function announce(
  backend: Backend,
  principal: Principal,
  push: Push,
  state: "pending" | "error",
  text: string,
  reviewId: string,
): Promise<boolean> {
  try {
    const repository = await openRepository(backend, principal, push);
    const tag = { number: push.number, hasModel: backend.model !== null, hasTools: false, isOpen: false };
    await repository.setStatus(push.number, push.headSha, statusOf(state, text, tag, linkTo(backend, reviewId)));
    return true;
  } catch (error) {
    logFailure(`commit status: ${asProblem(error).code}`, error);
    return false;
  }
}

/** Posts and statuses of one commit are made one at a time, whatever the team or the pull request. */
export function withCommitLock<T>(
  backend: Backend,
  { repo, head_sha: sha }: Pick<PullRequestReport, "repo" | "head_sha">,
  work: () => Promise<T>,
): Promise<T> {
  return withLock(() => commonRecords(backend), `publishing:${repo.toLowerCase()}@${sha}`, work);
}

/** The newest first. */
function publishedIds({ trail }: Pick<StoredReview, "trail">, sha?: string): string[] {
  const isWhole = (entry: AuditEntry): boolean =>
    entry.action === "publish" && !entry.narrowed && entry.head_sha === (sha ?? entry.head_sha);
  return [
    ...new Set(
      trail.entries
        .filter(isWhole)
        .map(({ review_id: id }) => id)
        .reverse(),
    ),
  ];
}

/** Of one commit's reviews, given newest first, those that no later one answers for. */
function standingAmong(number: number, reports: readonly Report[]): Report[] {
  return reports.filter(
    (report, at) => !reports.slice(0, at).some((later) => answersFor(tagOf(number, later), tagOf(number, report))),
  );
}

/** After a decision, brings the status of the change's last published review up to date. Null if it has none. */
export async function followGate(
  backend: Backend,
  principal: Principal,
  decided: StoredReview,
): Promise<CommitStatus | null> {
  const reviews = reviewStoreOf(backend, principal.team);
  const find = async (id: string | undefined): Promise<StoredReview | null> => (id ? findReview(reviews, id) : null);
  const pull = (await find(publishedIds(decided)[0]))?.report.pull_request;
  if (!pull || teamOf(backend, pull) !== principal.team) return null;
  checkMayWrite(backend, principal, pull);
  const repository = await openRepository(backend, principal, pull);
  return withCommitLock(backend, pull, async () => {
    // Read again under the lock, so that of two requests at once the staler cannot have the last word.
    const ids = publishedIds((await find(decided.report.id)) ?? decided, pull.head_sha);
    const stored = await Promise.all(ids.slice(0, MAX_FOLLOWED).map(find));
    const [last, ...earlier] = standingAmong(
      pull.number,
      stored.flatMap((one) => one?.report ?? []),
    );
    const settle = (report: Report): Promise<CommitStatus> =>
      settleStatus(repository, report, pull, { isSent: true, link: linkTo(backend, report.id) });
    // The decision may be on a finding that only an earlier review has.
    if (last?.overall.gate === "open") for (const report of earlier.reverse()) await settle(report);
    return last ? settle(last) : null;
  });
}

/** The pull request's last published review, or its last of one commit, with the decisions on it. */
export async function lastPublished(
  backend: Backend,
  { team }: Principal,
  ref: PullRef,
  sha?: string,
): Promise<StoredReview | null> {
  const reviews = reviewStoreOf(backend, team);
  const trail = await readAudit(reviews.records, { id: "", change_id: nameOf(ref).toLowerCase(), pull_request: ref });
  const [id] = publishedIds({ trail }, sha);
  return id ? findReview(reviews, id) : null;
}

/** A merge queue tests a commit of its own making, which gets the gate of the pull request's head. */
export async function answerQueue(
  backend: Backend,
  principal: Principal,
  queued: PullRef & { sha: string },
): Promise<void> {
  const repository = await openRepository(backend, principal, queued);
  const last = await lastPublished(backend, principal, queued, await repository.headOf(queued.number));
  const pull = last?.report.pull_request;
  const status = pull
    ? await settleStatus(repository, last.report, pull, { isSent: false, link: linkTo(backend, last.report.id) })
    : statusOf("failure", "The pull request's head has no review. Ask for one, and queue it again.", {
        number: queued.number,
        hasModel: false,
        hasTools: false,
        isOpen: false,
      });
  await repository.setStatus(queued.number, queued.sha, status);
}

/** A new pipeline starts without our status, so running one again would get round a shut gate. */
export async function restoreStatus(backend: Backend, principal: Principal, ref: PullRef): Promise<void> {
  const repository = await openRepository(backend, principal, ref);
  const sha = await repository.headOf(ref.number);
  await withCommitLock(backend, { repo: ref.repo, head_sha: sha }, async () => {
    if (!(await repository.lacksStatus?.(ref.number, sha))) return;
    const last = await lastPublished(backend, principal, ref, sha);
    const pull = last?.report.pull_request;
    if (pull)
      await settleStatus(repository, last.report, pull, { isSent: true, link: linkTo(backend, last.report.id) });
    else {
      // The review is running, or has failed. A gate that was open may have been another pull request's.
      const [latest] = await repository.statusesOf(ref.number, sha);
      if (latest && latest.state !== "success") await repository.setStatus(ref.number, sha, latest);
    }
  });
}
