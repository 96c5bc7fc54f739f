import type { Emit, Phase } from "../contract/events.ts";
import type { Report, Review } from "../contract/report.ts";
import type { Assets } from "../shared/assets.ts";
import { Budget, Deadline, paceOf } from "../shared/budget.ts";
import type { Cache } from "../shared/store.ts";
import { assemble } from "./assemble.ts";
import { dispatch } from "./dispatch.ts";
import { ingest, type Submission } from "./ingest/change.ts";
import type { SpendAllowance } from "./model-review/ledger.ts";
import type { Model } from "./model-review/model.ts";
import type { ReviewOptions } from "./options.ts";
import { maskedModel, maskedReport } from "./outlets.ts";
import { withPatches } from "./patches.ts";
import { preflight } from "./preflight.ts";
import { ProgressEmitter } from "./progress.ts";
import { RULES } from "./rules/index.ts";
import { type Seals, sealsOf } from "./seals.ts";
import { withLeads } from "./synthesis/lead.ts";
import { triage } from "./synthesis/triage.ts";
import { withTextDigests } from "./text-digest.ts";

/** Of the time that is left when it starts. The rules need the rest to say anything of what was read. */
const SHARE_FOR_READING = 0.4;
/** Kept from the rules and the model, for making and saving the report. */
const KEPT_FOR_OUTPUT = { share: 0.15, mostMs: 5000 };

/** The outside world, as the pipeline sees it. */
export interface Services {
  assets: Assets;
  /** Null when no key is set. */
  model: Model | null;
  /** Grants what the options ask to spend on it, or less. By default, all of it. */
  allowance?(askedUsd: number): Promise<SpendAllowance>;
  cache: Cache;
  /** Stores the review, and gives its report with the earlier decisions on its change. */
  save?(review: Review, seals: Seals): Promise<Report>;
}

export interface Caller {
  /** Aborts when the caller leaves, which stops the review. */
  signal: AbortSignal;
  emit?: Emit;
  /** For a review that has to be named before it ends. */
  id?: string;
  /** When the deadline began, as `Date.now()` counts. By default, now. */
  startedAt?: number;
  onPhaseEnd?(phase: Phase, ms: number): void;
}

/** What to review, or how to fetch it. */
export type SubmissionSource = Submission | ((onProgress: (message: string) => void) => Promise<Submission>);

export async function review(
  source: SubmissionSource,
  options: ReviewOptions,
  services: Services,
  caller: Caller,
): Promise<Review> {
  const { assets, cache } = services;
  const { signal, id = crypto.randomUUID() } = caller;
  const emitter = new ProgressEmitter(caller.emit, caller.onPhaseEnd);
  const deadline = new Deadline(options.deadlineMs, caller.startedAt);
  const keptMs = Math.min(options.deadlineMs * KEPT_FOR_OUTPUT.share, KEPT_FOR_OUTPUT.mostMs);
  const budget = new Budget(Number.POSITIVE_INFINITY, signal, { deadline, isLate: deadline.keeping(keptMs) });
  const pace = paceOf(signal);
  const deadlineAt = Date.now() + deadline.leftMs - keptMs;

  const { submission, change, survey } = await emitter.phase("ingest", async () => {
    const submission =
      typeof source === "function" ? await source((message) => emitter.progress("ingest", message)) : source;
    const isLate = deadline.part(SHARE_FOR_READING);
    const change = await ingest(submission, { language: options.language, rules: RULES, assets, cache, pace, isLate });
    return {
      submission,
      change,
      survey: await preflight(change, options, services, emitter, signal, { deadline, files: submission.graphRoom }),
    };
  });
  const { graph } = survey;

  const dispatched = await emitter.phase("dispatch", () => {
    const model = options.model === "off" || !services.model ? null : maskedModel(services.model, change);
    const listener = emitter.specialists(change, graph);
    const { toolRuns } = submission;
    return dispatch({ ...services, toolRuns, change, graph, options, model, budget, deadlineAt, signal, listener });
  });

  const { report, triaged } = await emitter.phase("synthesize", async () => {
    const triaged = withLeads(await triage(dispatched.candidates, change, graph), dispatched.read?.faults);
    const hasModel = services.model !== null;
    return {
      triaged,
      report: maskedReport(
        assemble({ id, submission, options, hasModel, change, survey, dispatched, triaged }),
        change,
      ),
    };
  });

  return emitter.phase("output", async () => {
    await graph?.loader.save();
    const done = await withPatches(await withTextDigests(report, change), change, pace, deadline.keeping(0));
    if (!services.save) return done;
    return { ...done, report: await services.save(done, await sealsOf(report, triaged, change, pace)) };
  });
}
