/** A review that goes on without its client, and how one is started. */
import { Problem } from "../../shared/problem.ts";
import type { MemoryLease } from "../admission.ts";
import { type Backend, reviewStoreOf } from "../backend.ts";
import type { ReviewRequest } from "../fetch-submission.ts";
import { Journal } from "../history/journal.ts";
import { RETENTION_SECONDS } from "../history/stored-review.ts";
import { notePush, type Push } from "./pushes.ts";

export interface Job {
  id: string;
  order: ReviewRequest;
  /** Its room, if it has some already. Such a job cannot be stored. */
  lease?: MemoryLease;
  /** Set by a webhook. A newer push ends the job. */
  push?: Push;
  /** What makes another delivery of that webhook be ignored. It is removed if the job fails. */
  deliveryKey?: string;
  /** The operator has asked for its result to be posted. */
  publishes?: boolean;
  /** Where to answer a Slack command, and where its review can be read. */
  slack?: { replyTo: string; address: string };
}

/** Runs one part of a job. A durable runner remembers the result, and runs the part again if its process dies. */
export type JobStep = <T extends string | null>(name: string, work: () => Promise<T>) => Promise<T>;

export interface Runner {
  /** Its jobs are stored, so they can hold only references. */
  storesJobs: boolean;
  start(job: Job, backend: Backend): Promise<void>;
}

export function journalOf({ id, order }: Job, backend: Backend): Journal {
  return new Journal(id, () => reviewStoreOf(backend, order.principal.team).records);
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
  if (job.push) await notePush(reviewStoreOf(backend, job.order.principal.team).records, job.push, job.id);
  await runner.start(job, backend);
}

/** For what may be delivered twice. False if a job has been started under this key already. */
export async function startJobOnce(key: string, job: Job, backend: Backend, runner: Runner): Promise<boolean> {
  const records = () => reviewStoreOf(backend, job.order.principal.team).records;
  if (!(await records().create(key, JSON.stringify({ version: 1, review: job.id }), RETENTION_SECONDS))) return false;
  try {
    await startJob({ ...job, deliveryKey: job.push && key }, backend, runner);
    return true;
  } catch (error) {
    // So that another delivery can make up for it.
    await records()
      .delete(key)
      .catch(() => undefined);
    throw error;
  }
}
