/** A review that goes on without its client. */
import { asProblem, Problem } from "../core/problem.ts";
import type { Submission } from "../ingest/change.ts";
import { slackMessage, slackNotice } from "../render/slack.ts";
import { HEARTBEAT_MS, Journal } from "../review/journal.ts";
import { findReview, RETENTION_SECONDS } from "../review/stored-review.ts";
import { reply } from "../slack/reply.ts";
import type { Ticket } from "./admission.ts";
import { type Backend, shelfOf } from "./backend.ts";
import { carryOut } from "./carry-out.ts";
import { announce } from "./commit-status.ts";
import { UNKNOWN_FOOTPRINT } from "./footprint.ts";
import { lookUp } from "./lookup.ts";
import type { Order } from "./order.ts";
import { publish } from "./publish.ts";
import { isSuperseded, notePush, type Push, superseded } from "./pushes.ts";

const FLUSH_MS = 500;
/** Nobody is connected, so it can wait much longer for room than a request. */
const QUEUE_MS = 10 * 60_000;

export interface Job {
  id: string;
  order: Order;
  /** Its room, if it has some already. Such a job cannot be stored. */
  ticket?: Ticket;
  /** Set by a webhook. A newer push ends the job. */
  push?: Push;
  /** The operator has asked for its result to be posted. */
  publishes?: boolean;
  /** Where to answer a Slack command, and where its review can be read. */
  slack?: { replyTo: string; address: string };
}

/** Runs one part of a job. A durable runner remembers the result, and runs the part again if its process dies. */
export type Step = <T extends string | null>(name: string, work: () => Promise<T>) => Promise<T>;

export interface Runner {
  /** Its jobs are stored, so they can hold only references. */
  storesJobs: boolean;
  start(job: Job, backend: Backend): Promise<void>;
}

export const inProcessRunner: Runner = {
  storesJobs: false,
  async start(job, backend) {
    perform(job, backend, (_name, work) => work()).catch(asProblem);
  },
};

function journalOf({ id, order }: Job, backend: Backend): Journal {
  return new Journal(id, () => shelfOf(backend, order.principal.team).records);
}

function refuseUnlessReferences({ order: { principal, sent, target } }: Job, backend: Backend): void {
  const needs = [
    target && Object.values(sent).every((value) => value === null)
      ? []
      : "a `pr` with no diff, files or text beside it",
    backend.githubToken && !principal.githubToken ? [] : "the server's own GitHub credentials, not `X-GitHub-Token`",
    backend.store.durable ? [] : "Redis",
  ].flat();
  if (needs.length === 0) return;
  throw new Problem(
    "async_unavailable",
    `On Workers a review that outlives its request needs ${needs.join("; and ")}. Leave out \`Prefer: respond-async\`, or stream the review.`,
  );
}

/** The job is on record before it starts, so that its address answers at once, and shows it as dead if it never does. */
export async function startJob(job: Job, backend: Backend, runner: Runner): Promise<void> {
  if (runner.storesJobs) refuseUnlessReferences(job, backend);
  await journalOf(job, backend).write();
  if (job.push) await notePush(shelfOf(backend, job.order.principal.team).records, job.push, job.id);
  await runner.start(job, backend);
}

/** For what may be delivered twice. False if a job has been started under this key already. */
export async function startJobOnce(key: string, job: Job, backend: Backend, runner: Runner): Promise<boolean> {
  const records = () => shelfOf(backend, job.order.principal.team).records;
  if (!(await records().create(key, JSON.stringify({ version: 1, review: job.id }), RETENTION_SECONDS))) return false;
  try {
    await startJob(job, backend, runner);
    return true;
  } catch (error) {
    // So that another delivery can make up for it.
    await records()
      .delete(key)
      .catch(() => undefined);
    throw error;
  }
}

async function reviewAndSave(job: Job, backend: Backend, journal: Journal, signal: AbortSignal): Promise<void> {
  const { id, order, push } = job;
  // A durable runner may be repeating a step that had saved its review.
  if (!job.ticket && (await findReview(shelfOf(backend, order.principal.team), id))) return;
  const ticket = job.ticket ?? (await backend.admission.enter(UNKNOWN_FOOTPRINT, QUEUE_MS, signal));
  const onRead = ({ pullRequest }: Submission): void => {
    if (push && pullRequest?.headSha !== push.headSha) throw superseded();
  };
  const { report } = await carryOut(order, backend, {
    id,
    ticket,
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
  await journal.write(failure ?? "done").catch(() => undefined);
  return failure?.code ?? null;
}

async function answerSlack(
  { id, order }: Job,
  { replyTo, address }: NonNullable<Job["slack"]>,
  backend: Backend,
): Promise<null> {
  const found = await lookUp(shelfOf(backend, order.principal.team), id).catch(asProblem);
  if (found === "running" || found instanceof Problem)
    await reply(
      replyTo,
      slackNotice(`The review failed. ${found === "running" ? "It stopped before it finished." : found.message}`),
      "ephemeral",
    );
  else await reply(replyTo, slackMessage(found.report, address), "in_channel");
  return null;
}

export async function perform(job: Job, backend: Backend, step: Step): Promise<void> {
  const { id, order, push, publishes, slack } = job;
  const say = (state: "pending" | "error", text: string): Promise<null> =>
    push && publishes ? announce(order.principal, backend, push, state, text) : Promise.resolve(null);
  await step("announce", () => say("pending", "The review is running."));
  const failure = await step("review", () => run(job, backend)).catch(() => "review_died");
  if (slack) await step("reply", () => answerSlack(job, slack, backend));
  if (!publishes || failure === "superseded") return;
  await step("publish", async () => {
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
