/** Runs a job to its end. */

import type { Submission } from "../../engine/ingest/change.ts";
import { slackMessage, slackNotice } from "../../render/slack.ts";
import { asProblem, Problem } from "../../shared/problem.ts";
import { type Backend, commonRecords, reviewStoreOf } from "../backend.ts";
import { UNKNOWN_FOOTPRINT } from "../footprint.ts";
import { HEARTBEAT_MS, type Journal } from "../history/journal.ts";
import { finishedReview, lookUp } from "../history/lookup.ts";
import { findReview } from "../history/stored-review.ts";
import { LOCK_SECONDS, withLock } from "../lock.ts";
import type { Push } from "../ports.ts";
import { announce, followGate } from "../publish/commit-status.ts";
import { publish } from "../publish/publish.ts";
import type { Job } from "../request.ts";
import { runReview } from "../review.ts";
import { followUp } from "./follow-up.ts";
import { noteSettled, runningKeyOf } from "./ledger.ts";
import { isSuperseded, superseded, waitForHead } from "./pushes.ts";
import { journalOf } from "./start.ts";

const FLUSH_MS = 500;
/** Nobody is connected, so it can wait much longer for room than a request. */
const QUEUE_MS = 10 * 60_000;
/** Of a step's time. The rest is for the lock, the host and the store. */
const SHARE_OF_A_STEP = { queue: 1 / 3, review: 1 / 2 };
/** Longer than the lock of a process that was killed can last. */
const TAKEOVER_MS = 1.5 * LOCK_SECONDS * 1000;

/** Runs one part of a job. A durable runner remembers the result, and runs the part again if its process dies. */
export type JobStep = <T extends string | null>(name: string, work: () => Promise<T>) => Promise<T>;

async function reviewAndSave(job: Job, backend: Backend, journal: Journal, signal: AbortSignal): Promise<void> {
  const { id, request, push } = job;
  await waitForHead(job, backend, signal);
  const { stepMs } = backend.limits;
  const patienceMs = Math.min(QUEUE_MS, stepMs * SHARE_OF_A_STEP.queue);
  const lease = job.lease ?? (await backend.admission.enter(UNKNOWN_FOOTPRINT, patienceMs, signal));
  const deadlineMs = Math.min(request.options.deadlineMs, stepMs * SHARE_OF_A_STEP.review);
  const onRead = ({ pullRequest }: Submission): void => {
    if (push && pullRequest?.headSha !== push.headSha) throw superseded();
  };
  const { report } = await runReview(
    backend,
    { request: { ...request, options: { ...request.options, deadlineMs } }, lease, startedAt: Date.now() },
    {
      id,
      signal,
      onRead,
      mustSave: true,
      emit: (event) => journal.add(event),
    },
  );
  if (report.stored === "no")
    throw new Problem("store_unavailable", "The review finished but could not be saved. Ask for it again.", 503);
}

/** Resolves to the code of its failure, or null. */
async function run(job: Job, backend: Backend, shutdown?: AbortSignal): Promise<string | null> {
  const journal = journalOf(job, backend);
  const stop = new AbortController();
  const signal = shutdown ? AbortSignal.any([stop.signal, shutdown]) : stop.signal;
  let ticks = 0;
  const timer = setInterval(async () => {
    const isBeat = ++ticks % (HEARTBEAT_MS / FLUSH_MS) === 0;
    // What fails now is tried again at the next tick.
    if (isBeat || journal.hasNews) await journal.write().catch(() => undefined);
    if (isBeat && (await isSuperseded(job, backend).catch(() => false))) stop.abort(superseded());
  }, FLUSH_MS);
  const failure = await reviewAndSave(job, backend, journal, signal).then(
    () => null,
    (error: unknown) => asProblem(signal.aborted ? signal.reason : error),
  );
  clearInterval(timer);
  await journal.write(failure ?? "done").catch(() => undefined);
  return failure?.code ?? null;
}

async function answerSlack(
  { id, request }: Job,
  { replyTo, address }: NonNullable<Job["slack"]>,
  backend: Backend,
): Promise<null> {
  const found = await lookUp(reviewStoreOf(backend, request.principal.team), id).catch(asProblem);
  if (found === "running" || found instanceof Problem)
    await backend.replyInSlack(
      replyTo,
      slackNotice(`The review failed. ${found === "running" ? "It stopped before it finished." : found.message}`),
      "ephemeral",
    );
  else await backend.replyInSlack(replyTo, slackMessage(found.report, address), "in_channel");
  return null;
}

/** A webhook's job may be started again, and a durable runner may repeat a step that had saved its review. */
async function runUnlessSaved(job: Job, backend: Backend, shutdown?: AbortSignal): Promise<string | null> {
  const { id, request, push, publishes, lease } = job;
  const reviews = reviewStoreOf(backend, request.principal.team);
  if (!lease && (await findReview(reviews, id).catch(() => null))) {
    await journalOf(job, backend)
      .write("done")
      .catch(() => undefined);
    return null;
  }
  if (push && publishes) await announce(backend, request.principal, push, "pending", "The review is running.", id);
  return run(job, backend, shutdown);
}

/** True once the commit has its final status. Until then the job stays on the ledger, and is run again. */
async function conclude(
  { id, request: { principal } }: Job,
  push: Push,
  failure: string | null,
  backend: Backend,
): Promise<boolean> {
  // A commit that is left pending would hold its pull request up for ever, should it be the head after all.
  const sayFailed = async (text: string, code: string): Promise<boolean> =>
    (await announce(backend, principal, push, "error", `${text}: ${code}.`, id)) &&
    !/unavailable|rate_limited|busy|died/.test(code);
  if (failure) return sayFailed("The review failed", failure);
  try {
    // Publishing it again would put it before a review that has been published since.
    const stored = await finishedReview(reviewStoreOf(backend, principal.team), id);
    if (stored.trail.entries.some((entry) => entry.action === "publish" && entry.review_id === id))
      return await followGate(backend, principal, stored).then(() => true);
    return (await publish(backend, principal, id, { confirm: true, asVerdict: false })).recorded === true;
  } catch (error) {
    const { code } = asProblem(error);
    return code === "head_moved" || sayFailed(`The review ${id} could not be posted`, code);
  }
}

/** `shutdown` ends the review with its reason, and leaves the job to tell those who wait for it. */
export async function runJob(job: Job, backend: Backend, step: JobStep, shutdown?: AbortSignal): Promise<void> {
  const { id, push, publishes, slack, followUp: event } = job;
  if (event)
    return void (await step("follow up", () => followUp(backend, job.request, event, shutdown).then(() => null)));
  const work = (): Promise<string | null> => runUnlessSaved(job, backend, shutdown);
  const alone = (): Promise<string | null> =>
    withLock(() => commonRecords(backend), runningKeyOf(id), work, TAKEOVER_MS).catch(
      (error: unknown) => asProblem(error).code,
    );
  const failure = await step("review", push ? alone : work).catch(() => "review_died");
  if (slack) await step("reply", () => answerSlack(job, slack, backend));
  // With `busy`, another run of this job is alive and will publish.
  if (!push || !publishes || failure === "busy") return;
  await step("publish", async () => {
    if (await conclude(job, push, failure, backend)) await noteSettled(backend, id).catch(() => undefined);
    return null;
  });
}
