/** Running a review. Every app comes through here, so each review is counted, held to its memory and logged. */

import type { Phase } from "../contract/events.ts";
import type { GraphAnswer, GraphQuery } from "../contract/impact.ts";
import type { Report, Review } from "../contract/report.ts";
import type { Submission } from "../engine/ingest/change.ts";
import { type Caller, review } from "../engine/pipeline.ts";
import type { Seals } from "../engine/seals.ts";
import { sum } from "../shared/collections.ts";
import { asProblem } from "../shared/problem.ts";
import type { Principal } from "./access.ts";
import type { MemoryLease } from "./admission.ts";
import { type Backend, keepsReviews, reviewStoreOf, servicesFor } from "./backend.ts";
import { submissionOf } from "./fetch-submission.ts";
import { footprintOf, graphRoomOf, UNKNOWN_FOOTPRINT } from "./footprint.ts";
import { Journal } from "./history/journal.ts";
import { saveReview } from "./history/stored-review.ts";
import { lessonsFor } from "./learning.ts";
import { allowanceOf, checkRate } from "./quota.ts";
import { type RequestBody, type ReviewRequest, readRequest } from "./request.ts";

const QUEUE_MS = 10_000;

/** A request that has not been read yet. */
export interface Arrival {
  /** The memory that reading it is expected to take. */
  bytes: number;
  /** It will run as a job, which waits for its own memory. */
  isForLater: boolean;
  /** As far as it is known before the body is read. */
  deadlineMs: number;
  signal: AbortSignal;
  /** `reserve` waits for so many bytes more. */
  read(reserve: (bytes: number) => Promise<void>): Promise<RequestBody>;
}

/** Pass it on to `runReview`, `streamReview` or `startReview`, which release the lease. */
export interface Admitted {
  request: ReviewRequest;
  lease: MemoryLease;
  /** When its deadline began, as `Date.now()` counts. */
  startedAt: number;
}

/** Counts the request, waits for memory, and only then reads it, because reading is what takes the memory. */
export async function admit(backend: Backend, principal: Principal, arrival: Arrival): Promise<Admitted> {
  const startedAt = Date.now();
  await checkRate(backend, principal);
  const enter = (bytes: number, deadlineMs: number): Promise<MemoryLease> =>
    backend.admission.enter(bytes, Math.min(QUEUE_MS, startedAt + deadlineMs - Date.now()), arrival.signal);
  let lease = await enter(arrival.bytes, arrival.deadlineMs);
  const reserve = async (bytes: number): Promise<void> => {
    lease.release();
    lease = await enter(arrival.bytes + bytes, arrival.deadlineMs);
  };
  try {
    const request = await readRequest(backend, principal, await arrival.read(reserve));
    if (!request.target || arrival.bytes >= UNKNOWN_FOOTPRINT || arrival.isForLater)
      return { request, lease, startedAt };
    // A short request can name a large pull request.
    lease.release();
    return { request, lease: await enter(UNKNOWN_FOOTPRINT, request.options.deadlineMs), startedAt };
  } catch (error) {
    lease.release();
    throw error;
  }
}

export interface RunOptions extends Omit<Caller, "onPhaseEnd" | "startedAt"> {
  /** Called with what is to be reviewed, before it is. It may throw. */
  onRead?(submission: Submission): void;
  /** Nobody receives the report unless it is saved, so a cache's failure must not stop the attempt. */
  mustSave?: boolean;
}

/** Counts and states only: no path, title or code. */
function summaryOf({ overall, files, findings, graph, reading, usage, stored }: Report): object {
  return {
    outcome: overall.decision,
    complete: overall.complete,
    files: files.length,
    lines: sum(files, ({ additions, deletions }) => additions + deletions),
    findings: findings.length,
    graph: { scope: graph.scope, parsed: graph.parsed, cached: graph.cached },
    groups: { all: reading?.groups ?? 0, cached: reading?.cached_groups ?? 0 },
    usage,
    stored,
  };
}

export async function runReview(
  backend: Backend,
  { request, lease, startedAt }: Admitted,
  run: RunOptions,
): Promise<Review> {
  const { principal, options } = request;
  const { signal, emit, id = crypto.randomUUID() } = run;
  const ms: Partial<Record<Phase, number>> = {};
  const log = (summary: object): void =>
    backend.log(JSON.stringify({ event: "review", id, team: principal.team, key: principal.name, ms, ...summary }));
  const services = servicesFor(backend, principal.team);
  const source = async (onProgress: (message: string) => void): Promise<Submission> => {
    const read = await submissionOf(request, backend, startedAt + options.deadlineMs, signal, onProgress);
    const lessons = await lessonsFor(services.records, read, options.changeId);
    const submission = { ...read, lessons, graphRoom: graphRoomOf(read, backend.limits.memoryBytes) };
    lease.resize(footprintOf(submission, options.graph === "build"));
    run.onRead?.(submission);
    return submission;
  };
  try {
    const own = {
      ...services,
      ...(run.mustSave && {
        save: (done: Review, seals: Seals) => saveReview(reviewStoreOf(backend, principal.team), done, seals),
      }),
      allowance: (usd: number) => allowanceOf(backend, principal, usd),
    };
    const done = await review(source, options, own, {
      id,
      signal,
      emit,
      startedAt,
      onPhaseEnd: (phase, took) => Object.assign(ms, { [phase]: took }),
    });
    log(summaryOf(done.report));
    return done;
  } catch (error) {
    const problem = signal.aborted ? null : asProblem(error);
    log({ outcome: "failed", cause: problem?.code ?? "stopped" });
    throw problem ?? error;
  } finally {
    lease.release();
  }
}

/** Reads what a review would, to ask the graph about it. Nothing is stored but the cache. */
export async function runGraphQuery(
  backend: Backend,
  { request, lease, startedAt }: Admitted,
  query: GraphQuery,
  signal: AbortSignal,
): Promise<GraphAnswer> {
  try {
    const { principal, options } = request;
    const read = await submissionOf(request, backend, startedAt + options.deadlineMs, signal, () => undefined);
    const submission = { ...read, graphRoom: graphRoomOf(read, backend.limits.memoryBytes) };
    lease.resize(footprintOf(submission, options.graph === "build"));
    return await (await import("../engine/ask-graph.ts")).askGraph(
      submission,
      query,
      options,
      servicesFor(backend, principal.team),
      signal,
    );
  } finally {
    lease.release();
  }
}

/** As `runReview`, and its events are stored with it so that they can be replayed. */
export async function streamReview(
  backend: Backend,
  admitted: Admitted,
  { id, signal, emit }: Required<Pick<Caller, "id" | "signal" | "emit">>,
): Promise<Review> {
  const { team } = admitted.request.principal;
  const journal = keepsReviews(backend) ? new Journal(id, () => reviewStoreOf(backend, team).records) : null;
  const done = await runReview(backend, admitted, {
    id,
    signal,
    emit: (event) => {
      journal?.add(event);
      emit(event);
    },
  });
  // Without its events, a stored review is replayed from its findings.
  if (done.report.stored !== "no") await journal?.write("done").catch(() => undefined);
  return done;
}
