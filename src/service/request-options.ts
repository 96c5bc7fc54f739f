import { closest } from "fastest-levenshtein";
import type { FailCondition } from "../contract/fail-on.ts";
import { type Option, wordsIn } from "../contract/options.ts";
import { type FormatName, SPECIALIST_NAMES, type SpecialistName } from "../contract/vocabulary.ts";
import { DEFAULT_OPTIONS, type ReviewOptions } from "../engine/options.ts";
import type { Fields } from "../shared/fields.ts";
import { Problem } from "../shared/problem.ts";
import { code, listed, shortened } from "../shared/wording.ts";
import { OPTIONS } from "./options.ts";

const FOCUSES: Record<string, SpecialistName[]> = {
  security: ["security"],
  architecture: ["risk", "pattern"],
  complexity: [],
};
const LISTS = new Set(["fail_on", "specialists"]);
const OPTION_NAMES = [...Object.keys(OPTIONS), ...SPECIALIST_NAMES.map((name) => `budget_ms.${name}`)];

export interface Presentation {
  format: FormatName | undefined;
  hasPatches: boolean;
}

export interface RequestOptions extends ReviewOptions, Presentation {
  pr: string | null;
  repo: string | null;
  directory: string | null;
  failOn: readonly FailCondition[];
  allowEmpty: boolean;
}

function quoted(value: unknown): string {
  return code(shortened(typeof value === "string" ? value : JSON.stringify(value), 40));
}

function read<T>(name: string, option: Option<T>, given: Fields): T | undefined {
  const values = given.filter(([key]) => key === name).map(([, value]) => value);
  const parsed = (LISTS.has(name) && values.length > 0 ? [values.flat()] : values).map((value) => {
    const result = option.schema.safeParse(value);
    if (result.success) return result.data;
    const wrong = wordsIn(value).find((word) => !option.choices?.includes(String(word).toLowerCase())) ?? value;
    const hint = option.choices
      ? ` Did you mean ${code(closest(shortened(String(wrong)).toLowerCase(), option.choices))}?`
      : "";
    throw new Problem(
      "invalid_option",
      `${code(name)} cannot be ${quoted(wrong)}: it must be ${option.expected}.${hint}`,
    );
  });
  if (new Set(parsed).size > 1)
    throw new Problem(
      "conflicting_option",
      `${code(name)} is given twice, as ${listed(values.map(quoted))}. Give it once.`,
    );
  return parsed[0];
}

/** Refuses every name that is not in `known`, naming the nearest that is. */
export function refuseUnknown(given: Fields, known: readonly string[], bodyFields: readonly string[] = []): void {
  for (const [name] of given) {
    if (known.includes(name)) continue;
    if (bodyFields.includes(name))
      throw new Problem("unknown_option", `${code(name)} belongs in a JSON or multipart body, not in the query.`);
    const nearest = closest(shortened(name).toLowerCase(), [...known, ...bodyFields]);
    throw new Problem("unknown_option", `There is no option ${quoted(name)}. Did you mean ${code(nearest)}?`);
  }
}

export function readPresentation(given: Fields): Presentation {
  return {
    format: read("format", OPTIONS.format, given),
    hasPatches: read("patches", OPTIONS.patches, given) ?? false,
  };
}

export function readOptions(given: Fields, bodyFields: readonly string[]): RequestOptions {
  refuseUnknown(given, OPTION_NAMES, bodyFields);
  const focus = read("focus", OPTIONS.focus, given);
  const specialists = read("specialists", OPTIONS.specialists, given);
  if (focus && specialists)
    throw new Problem("conflicting_option", "`focus` and `specialists` both choose the specialists. Give one of them.");
  // The size analysis needs neither the graph nor a model.
  const isSizeOnly = focus === "complexity";
  const graph = read("graph", OPTIONS.graph, given) ?? (isSizeOnly ? "skip" : DEFAULT_OPTIONS.graph);
  const budgets = SPECIALIST_NAMES.map((name) => [name, read(`budget_ms.${name}`, OPTIONS.budget_ms, given)]);
  return {
    pr: read("pr", OPTIONS.pr, given) ?? null,
    repo: read("repo", OPTIONS.repo, given) ?? null,
    changeId: read("change_id", OPTIONS.change_id, given) ?? null,
    directory: read("directory", OPTIONS.directory, given) ?? null,
    ...readPresentation(given),
    failOn: read("fail_on", OPTIONS.fail_on, given) ?? [],
    allowEmpty: read("allow_empty", OPTIONS.allow_empty, given) ?? false,
    graph,
    language: read("language", OPTIONS.language, given) ?? null,
    model: read("model", OPTIONS.model, given) ?? DEFAULT_OPTIONS.model,
    specialists: (focus && FOCUSES[focus]) ?? specialists ?? DEFAULT_OPTIONS.specialists,
    depth: read("depth", OPTIONS.depth, given) ?? DEFAULT_OPTIONS.depth,
    audience: read("audience", OPTIONS.audience, given) ?? DEFAULT_OPTIONS.audience,
    maxCostUsd: read("max_cost_usd", OPTIONS.max_cost_usd, given) ?? DEFAULT_OPTIONS.maxCostUsd,
    verify: true,
    budgetMs: read("budget_ms", OPTIONS.budget_ms, given) ?? DEFAULT_OPTIONS.budgetMs,
    budgetsMs: Object.fromEntries(budgets),
    deadlineMs: read("deadline_ms", OPTIONS.deadline_ms, given) ?? DEFAULT_OPTIONS.deadlineMs,
  };
}
