import type { ChangeGraph } from "../code/graph/change-graph.ts";
import { type Gap, gap, unfinished } from "../contract/gaps.ts";
import type { SpecialistReport, ToolAccount } from "../contract/report.ts";
import { isUnfinished, type SpecialistName } from "../contract/vocabulary.ts";
import type { Assets } from "../shared/assets.ts";
import type { Budget } from "../shared/budget.ts";
import { groupBy } from "../shared/collections.ts";
import type { Cache } from "../shared/store.ts";
import { listed } from "../shared/wording.ts";
import type { Candidate } from "./candidate.ts";
import type { Change } from "./ingest/change.ts";
import type { Pass } from "./model-review/coverage.ts";
import type { Model } from "./model-review/model.ts";
import type { ChangeReading, ReadingInput } from "./model-review/read-change.ts";
import type { ReviewOptions } from "./options.ts";
import type { ToolRun } from "./other-tools/sarif.ts";
import { SPECIALISTS } from "./rules/index.ts";
import type { Praise } from "./rules/praise.ts";
import { type RuleOutcome, runRules } from "./rules/rule-pass.ts";
import { mayDecide } from "./synthesis/calibrate.ts";
import type { Examined } from "./synthesis/dimensions.ts";

const NO_PASS: Pass = { state: "off", reason: null, examined: [] };
const NOT_ASKED_FOR: RuleOutcome = { state: "off", reason: "Not asked for", candidates: [] };

export interface DispatchInput {
  change: Change;
  graph: ChangeGraph | null;
  options: ReviewOptions;
  toolRuns?: readonly ToolRun[];
  /** Null when only rules are to run. */
  model: Model | null;
  allowance?: ReadingInput["allowance"];
  assets: Assets;
  cache: Cache;
  budget: Budget;
  /** As `Date.now()` counts. */
  deadlineAt: number;
  /** Aborts when the caller leaves. */
  signal: AbortSignal;
  listener: DispatchListener;
}

export interface DispatchListener {
  started(name: SpecialistName): void;
  progressed(message: string, done: number, total: number): void;
  found(candidates: readonly Candidate[]): Promise<void>;
  ended(report: SpecialistReport): void;
}

export interface Dispatched {
  specialists: SpecialistReport[];
  candidates: Candidate[];
  tools?: ToolAccount[];
  praise: Praise[];
  examined: Examined;
  /** Null when only rules ran. */
  read: ChangeReading | null;
  gaps: Gap[];
}

/** The rules of all specialists share one pass over the files. Their model passes then run at once. */
export async function dispatch(input: DispatchInput): Promise<Dispatched> {
  const { options, model, listener } = input;
  const startedAt = Date.now();
  const chosen = SPECIALISTS.filter(({ name }) => options.specialists.includes(name));
  for (const { name } of chosen) listener.started(name);
  const rules = await runRules({
    ...input,
    specialists: chosen,
    mayDecide,
    budgetMs: (name) => options.budgetsMs[name] ?? options.budgetMs,
    onProgress: (done, total) => listener.progressed("Running rules", done, total),
  });
  const found = [...rules.outcomes.values()].flatMap(({ candidates }) => candidates);
  // The model is never shown these, so nothing in them can sway what it finds.
  const tools =
    input.toolRuns && (await (await import("./other-tools/candidates.ts")).weighToolRuns(input.toolRuns, input.change));
  const known = [...found, ...(tools?.candidates ?? [])];
  await listener.found(known);

  const reports = new Map<SpecialistName, SpecialistReport>();
  const examined = new Map<SpecialistName, Pass["examined"]>();
  const onPass = (name: SpecialistName, pass: Pass): void => {
    const own = rules.outcomes.get(name);
    const report = reportOf(name, own ?? NOT_ASKED_FOR, pass, own ? Date.now() - startedAt : 0);
    reports.set(name, report);
    examined.set(name, pass.examined);
    listener.ended(report);
  };
  for (const { name } of SPECIALISTS) if (!model || !rules.outcomes.has(name)) onPass(name, NO_PASS);
  const onRead = async (candidates: readonly Candidate[], done: number, total: number): Promise<void> => {
    // With the rules' findings, so that a claim which repeats one is not sent as a finding of its own.
    if (candidates.length > 0) await listener.found([...known, ...candidates]);
    listener.progressed("Reading and verifying groups of files", done, total);
  };
  const read =
    model && chosen.length > 0
      ? await (await import("./model-review/read-change.ts")).readChange({ ...input, model, found, onPass, onRead })
      : null;
  input.signal.throwIfAborted();

  const specialists = SPECIALISTS.flatMap(({ name }) => reports.get(name) ?? []);
  return {
    specialists,
    praise: rules.praise,
    tools: tools?.accounts,
    candidates: [...known, ...(read?.candidates ?? [])],
    examined,
    read,
    gaps: [...gapsOfRules(specialists), ...rules.gaps, ...(read?.gaps ?? []), ...(tools?.gaps ?? [])],
  };
}

function reportOf(name: SpecialistName, rules: RuleOutcome, pass: Pass, ms: number): SpecialistReport {
  const reason = isUnfinished(rules.state)
    ? rules.reason
    : (pass.reason ?? (pass.state === "done" ? null : rules.reason));
  return { name, rules: rules.state, model: pass.state, reason, ms };
}

function gapsOfRules(reports: readonly SpecialistReport[]): Gap[] {
  const about = (group: readonly SpecialistReport[], gapOf: (names: string) => Gap): Gap => {
    const specialists = group.map(({ name }) => name);
    return { ...gapOf(listed(specialists, 8)), specialists };
  };
  const stopped = reports.filter(({ rules }) => isUnfinished(rules));
  const endings = groupBy(stopped, ({ rules, reason }) => `${rules === "failed" ? "failed" : "timed out"}. ${reason}.`);
  const off = reports.filter(({ rules }) => rules === "off");
  return [
    ...[...endings].map(([ending, group]) =>
      about(group, (names) => unfinished("rules-unfinished", `For ${names}, the rules ${ending}`)),
    ),
    ...(off.length > 0 ? [about(off, (names) => gap("not-asked-for", `Not asked for: ${names}.`))] : []),
  ];
}
