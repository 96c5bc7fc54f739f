import { closest } from "fastest-levenshtein";
import { z } from "zod";
import { Problem } from "../core/problem.ts";
import { code, listed, shortened } from "../core/wording.ts";
import { PROFILE_NAMES } from "../ingest/profiles.ts";
import { FORMAT_NAMES, type FormatName } from "../render/formats.ts";
import { AUDIENCES, DEPTHS, SPECIALIST_NAMES, type SpecialistName } from "../report/vocabulary.ts";
import { DEFAULT_OPTIONS, type ReviewOptions } from "../review/options.ts";
import { FAIL_CONDITIONS, type FailCondition } from "./fail-on.ts";

const MAX_MS = 3_600_000;

/** A query gives text and JSON gives typed values, so each option takes both. */
interface Option<T> {
  schema: z.ZodType<T>;
  /** The words that it takes, if it is a choice. */
  choices?: readonly string[];
  expected: string;
}

function oneOf<const T extends string>(choices: readonly [T, ...T[]]): Option<T> {
  return { schema: z.enum(choices), choices, expected: `one of ${choices.join(", ")}` };
}

function wordsIn(value: unknown): unknown[] {
  return [value]
    .flat()
    .flatMap((item) => (typeof item === "string" ? item.split(",").map((word) => word.trim()) : [item]));
}

function listOf<const T extends string>(choices: readonly [T, ...T[]]): Option<T[]> {
  return {
    schema: z.preprocess(wordsIn, z.array(z.enum(choices)).min(1)),
    choices,
    expected: `a list of ${choices.join(", ")}`,
  };
}

const milliseconds: Option<number> = {
  schema: z.union([z.number(), z.string().regex(/^\d+$/).transform(Number)]).pipe(z.int().min(1).max(MAX_MS)),
  expected: `a whole number of milliseconds from 1 to ${MAX_MS}`,
};
const dollars: Option<number> = {
  schema: z
    .union([
      z.number(),
      z
        .string()
        .regex(/^\d*\.?\d+$/)
        .transform(Number),
    ])
    .pipe(z.number().nonnegative()),
  expected: "an amount in US dollars, such as 0.5",
};
const shortText: Option<string> = {
  schema: z.union([z.string(), z.int().transform(String)]).pipe(z.string().trim().min(1).max(300)),
  expected: "text of 1 to 300 characters",
};
const yesOrNo: Option<boolean> = {
  schema: z.union([z.boolean(), z.stringbool()]),
  choices: ["true", "false"],
  expected: "true or false",
};

const OPTIONS = {
  pr: shortText,
  repo: shortText,
  change_id: shortText,
  format: oneOf(FORMAT_NAMES),
  fail_on: listOf(FAIL_CONDITIONS),
  allow_empty: yesOrNo,
  graph: oneOf(["auto", "build", "skip"]),
  model: oneOf(["auto", "off"]),
  specialists: listOf(SPECIALIST_NAMES),
  focus: oneOf(["security", "architecture", "complexity"]),
  language: oneOf(PROFILE_NAMES as [string, ...string[]]),
  budget_ms: milliseconds,
  deadline_ms: milliseconds,
  depth: oneOf(DEPTHS),
  audience: oneOf(AUDIENCES),
  max_cost_usd: dollars,
};
const FOCUSES: Record<string, SpecialistName[]> = {
  security: ["security"],
  architecture: ["risk", "pattern"],
  complexity: [],
};
const LISTS = new Set(["fail_on", "specialists"]);
const OPTION_NAMES = [...Object.keys(OPTIONS), ...SPECIALIST_NAMES.map((name) => `budget_ms.${name}`)];

/** Names that are reserved for features that do not exist yet. Ignoring one would pass for having honoured it. */
const RESERVED = new Set("format=sarif format=rdjson format=html format=pdf format=slack".split(" "));

export interface RequestOptions extends ReviewOptions {
  pr: string | null;
  repo: string | null;
  format: FormatName | undefined;
  failOn: readonly FailCondition[];
  allowEmpty: boolean;
}

export type Given = ReadonlyArray<readonly [name: string, value: unknown]>;

export function notSupported(name: string): Problem {
  return new Problem("not_supported", `${code(name)} is not supported by this version of the service. Leave it out.`);
}

function quoted(value: unknown): string {
  return code(shortened(typeof value === "string" ? value : JSON.stringify(value), 40));
}

function read<T>(name: string, option: Option<T>, given: Given): T | undefined {
  const values = given.filter(([key]) => key === name).map(([, value]) => value);
  const parsed = (LISTS.has(name) && values.length > 0 ? [values.flat()] : values).map((value) => {
    const result = option.schema.safeParse(value);
    if (result.success) return result.data;
    if (RESERVED.has(`${name}=${value}`)) throw notSupported(`${name}=${value}`);
    const wrong = wordsIn(value).find((word) => !option.choices?.includes(String(word))) ?? value;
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
export function refuseUnknown(given: Given, known: readonly string[], bodyFields: readonly string[] = []): void {
  for (const [name] of given) {
    if (known.includes(name)) continue;
    if (RESERVED.has(name)) throw notSupported(name);
    if (bodyFields.includes(name))
      throw new Problem("unknown_option", `${code(name)} belongs in a JSON or multipart body, not in the query.`);
    const nearest = closest(shortened(name).toLowerCase(), [...known, ...bodyFields]);
    throw new Problem("unknown_option", `There is no option ${quoted(name)}. Did you mean ${code(nearest)}?`);
  }
}

export function readFormat(given: Given): FormatName | undefined {
  return read("format", OPTIONS.format, given);
}

export function readOptions(given: Given, bodyFields: readonly string[]): RequestOptions {
  refuseUnknown(given, OPTION_NAMES, bodyFields);
  const focus = read("focus", OPTIONS.focus, given);
  const specialists = read("specialists", OPTIONS.specialists, given);
  if (focus && specialists)
    throw new Problem("conflicting_option", "`focus` and `specialists` both choose the specialists. Give one of them.");
  // The size analysis needs neither the graph nor a model.
  const isSizeOnly = focus === "complexity";
  const graph = read("graph", OPTIONS.graph, given) ?? (isSizeOnly ? "skip" : DEFAULT_OPTIONS.graph);
  const budgets = SPECIALIST_NAMES.map((name) => [name, read(`budget_ms.${name}`, milliseconds, given)]);
  return {
    pr: read("pr", OPTIONS.pr, given) ?? null,
    repo: read("repo", OPTIONS.repo, given) ?? null,
    changeId: read("change_id", OPTIONS.change_id, given) ?? null,
    format: readFormat(given),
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
