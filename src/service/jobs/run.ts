/** Runs a job to its end. */

import type { Submission } from "../../engine/ingest/change.ts";
import { slackMessage, slackNotice } from "../../render/slack.ts";
import { asProblem, Problem } from "../../shared/problem.ts";
import { UNKNOWN_FOOTPRINT } from "../admission.ts";
import { type Backend, type Runner, reviewStoreOf } from "../backend.ts";
import { HEARTBEAT_MS, type Journal } from "../history/journal.ts";
import { lookUp } from "../history/lookup.ts";
import { findReview } from "../history/stored-review.ts";
import { announce } from "../publish/commit-status.ts";
import { publish } from "../publish/publish.ts";
import type { Job } from "../request.ts";
import { runReview } from "../review.ts";
import { isSuperseded, superseded, waitForHead } from "./pushes.ts";
import { journalOf } from "./start.ts";

const FLUSH_MS = 500;
/** Nobody is connected, so it can wait much longer for room than a request. */
const QUEUE_MS = 10 * 60_000;

/** Runs one part of a job. A durable runner remembers the result, and runs the part again if its process dies. */
export type JobStep = <T extends string | null>(name: string, work: () => Promise<T>) => Promise<T>;

async function reviewAndSave(job: Job, backend: Backend, journal: Journal, signal: AbortSignal): Promise<void> {
  const { id, request, push } = job;
  // A durable runner may be repeating a step that had saved its review.
  if (!job.lease && (await findReview(reviewStoreOf(backend, request.principal.team), id))) return;
  await waitForHead(job, backend, signal);
  const lease = job.lease ?? (await backend.admission.enter(UNKNOWN_FOOTPRINT, QUEUE_MS, signal));
  const onRead = ({ pullRequest }: Submission): void => {
    if (push && pullRequest?.headSha !== push.headSha) throw superseded();
  };
  const { report } = await runReview(
    backend,
    { request, lease },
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
    await reviewStoreOf(backend, job.request.principal.team)
      .records.delete(job.deliveryKey)
      .catch(() => undefined);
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

export async function runJob(job: Job, backend: Backend, step: JobStep): Promise<void> {
  const { id, request, push, publishes, slack } = job;
  const say = (state: "pending" | "error", text: string): Promise<null> =>
    push && publishes ? announce(backend, request.principal, push, state, text) : Promise.resolve(null);
  await step("announce", () => say("pending", "The review is running."));
  const failure = await step("review", () => run(job, backend)).catch(() => "review_died");
  if (slack) await step("reply", () => answerSlack(job, slack, backend));
  if (!publishes) return;
  await step("publish", async () => {
    // A commit that is left pending would hold its pull request up for ever, should it be the head after all.
    if (failure) return say("error", `The review failed: ${failure}.`);
    try {
      await publish(backend, request.principal, id, { confirm: true, asVerdict: false });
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
