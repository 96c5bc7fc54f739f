/** One commit status follows the ship gate, so that branch protection can require it. */

import type { CommitStatus } from "../../contract/answers.ts";
import type { Report } from "../../contract/report.ts";
import { shutsGate } from "../../engine/synthesis/decide.ts";
import { logFailure } from "../../shared/log.ts";
import { asProblem } from "../../shared/problem.ts";
import { plural, shortened } from "../../shared/wording.ts";
import { openRepository, type Principal } from "../access.ts";
import type { Backend } from "../backend.ts";
import { findReview, type ReviewStore, type StoredReview } from "../history/stored-review.ts";
import type { Push, Repository } from "../ports.ts";

const MAX_DESCRIPTION_LENGTH = 140;
const MAX_ROUNDS = 5;

export function statusOf({ overall, findings, gaps_accepted: accepted }: Report): CommitStatus {
  const open = findings.filter(shutsGate);
  const cleared = findings.filter((finding) => finding.cleared).length + Number(accepted !== undefined);
  const cause =
    open.length > 0
      ? `${plural(open.length, "finding")} to fix or clear (${open.map(({ id }) => id).join(", ")})`
      : "the review did not finish";
  const description =
    overall.gate === "shut"
      ? `Gate shut: ${cause}.`
      : `Gate open${cleared > 0 ? `, after ${plural(cleared, "clearing")}` : ""}.`;
  return {
    state: overall.gate === "open" ? "success" : "failure",
    context: "deep-review",
    description: shortened(description, MAX_DESCRIPTION_LENGTH),
  };
}

/** Says what a job is doing. Nobody waits on it, so a failure is only logged. */
export async function announce(
  backend: Backend,
  principal: Principal,
  push: Push,
  state: "pending" | "error",
  description: string,
): Promise<null> {
  try {
    const repository = await openRepository(backend, principal, push.repo);
    await repository.setStatus(push.headSha, {
      state,
      context: "deep-review",
      description: shortened(description, MAX_DESCRIPTION_LENGTH),
    });
  } catch (error) {
    logFailure(`commit status: ${asProblem(error).code}`, error);
  }
  return null;
}

/** The change's whole review that was published last, as it stands now. */
export async function lastPublished(reviews: ReviewStore, reviewId: string): Promise<StoredReview | null> {
  const own = await findReview(reviews, reviewId);
  const latest = own?.trail.findLast((entry) => entry.action === "publish" && !entry.narrowed)?.review_id;
  return latest === reviewId ? own : latest ? findReview(reviews, latest) : null;
}

/** Posts until what it posted is still true, so that of two clearings at once the staler cannot have the last word. */
export async function followGate(
  repository: Repository,
  reviews: ReviewStore,
  reviewId: string,
): Promise<CommitStatus | null> {
  let posted: { sha: string; status: CommitStatus } | null = null;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const report = (await lastPublished(reviews, reviewId))?.report;
    if (!report?.pull_request) break;
    const due = { sha: report.pull_request.head_sha, status: statusOf(report) };
    if (JSON.stringify(due) === JSON.stringify(posted)) break;
    await repository.setStatus(due.sha, due.status);
    posted = due;
  }
  return posted?.status ?? null;
}
