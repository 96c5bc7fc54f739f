import * as z from "zod";
import { FAIL_CONDITIONS } from "./fail-on.ts";
import { AUDIENCES, DEPTHS, FORMAT_NAMES, SPECIALIST_NAMES, type SpecialistName } from "./vocabulary.ts";

const MAX_MS = 3_600_000;

/** A query gives text and JSON gives typed values, so each option takes both. */
export interface Option<T> {
  schema: z.ZodType<T>;
  /** The words that it takes, if it is a choice. */
  choices?: readonly string[];
  expected: string;
}

function oneOf<const T extends string>(choices: readonly [T, ...T[]]): Option<T> {
  return { schema: z.enum(choices), choices, expected: `one of ${choices.join(", ")}` };
}

export function wordsIn(value: unknown): unknown[] {
  return [value]
    .flat()
    .flatMap((item) => (typeof item === "string" ? item.split(",").map((word) => word.trim()) : [item]));
}

function listOf<const T extends string>(choices: readonly [T, ...T[]]): Option<T[]> {
  return {
    // Reports write a severity as `High`.
    schema: z.preprocess(
      (value) => wordsIn(value).map((word) => (typeof word === "string" ? word.toLowerCase() : word)),
      z.array(z.enum(choices)).min(1),
    ),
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
/** A file or folder as from the root, for which it gives nothing. */
export const repositoryPath = z
  .string({ error: "must be text" })
  .min(1, "must not be empty")
  .refine((path) => !path.startsWith("/") && !path.split("/").includes(".."), "must lie inside the repository")
  .overwrite((path) =>
    path
      .split("/")
      .filter((name) => name !== "" && name !== ".")
      .join("/"),
  );
const folder: Option<string> = { schema: repositoryPath, expected: "a folder inside the repository, such as apps/b" };
const yesOrNo: Option<boolean> = {
  schema: z.union([z.boolean(), z.stringbool()]),
  choices: ["true", "false"],
  expected: "true or false",
};

function about<T>(option: Option<T>, description: string): Option<T> & { description: string } {
  return { ...option, description };
}

const FIXED_OPTIONS = {
  pr: about(
    shortText,
    "A pull request: owner/repo#12, group/project!12, its URL, a Linear id; or, with `repo`, 12, !12 or branch:NAME",
  ),
  repo: about(shortText, "The repository of `pr`, as owner/name, or gitlab:group/project"),
  change_id: about(shortText, "A name under which decisions carry over to later reviews"),
  directory: about(folder, "The folder at which the diff's paths start, if not at the root"),
  format: about(oneOf(FORMAT_NAMES), "The report's format"),
  patches: about(yesOrNo, "Whether a stream's last event also holds the masked hunks"),
  fail_on: about(listOf(FAIL_CONDITIONS), "What makes the review fail; a severity means that one or worse"),
  allow_empty: about(yesOrNo, "Whether an empty diff passes `fail_on`"),
  graph: about(oneOf(["auto", "build", "skip"]), "How much of the code graph to build"),
  model: about(oneOf(["auto", "off"]), "Whether to use the model, where there is a key"),
  depth: about(oneOf(DEPTHS), "How closely the model reads"),
  specialists: about(listOf(SPECIALIST_NAMES), "The specialists to run"),
  focus: about(oneOf(["security", "architecture", "complexity"]), "A narrower review"),
  language: about(shortText, "One profile for all code, in place of each file's own"),
  audience: about(oneOf(AUDIENCES), "Whom the model's explanation is for"),
  budget_ms: about(milliseconds, "Each specialist's time"),
  deadline_ms: about(milliseconds, "The whole review's time"),
  max_cost_usd: about(dollars, "The most to spend on the model"),
};

/**
 * Requests are checked by this table, and the OpenAPI document, the client's types and the command's flags follow it.
 * The languages are given, since the contract lies below them.
 */
export function optionsFor(languages: readonly string[]): typeof FIXED_OPTIONS {
  const language = about(oneOf(languages as [string, ...string[]]), FIXED_OPTIONS.language.description);
  return { ...FIXED_OPTIONS, language };
}

export type OptionValues = {
  [Name in keyof typeof FIXED_OPTIONS]?: z.output<(typeof FIXED_OPTIONS)[Name]["schema"]>;
} & {
  [Name in SpecialistName as `budget_ms.${Name}`]?: number;
};
