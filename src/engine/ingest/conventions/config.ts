import { evaluate, type MemberNode, parse, tokenize, type ValueNode } from "@humanwhocodes/momoa";
import { closest } from "fastest-levenshtein";
import * as z from "zod";
import { type Gap, gap, unfinished } from "../../../contract/gaps.ts";
import { SEVERITIES } from "../../../contract/vocabulary.ts";
import { isUsableGlob } from "../../../shared/globs.ts";
import { baseName } from "../../../shared/paths.ts";
import { code, plural, shortened } from "../../../shared/wording.ts";
import { STATED_ROLES } from "../roles/stated.ts";

export const CONFIG_PATH = ".deep-review.json";
export const isConfig = (path: string): boolean => baseName(path) === CONFIG_PATH;

const MAX_CHARACTERS = 100_000;
const MAX_FAULTS_NAMED = 20;
const SYNTAX = { mode: "jsonc", allowTrailingCommas: true } as const;

function schemaFor(ruleIds: readonly string[]) {
  const rule = z.string().refine((id) => ruleIds.includes(id), {
    error: ({ input }) => `there is no such rule; did you mean ${code(closest(shortened(String(input)), ruleIds))}?`,
  });
  const glob = z.string().refine(isUsableGlob, "the pattern is empty or has too many wildcards");
  const levels = [...SEVERITIES, "off"] as const;
  const level = z.preprocess(
    (given) => levels.find((one) => one.toLowerCase() === String(given).trim().toLowerCase()) ?? given,
    z.enum(levels),
  );
  return z.strictObject({
    $schema: z.string().optional(),
    ignore: z.array(glob).default([]),
    severities: z.record(rule, level).default({}),
    off: z.record(glob, z.array(rule)).default({}),
    thresholds: z.record(rule, z.int().positive()).default({}),
    instructions: z.record(glob, z.string()).default({}),
    roles: z.record(glob, z.enum(STATED_ROLES)).default({}),
    unsuppressible: z.array(rule).default([]),
  });
}

export type Config = z.infer<ReturnType<typeof schemaFor>>;

const DEFAULT_CONFIG: Config = {
  ignore: [],
  severities: {},
  off: {},
  thresholds: {},
  instructions: {},
  roles: {},
  unsuppressible: [],
};

type EntryPath = readonly PropertyKey[];

interface Fault {
  path: EntryPath;
  message: string;
}

function keyOf({ name }: MemberNode): string {
  return name.type === "String" ? name.value : name.name;
}

/** The line of the entry that a path leads to, or of the nearest one above it. */
function lineOf(node: ValueNode, [step, ...rest]: EntryPath): number {
  if (node.type === "Object") {
    const member = node.members.findLast((one) => keyOf(one) === step);
    if (member) return rest.length > 0 ? lineOf(member.value, rest) : member.loc.start.line;
  }
  const element = node.type === "Array" && typeof step === "number" ? node.elements[step] : undefined;
  return element ? lineOf(element.value, rest) : node.loc.start.line;
}

function faultsOf(issue: z.core.$ZodIssue, known: readonly string[]): Fault[] {
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => ({
      path: [...issue.path, key],
      message: `there is no such setting${issue.path.length > 0 ? "" : `; did you mean ${code(closest(shortened(key), known))}?`}`,
    }));
  }
  const { message } = (issue.code === "invalid_key" ? issue.issues[0] : undefined) ?? issue;
  return [{ path: issue.path, message }];
}

/** JSON lets the last of two equal keys win, without a word. */
function repeatedKeys(node: ValueNode, path: EntryPath): Fault[] {
  if (node.type !== "Object" || path.length > 1) return [];
  const seen = new Set<string>();
  return node.members.flatMap((member) => {
    const own = [...path, keyOf(member)];
    const isRepeat = seen.has(keyOf(member));
    seen.add(keyOf(member));
    return isRepeat
      ? [{ path: own, message: "it is given twice, and only this one counts" }]
      : repeatedKeys(member.value, own);
  });
}

/** `bad` holds paths as JSON. */
function without(value: unknown, bad: ReadonlySet<string>, path: EntryPath = []): unknown {
  if (typeof value !== "object" || value === null) return value;
  const entries: Array<[string | number, unknown]> = Array.isArray(value)
    ? [...value.entries()]
    : Object.entries(value);
  const kept = entries
    .filter(([key]) => !bad.has(JSON.stringify([...path, key])))
    .map(([key, inner]) => [key, without(inner, bad, [...path, key])] as const);
  return Array.isArray(value) ? kept.map(([, inner]) => inner) : Object.fromEntries(kept);
}

function gapsOf(file: string, faults: readonly Fault[], body: ValueNode): Gap[] {
  const texts = faults.slice(0, MAX_FAULTS_NAMED).map(({ path, message }) => {
    const place = code(`${file}:${lineOf(body, path)}`);
    return `One of the project's settings, because ${place} is not valid: at ${code(shortened(path.join(".")))}, ${asSentence(message)} The others were used.`;
  });
  const more = faults.length - texts.length;
  if (more > 0) texts.push(`${plural(more, "more setting")} in ${code(file)} that cannot be used.`);
  return texts.map((text) => gap("config-invalid", text, [file]));
}

function asSentence(message: string): string {
  return message.replace(/(?<![.?])$/, ".");
}

interface ConfigReading {
  config: Config;
  gaps: Gap[];
}

/** The file may have asked for more than the defaults do, so the review is incomplete. */
function unreadable(file: string, message: string, line?: number): ConfigReading {
  const where = line ? `${file}:${line}` : file;
  const text = `The project's settings, because ${code(where)} is not valid: ${asSentence(message)} ${file === CONFIG_PATH ? "Defaults" : "The settings of the folders above"} were used.`;
  return { config: DEFAULT_CONFIG, gaps: [unfinished("config-invalid", text, [file])] };
}

/** Keeps every valid entry, and names each of the others. */
export function readConfig(file: string, text: string, ruleIds: readonly string[]): ConfigReading {
  if (text.length > MAX_CHARACTERS) return unreadable(file, "it is too large");
  try {
    if (tokenize(text, SYNTAX).every(({ type }) => type.endsWith("Comment")))
      return { config: DEFAULT_CONFIG, gaps: [] };
    return validEntriesOf(file, parse(text, SYNTAX).body, ruleIds);
  } catch (error) {
    const { line = 1, message } = error as Error & { line?: number };
    return unreadable(file, message.replace(/ \(\d+:\d+\)$/, ""), line);
  }
}

function validEntriesOf(file: string, body: ValueNode, ruleIds: readonly string[]): ConfigReading {
  if (body.type !== "Object") return unreadable(file, "it must hold one object", body.loc.start.line);
  const schema = schemaFor(ruleIds);
  const settings = evaluate(body);
  const faults = (schema.safeParse(settings).error?.issues ?? []).flatMap((issue) =>
    faultsOf(issue, Object.keys(schema.shape)),
  );
  const rest = schema.safeParse(without(settings, new Set(faults.map(({ path }) => JSON.stringify(path)))));
  if (!rest.success) return unreadable(file, z.prettifyError(rest.error));
  return { config: rest.data, gaps: gapsOf(file, [...faults, ...repeatedKeys(body, [])], body) };
}
