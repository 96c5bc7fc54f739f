import type { Assets } from "../core/assets.ts";
import type { Budget } from "../core/budget.ts";
import { groupBy } from "../core/collections.ts";
import { type Gap, gap, unfinished } from "../core/gap.ts";
import { code, listed } from "../core/wording.ts";
import type { ChangeGraph } from "../graph/change-graph.ts";
import type { Change } from "../ingest/change.ts";
import type { Model, Usage } from "../model/model.ts";
import { addUsage, NO_USAGE } from "../model/usage.ts";
import type { Candidate } from "../report/candidate.ts";
import type { SpecialistReport } from "../report/schema.ts";
import type { PassState, SpecialistName } from "../report/vocabulary.ts";
import { SPECIALISTS } from "./index.ts";
import { type ModelPassOutcome, runModelPass } from "./model-pass.ts";
import type { Praise } from "./praise.ts";
import { buildPrompt, type Prompt } from "./prompt.ts";
import { type RuleOutcome, runRules } from "./rule-pass.ts";

export interface DispatchInput {
  change: Change;
  graph: ChangeGraph | null;
  chosen: readonly SpecialistName[];
  /** Null when only rules are to run. */
  model: Model | null;
  assets: Assets;
  budget: Budget;
  budgetMs(name: SpecialistName): number;
  /** Aborts when the caller leaves. */
  signal: AbortSignal;
  /** Aborts at the review's deadline. */
  deadline: AbortSignal;
  listener: DispatchListener;
}

export interface DispatchListener {
  started(name: SpecialistName): void;
  progressed(done: number, total: number): void;
  found(candidates: readonly Candidate[]): Promise<void>;
  ended(report: SpecialistReport): void;
}

export interface Dispatched {
  specialists: SpecialistReport[];
  candidates: Candidate[];
  praise: Praise[];
  usage: Usage;
  gaps: Gap[];
}

interface Finished {
  report: SpecialistReport;
  candidates: Candidate[];
  usage: Usage;
}

/** The rules of all specialists share one pass over the files. Their model passes then run at once. */
export async function dispatch(input: DispatchInput): Promise<Dispatched> {
  const { change, chosen, model, assets, listener } = input;
  const startedAt = Date.now();
  const specialists = SPECIALISTS.filter(({ name }) => chosen.includes(name));
  for (const { name } of specialists) listener.started(name);
  const rules = await runRules({ ...input, specialists, onProgress: listener.progressed });
  const prompt = model && buildPrompt(change, assets);

  const finished = await Promise.all(
    SPECIALISTS.map(async ({ name }): Promise<Finished> => {
      const outcome = rules.outcomes.get(name);
      const one = outcome ? await finish(name, outcome, prompt, input, startedAt) : notAskedFor(name);
      listener.ended(one.report);
      return one;
    }),
  );
  input.signal.throwIfAborted();
  const reports = finished.map(({ report }) => report);
  return {
    specialists: reports,
    praise: rules.praise,
    candidates: finished.flatMap(({ candidates }) => candidates),
    usage: finished.map(({ usage }) => usage).reduce(addUsage),
    gaps: [...gapsOfPasses(reports), ...rules.gaps, ...gapsOfPrompt(prompt)],
  };
}

function notAskedFor(name: SpecialistName): Finished {
  return {
    report: { name, rules: "off", model: "off", reason: "Not asked for", ms: 0 },
    candidates: [],
    usage: NO_USAGE,
  };
}

async function finish(
  name: SpecialistName,
  rules: RuleOutcome,
  prompt: Prompt | null,
  input: DispatchInput,
  startedAt: number,
): Promise<Finished> {
  await input.listener.found(rules.candidates);
  const pass = await askModel(name, rules, prompt, input, input.budgetMs(name) - (Date.now() - startedAt));
  await input.listener.found(pass.candidates);
  const reason = isUnfinished(rules.state)
    ? rules.reason
    : (pass.reason ?? (pass.state === "done" ? null : rules.reason));
  return {
    report: { name, rules: rules.state, model: pass.state, reason, ms: Date.now() - startedAt },
    candidates: [...rules.candidates, ...pass.candidates],
    usage: pass.usage,
  };
}

async function askModel(
  name: SpecialistName,
  rules: RuleOutcome,
  prompt: Prompt | null,
  input: DispatchInput,
  msLeft: number,
): Promise<ModelPassOutcome> {
  const { model, change, assets } = input;
  const nothing = { candidates: [], usage: NO_USAGE };
  if (!model || !prompt) return { ...nothing, state: "off", reason: null };
  if (prompt.context === "") return { ...nothing, state: "skipped", reason: "There is no text for a model to read" };
  const timer = new AbortController();
  const timeout = setTimeout(() => timer.abort(), Math.max(0, msLeft));
  try {
    const signal = AbortSignal.any([input.signal, input.deadline, timer.signal]);
    return await runModelPass({ name, model, prompt, change, known: rules.candidates, assets, signal });
  } finally {
    clearTimeout(timeout);
  }
}

export function isUnfinished(state: PassState): state is "timed_out" | "failed" {
  return state === "timed_out" || state === "failed";
}

function gapsOfPasses(reports: readonly SpecialistReport[]): Gap[] {
  const names = (group: readonly SpecialistReport[]): string =>
    listed(
      group.map(({ name }) => name),
      8,
    );
  const stopped = reports.filter(({ rules, model }) => isUnfinished(rules) || isUnfinished(model));
  const sentences = groupBy(stopped, ({ rules, model, reason }) => {
    const state = isUnfinished(rules) ? rules : model;
    return `${isUnfinished(rules) ? "rules" : "model pass"} ${state === "failed" ? "failed" : "timed out"}. ${reason}.`;
  });
  const off = reports.filter(({ rules }) => rules === "off");
  return [
    ...[...sentences].map(([sentence, group]) => unfinished(`For ${names(group)}, the ${sentence}`)),
    ...(off.length > 0 ? [gap(`Not asked for: ${names(off)}.`)] : []),
  ];
}

function gapsOfPrompt(prompt: Prompt | null): Gap[] {
  if (!prompt || prompt.unread.length === 0) return [];
  return [unfinished(`The change is too large for the model, which did not read ${listed(prompt.unread.map(code))}.`)];
}
