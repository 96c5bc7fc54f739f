import { Problem } from "../../shared/problem.ts";
import { readJournal } from "./journal.ts";
import { findReview, RETENTION_DAYS, type ReviewStore, type StoredReview } from "./stored-review.ts";

export function notFound(): Problem {
  return new Problem(
    "review_not_found",
    `Your team has no review with this id. Reviews are kept for at most ${RETENTION_DAYS} days.`,
    404,
  );
}

/** The review; or, where there is none yet or will be none, the state of its run. */
export async function lookUp(reviews: ReviewStore, id: string): Promise<StoredReview | "running" | Problem> {
  const stored = await findReview(reviews, id);
  if (stored) return stored;
  const run = await readJournal(reviews.records, id);
  if (run && run.state !== "done") return run.state;
  // It may have finished between the two reads.
  const late = run && (await findReview(reviews, id));
  if (late) return late;
  throw notFound();
}

export async function finishedReview(reviews: ReviewStore, id: string): Promise<StoredReview> {
  const found = await lookUp(reviews, id);
  if (found === "running")
    throw new Problem("review_running", "The review is still running. Try again when it has finished.", 409);
  if (found instanceof Problem) throw new Problem("review_failed", `The review has no result. ${found.message}`, 409);
  return found;
}
