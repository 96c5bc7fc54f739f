import type { ChangeGraph } from "../../code/graph/change-graph.ts";
import { type Gap, gap, unfinished } from "../../contract/gaps.ts";
import type { PassState, SpecialistName } from "../../contract/vocabulary.ts";
import type { Assets } from "../../shared/assets.ts";
import { type Budget, BudgetSpent, paceOf } from "../../shared/budget.ts";
import { logFailure } from "../../shared/log.ts";
import { code, listed, plural } from "../../shared/wording.ts";
import type { Candidate } from "../candidate.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import { ParsedFile } from "../ingest/parsed-file.ts";
import { serves } from "../ingest/roles/judge.ts";
import { candidatesOf } from "./candidates.ts";
import { gathered } from "./gather.ts";
import { MovedCode } from "./moved-code.ts";
import { Neighbours } from "./neighbours.ts";
import { type Praise, praiseFor } from "./praise.ts";
import type { ChangeContext, Rule, Specialist } from "./rule.ts";
import { settingsFor } from "./settings.ts";
import { Shortlist } from "./shortlist.ts";

const MAX_PRAISE_FOR_A_FILE = 10;
/** What asking every rule costs, however small the file or the hunk. */
const WORK_FOR_A_FILE = 1000;
const WORK_FOR_A_HUNK = 2500;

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
  /** Such candidates are the last to be left out. */
  mayDecide(candidate: Candidate): boolean;
  signal: AbortSignal;
  onProgress(done: number, total: number): void;
}

interface SpecialistRun extends Omit<RuleOutcome, "candidates"> {
  shortlist: Shortlist;
  specialist: Specialist;
  budget: Budget;
}

/** Runs every specialist's rules a file at a time, so that each file is parsed once and its trees are then let go. */
export async function runRules(
  input: RulePassInput,
): Promise<{ outcomes: Map<SpecialistName, RuleOutcome>; gaps: Gap[]; praise: Praise[] }> {
  const { change, assets, budget } = input;
  const runs = input.specialists.map((specialist): SpecialistRun => {
    const own = budget.within(input.budgetMs(specialist.name));
    const shortlist = new Shortlist(input.mayDecide);
    return { specialist, budget: own, state: "skipped", reason: "No rule applies to these files", shortlist };
  });
  const gaps: Gap[] = [];
  const tracesValues = input.specialists.some(({ rules }) => rules.some((rule) => "hazard" in rule));
  const praise: Praise[] = [];
  const moved = new MovedCode(change.files);
  const damaged: string[] = [];
  const pace = paceOf(input.signal);
  for (const [done, file] of (runs.length > 0 ? change.reviewed : []).entries()) {
    const parsed = await ParsedFile.open(file, assets, budget);
    let neighbours: Neighbours | undefined;
    try {
      budget.charge(WORK_FOR_A_FILE);
      if (input.graph && tracesValues && file.dialect && file.role === "source" && !file.skipped)
        neighbours = await Neighbours.of(file, input.graph, change, assets, budget);
      if (hasErrorInChange(parsed, file)) damaged.push(file.path);
      praise.push(
        ...[...praiseFor({ file, parsed, change, limit: 0, budget }, input.graph)].slice(0, MAX_PRAISE_FOR_A_FILE),
      );
    } catch (error) {
      if (!(error instanceof BudgetSpent)) throw error;
      const left = change.reviewed.slice(done).map(({ path }) => path);
      gaps.push(
        unfinished(
          "rules-unfinished",
          `The review's deadline came before rules had read ${plural(left.length, "file")}: ${listed(left.map(code))}.`,
          left,
        ),
      );
      for (const run of runs) Object.assign(run, { state: "timed_out", reason: "The review's deadline passed" });
      break;
    }
    if (parsed.failure) {
      const text = `${code(file.path)} was not parsed: ${parsed.failure}.`;
      gaps.push({ ...gap("file-unparsed", text, [file.path]), unfinished: mustBeParsed(file) });
    } else if (parsed.whyOnlyHunks && file.skipped === null) {
      const text = `Only the hunks of ${code(file.path)} were parsed, so its names and calls were not checked: ${parsed.whyOnlyHunks}.`;
      gaps.push(gap("file-unparsed", text, [file.path]));
    }
    const unread = parsed.sources("new").find((source) => source.unread)?.unread;
    if (unread) gaps.push(gap("file-unparsed", `${code(file.path)} was not all read: ${unread}.`, [file.path]));
    await budget.yieldIfDue();
    for (const run of runs)
      if (run.state !== "timed_out")
        await checkFile(run, run.specialist.rules, { file, parsed, neighbours }, input, moved);
    for (const region of file.otherRegions()) {
      const context = { file: region, parsed: await ParsedFile.open(region, assets, budget) };
      // The rules that judge the change as a whole have seen the file.
      for (const run of runs)
        if (run.state !== "timed_out")
          await checkFile(run, run.specialist.rules.filter(judgesOnlyCode), context, input, moved);
    }
    await pace(WORK_FOR_A_FILE + WORK_FOR_A_HUNK * file.diff.hunks.length);
    input.onProgress(done + 1, change.reviewed.length);
  }
  if (damaged.length > 0)
    gaps.push(
      gap(
        "file-unparsed",
        `Some changed lines of ${listed(damaged.map(code))} did not parse, so rules may have missed something there.`,
        damaged,
      ),
    );
  const outcomes = new Map<SpecialistName, RuleOutcome>();
  for (const { specialist, state, reason, shortlist } of runs) {
    const { candidates, gaps: leftOut } = shortlist.close();
    outcomes.set(specialist.name, { state, reason, candidates: gathered(candidates, specialist.rules, change) });
    gaps.push(...leftOut);
  }
  return { outcomes, gaps, praise };
}

