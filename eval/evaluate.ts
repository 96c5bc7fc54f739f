import { join } from "node:path";
import type { Finding, Report } from "../src/contract/report.ts";
import { isAtLeast } from "../src/contract/vocabulary.ts";
import type { Submission } from "../src/engine/ingest/change.ts";
import type { Model } from "../src/engine/model-review/model.ts";
import { DEFAULT_OPTIONS, type ReviewOptions } from "../src/engine/options.ts";
import { review } from "../src/engine/pipeline.ts";
import { findClone, submissionOf } from "./clones.ts";
import { type Judgement, judge } from "./judge.ts";
import { nameOf, type PullRequest } from "./labels.ts";
import { type Call, RecordingModel } from "./recording-model.ts";
import { RequestFolder } from "./request-folder.ts";
import { freshServices } from "./services.ts";

const HOUR_MS = 3_600_000;
/** So wide that neither a slow offline answer nor the cap shapes a review. */
const LIMITS = { budgetMs: 48 * HOUR_MS, deadlineMs: 96 * HOUR_MS, maxCostUsd: 10 };

export const VARIANTS = ["full", "no-graph", "no-verifier"] as const;
export type Variant = (typeof VARIANTS)[number];

export interface Plan {
  pulls: readonly PullRequest[];
  clones: string;
  variants: readonly Variant[];
  depth: ReviewOptions["depth"];
  recordings: string;
  modelName: string;
  /** Null to answer offline. */
  live: Model | null;
  isJudged: boolean;
}

export interface Reviewed {
  variant: Variant;
  report: Report;
  /** Those of Low and above, which are scored. */
  findings: Finding[];
  calls: readonly Call[];
}

export interface Evaluated {
  pull: PullRequest;
  reviews: Reviewed[];
  /** Empty without the judge. */
  judgements: Map<Finding, Judgement>;
  judgeCalls: readonly Call[];
}

export async function evaluate(plan: Plan, log: (line: string) => void, caller?: AbortSignal): Promise<Evaluated[]> {
  const located = plan.pulls.map((pull) => ({ pull, clone: findClone(plan.clones, pull) }));
  const reviewFolder = new RequestFolder(join(plan.recordings, "review"));
  const judgeFolder = new RequestFolder(join(plan.recordings, "judge"));
  const stop = new AbortController();
  const signal = caller ? AbortSignal.any([caller, stop.signal]) : stop.signal;
  // One failure ends all waiting.
  const watch = (work: Promise<unknown>): Promise<unknown> => work.catch((error) => stop.abort(error));

  async function reviewOnce(submission: Submission, variant: Variant, onIngested: () => void): Promise<Reviewed> {
    const model = new RecordingModel(plan.modelName, reviewFolder, plan.live);
    const options: ReviewOptions = {
      ...DEFAULT_OPTIONS,
      ...LIMITS,
      depth: plan.depth,
      graph: variant === "no-graph" ? "skip" : "auto",
      verify: variant !== "no-verifier",
    };
    const { report } = await review(submission, options, freshServices(model), {
      signal,
      emit: ({ event, data }) => {
        if (event === "phase" && data.phase === "dispatch") onIngested();
      },
    });
    const findings = report.findings.filter(({ severity }) => isAtLeast(severity, "Low"));
    return { variant, report, findings, calls: model.calls };
  }

  const results: Promise<Evaluated>[] = [];
  try {
    for (const { pull, clone } of located) {
      signal.throwIfAborted();
      log(`Reading ${nameOf(pull)}`);
      const submission = await submissionOf(clone, pull);
      const running: Promise<Reviewed>[] = [];
      for (const variant of plan.variants) {
        // Live reviews go one at a time, to stay within rate limits and to pay once for a request that they share.
        await new Promise<void>((next) => {
          const reviewed = reviewOnce(submission, variant, plan.live ? () => {} : next);
          running.push(reviewed);
          watch(reviewed).then(() => next());
        });
      }
      const result = Promise.all(running).then(async (reviews): Promise<Evaluated> => {
        log(`Reviewed ${nameOf(pull)}`);
        const model = new RecordingModel(plan.modelName, judgeFolder, plan.live);
        const findings = plan.isJudged ? reviews.flatMap((one) => one.findings) : [];
        const judgements = await judge(model, { pull, diff: submission.diff, findings }, signal);
        return { pull, reviews, judgements, judgeCalls: model.calls };
      });
      results.push(result);
      watch(result);
    }
    return await Promise.all(results);
  } catch (error) {
    stop.abort(error);
    throw stop.signal.reason;
  }
}
