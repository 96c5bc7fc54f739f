/** Runs a job to its end. */

import type { Submission } from "../../engine/ingest/change.ts";
import { asProblem, Problem } from "../../shared/problem.ts";
import { type Backend, reviewStoreOf } from "../backend.ts";
import { UNKNOWN_FOOTPRINT } from "../footprint.ts";
import { HEARTBEAT_MS, type Journal } from "../history/journal.ts";
import { findReview } from "../history/stored-review.ts";
import { announce } from "../publish/commit-status.ts";
import { publish } from "../publish/publish.ts";
import { runReview } from "../review.ts";
import { answerSlack } from "../slack-answer.ts";
import { isSuperseded, superseded, waitForHead } from "./pushes.ts";
import { type Job, type JobStep, journalOf, type Runner } from "./start.ts";

const FLUSH_MS = 500;
/** Nobody is connected, so it can wait much longer for room than a request. */
const QUEUE_MS = 10 * 60_000;

async function reviewAndSave(job: Job, backend: Backend, journal: Journal, signal: AbortSignal): Promise<void> {
  const { id, order, push } = job;
  // A durable runner may be repeating a step that had saved its review.
  if (!job.lease && (await findReview(reviewStoreOf(backend, order.principal.team), id))) return;
  await waitForHead(job, backend, signal);
  const lease = job.lease ?? (await backend.admission.enter(UNKNOWN_FOOTPRINT, QUEUE_MS, signal));
  const onRead = ({ pullRequest }: Submission): void => {
    if (push && pullRequest?.headSha !== push.headSha) throw superseded();
  };
  const { report } = await runReview(order, backend, {
    id,
    lease,
    signal,
    onRead,
    mustSave: true,
    emit: (event) => journal.add(event),
  });
  if (report.stored === "no")
    throw new Problem("store_unavailable", "The review finished but could not be saved. Ask for it again.", 503);
}

/** Resolves to the code of its failure, or null. */
async function run(job: Job, backend: Backend): Promise<string | null> {
  const journal = journalOf(job, backend);
  const stop = new AbortController();
  let ticks = 0;
  const timer = setInterval(async () => {
    const isBeat = ++ticks % (HEARTBEAT_MS / FLUSH_MS) === 0;
    // What fails now is tried again at the next tick.
    if (isBeat || journal.hasNews) await journal.write().catch(() => undefined);
    if (isBeat && (await isSuperseded(job, backend).catch(() => false))) stop.abort(superseded());
  }, FLUSH_MS);
  const failure = await reviewAndSave(job, backend, journal, stop.signal).then(
    () => null,
    (error: unknown) => asProblem(stop.signal.aborted ? stop.signal.reason : error),
  );
  clearInterval(timer);
  if (failure && failure.code !== "superseded" && job.deliveryKey)
    await reviewStoreOf(backend, job.order.principal.team)
      .records.delete(job.deliveryKey)
      .catch(() => undefined);
  await journal.write(failure ?? "done").catch(() => undefined);
  return failure?.code ?? null;
}

export async function runJob(job: Job, backend: Backend, step: JobStep): Promise<void> {
  const { id, order, push, publishes, slack } = job;
  const say = (state: "pending" | "error", text: string): Promise<null> =>
    push && publishes ? announce(order.principal, backend, push, state, text) : Promise.resolve(null);
  await step("announce", () => say("pending", "The review is running."));
  const failure = await step("review", () => run(job, backend)).catch(() => "review_died");
  if (slack) await step("reply", () => answerSlack(job, slack, backend));
  if (!publishes) return;
  await step("publish", async () => {
    // A commit that is left pending would hold its pull request up for ever, should it be the head after all.
    if (failure) return say("error", `The review failed: ${failure}.`);
    try {
      await publish(id, { confirm: true, asVerdict: false }, order.principal, backend, new AbortController().signal);
      return null;
    } catch (error) {
      const { code } = asProblem(error);
      return code === "head_moved" ? null : say("error", `The review ${id} could not be posted: ${code}.`);
    }
  });
}

export const inProcessRunner: Runner = {
  storesJobs: false,
  async start(job, backend) {
    runJob(job, backend, (_name, work) => work()).catch(asProblem);
  },
};
