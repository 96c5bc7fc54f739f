import pLimit from "p-limit";
import type { Audit } from "../../contract/answers.ts";
import type { ListQuery, ReviewList } from "../../contract/history.ts";
import { Problem } from "../../shared/problem.ts";
import { pause } from "../../shared/time-limit.ts";
import { readTrailAt, served, trailKeyOf } from "./audit.ts";
import { type JournalEvent, readJournal } from "./journal.ts";
import { RETENTION_DAYS, reviewKeyOf } from "./retention.ts";
import { findReview, type ReviewStore, type StoredReview } from "./stored-review.ts";

import { newestOfChange, readTimeline } from "./timeline.ts";

const POLL_MS = 500;
/** A Worker may have six connections open. */
const READS_AT_ONCE = 4;

function notFound(): Problem {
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

/** For someone who reads it: an old review says so. */
export async function withNewer({ records }: ReviewStore, stored: StoredReview): Promise<StoredReview> {
  const newest = await newestOfChange(records, stored.report);
  return newest && newest !== stored.report.id ? { ...stored, report: { ...stored.report, newer: newest } } : stored;
}

/** Only a review on whose change something was decided is opened, to see where it stands now. */
export async function listReviews(reviews: ReviewStore, query: ListQuery): Promise<ReviewList> {
  const { records } = reviews;
  const { entries, next } = await readTimeline(records, query);
  const trails = [...new Set(entries.map(({ trail }) => trail))];
  const held = await records.holds(trails);
  const limit = pLimit(READS_AT_ONCE);
  const decided = new Set<string>();
  await limit.map(
    trails.filter((_, at) => held[at]),
    async (key) => {
      if ((await readTrailAt(records, key)).entries.some(({ action }) => action !== "publish")) decided.add(key);
    },
  );
  const listed = await limit.map(entries, async ({ version: _version, trail, ...entry }) => {
    const overall = decided.has(trail) ? (await findReview(reviews, entry.id))?.report.overall : undefined;
    return overall ? { ...entry, decision: overall.decision, gate: overall.gate } : entry;
  });
  return { reviews: listed, next };
}

export async function finishedReview(reviews: ReviewStore, id: string): Promise<StoredReview> {
  const found = await lookUp(reviews, id);
  if (found === "running")
    throw new Problem("review_running", "The review is still running. Try again when it has finished.", 409);
  if (found instanceof Problem) throw new Problem("review_failed", `The review has no result. ${found.message}`, 409);
  return found;
}

export async function readTrail(reviews: ReviewStore, id: string): Promise<Audit> {
  const { report, trail } = await finishedReview(reviews, id);
  return {
    change_id: report.change_id ?? null,
    entries: trail.entries.map(served),
    damaged: trail.damaged || undefined,
  };
}

/** Sends every event from the first, following a run until it ends. */
export async function replay(
  reviews: ReviewStore,
  id: string,
  send: (event: JournalEvent) => void,
  signal: AbortSignal,
): Promise<StoredReview> {
  let sent = 0;
  let run = await readJournal(reviews.records, id);
  for (; run; run = await readJournal(reviews.records, id)) {
    for (const event of run.events.slice(sent)) send(event);
    sent = run.events.length;
    if (run.state !== "running") break;
    await pause(POLL_MS, signal);
    signal.throwIfAborted();
  }
  const stored = await findReview(reviews, id);
  if (!stored) throw run?.state instanceof Problem ? run.state : notFound();
  if (!run) for (const data of stored.report.findings) send({ event: "finding", data });
  return withNewer(reviews, stored);
}

/** The trail of a named change stays, since its other reviews rest on it. */
export async function forgetReview(reviews: ReviewStore, id: string): Promise<void> {
  if ((await lookUp(reviews, id)) === "running")
    throw new Problem(
      "review_running",
      "The review is still running, and would be saved again. Delete it when it has finished.",
      409,
    );
  await reviews.records.delete(trailKeyOf({ id }));
  await reviews.records.delete(reviewKeyOf(id));
}
