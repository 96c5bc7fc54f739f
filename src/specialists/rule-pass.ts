import type { Assets } from "../core/assets.ts";
import { Budget, BudgetSpent } from "../core/budget.ts";
import { type Gap, gap, unfinished } from "../core/gap.ts";
import { code, listed, plural } from "../core/wording.ts";
import type { ChangeGraph } from "../graph/change-graph.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import { ParsedFile } from "../ingest/parsed-file.ts";
import type { Candidate } from "../report/candidate.ts";
import type { PassState, SpecialistName } from "../report/vocabulary.ts";
import { newHits } from "./code-hits.ts";
import type { ChangeContext, LineHit, Rule, Specialist } from "./rule.ts";
import { type RuleSettings, settingsFor } from "./settings.ts";

export interface RuleOutcome {
  state: PassState;
  reason: string | null;
  candidates: Candidate[];
}

export interface RulePassInput {
  change: Change;
  graph: ChangeGraph | null;
  specialists: readonly Specialist[];
  assets: Assets;
  /** Parsing, which all specialists share, is charged to the review's budget. */
  budget: Budget;
  budgetMs(name: SpecialistName): number;
  signal: AbortSignal;
  onProgress(done: number, total: number): void;
}

interface Run extends RuleOutcome {
  specialist: Specialist;
  budget: Budget;
}

/** Runs every specialist's rules a file at a time, so that each file is parsed once and its trees are then let go. */
export async function runRules(
  input: RulePassInput,
): Promise<{ outcomes: Map<SpecialistName, RuleOutcome>; gaps: Gap[] }> {
  const { change, assets, budget } = input;
  const runs = input.specialists.map((specialist): Run => {
    const own = new Budget(input.budgetMs(specialist.name), input.signal);
    return { specialist, budget: own, state: "skipped", reason: "No rule applies to these files", candidates: [] };
  });
  const gaps: Gap[] = [];
  const damaged: string[] = [];
  for (const [done, file] of change.files.entries()) {
    const parsed = await ParsedFile.open(file, assets, budget);
    try {
      if (hasErrorInChange(parsed, file)) damaged.push(code(file.path));
    } catch (error) {
      if (!(error instanceof BudgetSpent)) throw error;
      const left = change.files.slice(done).map(({ path }) => code(path));
      gaps.push(
        unfinished(`The review's deadline came before rules had read ${plural(left.length, "file")}: ${listed(left)}.`),
      );
      for (const run of runs) Object.assign(run, { state: "timed_out", reason: "The review's deadline passed" });
      break;
    }
    if (parsed.failure) gaps.push(unfinished(`${code(file.path)} was not parsed: ${parsed.failure}.`));
    for (const run of runs) {
      if (run.state !== "timed_out") await checkFile(run, file, parsed, input);
      await run.budget.breathe();
    }
    await budget.breathe();
    input.onProgress(done + 1, change.files.length);
  }
  if (damaged.length > 0)
    gaps.push(gap(`Some changed lines of ${listed(damaged)} did not parse, so rules may have missed something there.`));
  return { outcomes: new Map(runs.map((run) => [run.specialist.name, run])), gaps };
}

function hasErrorInChange(parsed: ParsedFile, file: ChangedFile): boolean {
  return parsed.sources("new").some((source) =>
    source.errors.some((error) => {
      const { line, endLine } = source.linesOf(error);
      return error.end > error.start && source.textOf(error).trim() !== "" && file.firstTouched(line, endLine) !== null;
    }),
  );
}

async function checkFile(
  run: Run,
  file: ChangedFile,
  parsed: ParsedFile,
  { change, graph }: RulePassInput,
): Promise<void> {
  for (const rule of run.specialist.rules) {
    const settings = settingsFor(rule, file, change);
    if (!settings || ("checkGraph" in rule && !graph)) continue;
    const context = { file, parsed, change, limit: settings.limit, budget: run.budget };
    try {
      run.budget.charge(file.diff.additions);
      for (const hit of await hitsOf(rule, context, graph)) {
        run.candidates.push(candidateOf(hit, rule, run.specialist.name, file, settings));
      }
      if (run.state === "skipped") Object.assign(run, { state: "done", reason: null });
    } catch (error) {
      if (error instanceof BudgetSpent) {
        Object.assign(run, { state: "timed_out", reason: `Its time ran out at ${code(file.path)}` });
        return;
      }
      if (error instanceof DOMException && error.name === "AbortError") throw error;
      // One rule's fault costs that rule on that file, and is named.
      console.error(`Rule ${rule.id} failed:`, error);
      Object.assign(run, { state: "failed", reason: `The rule ${code(rule.id)} failed on ${code(file.path)}` });
    }
  }
}

function hitsOf(
  rule: Rule,
  context: ChangeContext,
  graph: ChangeGraph | null,
): Iterable<LineHit> | Promise<Iterable<LineHit>> {
  if ("check" in rule) return newHits(rule, context);
  if ("checkChange" in rule) return rule.checkChange(context);
  return graph ? rule.checkGraph({ ...context, graph }) : [];
}

function candidateOf(
  hit: LineHit,
  rule: Rule,
  specialist: SpecialistName,
  file: ChangedFile,
  settings: RuleSettings,
): Candidate {
  const side = file.diff.status === "deleted" ? "old" : "new";
  return {
    specialist,
    rule: rule.id,
    origin: "checkGraph" in rule ? "graph" : "rule",
    reports: rule.reports,
    file: file.path,
    line: hit.line,
    endLine: hit.endLine ?? hit.line,
    symbol: hit.symbol ?? "",
    title: hit.title,
    detail: hit.detail,
    fix: hit.fix ?? settings.fix,
    source: settings.source,
    severity: settings.severityOf(hit.severity),
    confidence: hit.confidence ?? rule.confidence,
    certainty: hit.certainty ?? "ordinary",
    effort: hit.effort ?? rule.effort,
    priority: hit.priority,
    metr: rule.metr ?? "code-quality",
    cleanCode: rule.cleanCode,
    lean: rule.lean,
    check: hit.check,
    decision: hit.decision,
    replacement: hit.replacement,
    evidenceTier: settings.evidenceTier,
    evidence: hit.evidence ?? [{ file: file.path, line: hit.line, quote: file.lineAt(hit.line, side) ?? "" }],
  };
}