const judgesOnlyCode = (rule: Rule): boolean => "check" in rule && !("checkChange" in rule && rule.fix !== undefined);

/** Libraries and generated files are often too large to parse. Size must still not hide a handler. */
function mustBeParsed(file: ChangedFile): boolean {
  const added = (): string => Array.from(file.changedLines("new"), ([, text]) => text).join("\n");
  return file.skipped === null || (file.skipped === "generated" && serves(file.path, added()));
}

function hasErrorInChange(parsed: ParsedFile, file: ChangedFile): boolean {
  return parsed.sources("new").some((source) =>
    source.errors.some((error) => {
      const { line, endLine } = source.linesOf(error);
      if (source.language.traits.isPreprocessed && endLine - line < 2) return false;
      return error.end > error.start && source.textOf(error).trim() !== "" && file.firstTouched(line, endLine) !== null;
    }),
  );
}

async function checkFile(
  run: SpecialistRun,
  rules: readonly Rule[],
  { file, parsed, neighbours }: Pick<ChangeContext, "file" | "parsed" | "neighbours">,
  { change, graph }: RulePassInput,
  moved: MovedCode,
): Promise<void> {
  for (const rule of rules) {
    const settings = settingsFor(rule, file, change);
    if (!settings || ("checkGraph" in rule && !graph)) continue;
    const context = { file, parsed, neighbours, change, graph, limit: settings.limit, budget: run.budget };
    try {
      run.budget.charge(file.diff.additions);
      const found = candidatesOf({ rule, specialist: run.specialist.name, settings, context, moved });
      for (const candidate of found instanceof Promise ? await found : found) run.shortlist.add(candidate);
      if (run.state === "skipped") Object.assign(run, { state: "done", reason: null });
    } catch (error) {
      if (error instanceof BudgetSpent) {
        Object.assign(run, { state: "timed_out", reason: `Its time ran out at ${code(file.path)}` });
        return;
      }
      if (error instanceof DOMException && error.name === "AbortError") throw error;
      // One rule's fault costs that rule on that file, and is named.
      logFailure(`rule ${rule.id}`, error);
      Object.assign(run, { state: "failed", reason: `The rule ${code(rule.id)} failed on ${code(file.path)}` });
    }
    if (run.budget.isYieldDue) await run.budget.yieldIfDue();
  }
}
