/** Runs an order through the pipeline. Every door comes through here, so each review is held to its room and logged. */
import type { Phase } from "../contract/events.ts";
import type { Report, Review } from "../contract/report.ts";
import type { Submission } from "../engine/ingest/change.ts";
import { type Caller, review } from "../engine/pipeline.ts";
import { sum } from "../shared/collections.ts";
import { asProblem } from "../shared/problem.ts";
import type { MemoryLease } from "./admission.ts";
import { type Backend, reviewStoreOf, servicesFor } from "./backend.ts";
import { type ReviewRequest, submissionOf } from "./fetch-submission.ts";
import { footprintOf } from "./footprint.ts";
import { allowanceOf } from "./quota.ts";

export interface RunOptions extends Omit<Caller, "onPhaseEnd"> {
  /** It is released when the review ends, however it ends. */
  lease: MemoryLease;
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

export async function runReview(order: ReviewRequest, backend: Backend, run: RunOptions): Promise<Review> {
  const { principal, options } = order;
  const { lease, signal, emit, id = crypto.randomUUID() } = run;
  const ms: Partial<Record<Phase, number>> = {};
  const log = (summary: object): void =>
    backend.log(JSON.stringify({ event: "review", id, team: principal.team, key: principal.name, ms, ...summary }));
  const source = async (onProgress: (message: string) => void): Promise<Submission> => {
    const submission = await submissionOf(order, backend, signal, onProgress);
    lease.resize(footprintOf(submission));
    run.onRead?.(submission);
    return submission;
  };
  try {
    const services = {
      ...servicesFor(backend, principal.team),
      ...(run.mustSave && { reviews: reviewStoreOf(backend, principal.team) }),
      allowance: (usd: number) => allowanceOf(backend, principal, usd),
    };
    const done = await review(source, options, services, {
      id,
      signal,
      emit,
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
