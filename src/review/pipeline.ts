import type { Assets } from "../core/assets.ts";
import { Budget } from "../core/budget.ts";
import { ingest, type Submission } from "../ingest/change.ts";
import type { Model } from "../model/model.ts";
import type { Report } from "../report/schema.ts";
import { RULE_IDS } from "../specialists/index.ts";
import type { Cache } from "../store/store.ts";
import { triage } from "../synthesis/triage.ts";
import { assemble } from "./assemble.ts";
import { dispatch } from "./dispatch.ts";
import type { Emit } from "./events.ts";
import { Narrator } from "./narrator.ts";
import type { ReviewOptions } from "./options.ts";
import { preflight } from "./preflight.ts";
import { keep, type Shelf } from "./stored-review.ts";

/** The outside world, as the pipeline sees it. */
export interface Services {
  assets: Assets;
  /** Null when no key is set. */
  model: Model | null;
  cache: Cache;
  /** Null where a review could not be found again. */
  shelf: Shelf | null;
  /** Why the store could not be used, if so. */
  storeFailure(): string | null;
}

export interface Caller {
  /** Aborts when the caller leaves, which stops the review. */
  signal: AbortSignal;
  emit?: Emit;
}

export async function review(
  submission: Submission,
  options: ReviewOptions,
  services: Services,
  { signal, emit }: Caller,
): Promise<Report> {
  const { assets, cache } = services;
  const narrator = new Narrator(emit);
  const budget = new Budget(options.deadlineMs, signal);
  const deadlineAt = Date.now() + options.deadlineMs;
  const { change, survey } = await narrator.phase("ingest", async () => {
    const change = await ingest(submission, { language: options.language, ruleIds: RULE_IDS, assets, cache });
    return { change, survey: await preflight(change, options, services, narrator, signal) };
  });
  const { graph } = survey;

  const dispatched = await narrator.phase("dispatch", () =>
    dispatch({
      change,
      graph,
      options,
      model: options.model === "off" ? null : services.model,
      assets,
      cache,
      budget,
      deadlineAt,
      signal,
      listener: narrator.specialists(change, graph),
    }),
  );

  const report = await narrator.phase("synthesize", async () => {
    const triaged = await triage(dispatched.candidates, change, graph);
    return assemble({
      target: submission.diff ? "diff" : "files",
      change,
      survey,
      dispatched,
      triaged,
      hasKey: services.model !== null,
    });
  });

  return narrator.phase("output", async () => {
    await graph?.loader.save();
    return keep(report, change, services);
  });
}
