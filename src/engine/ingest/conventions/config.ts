import { evaluate, parse, type ValueNode } from "@humanwhocodes/momoa";
import { closest } from "fastest-levenshtein";
import * as z from "zod";
import { SEVERITIES } from "../../../contract/vocabulary.ts";
import { isUsableGlob } from "../../../shared/globs.ts";
import { code, shortened } from "../../../shared/wording.ts";

export const CONFIG_PATH = ".deep-review.json";
const MAX_CHARACTERS = 100_000;

function schemaFor(ruleIds: readonly string[]) {
  const rule = z.string().refine((id) => ruleIds.includes(id), {
    error: ({ input }) => `there is no such rule; did you mean ${code(closest(shortened(String(input)), ruleIds))}?`,
  });
  const glob = z.string().refine(isUsableGlob, "the pattern is empty or has too many wildcards");
  return z.strictObject({
    $schema: z.string().optional(),
    ignore: z.array(glob).default([]),
    severities: z.record(rule, z.enum([...SEVERITIES, "off"])).default({}),
    thresholds: z.record(rule, z.int().positive()).default({}),
    instructions: z.record(glob, z.string()).default({}),
    unsuppressible: z.array(rule).default([]),
  });
}

export type Config = z.infer<ReturnType<typeof schemaFor>>;

export const DEFAULT_CONFIG: Config = {
  ignore: [],
  severities: {},
  thresholds: {},
  instructions: {},
  unsuppressible: [],
};

/** The line of the entry that a path leads to, or of the nearest one above it. */
function lineOf(node: ValueNode, [step, ...rest]: readonly PropertyKey[]): number {
  if (node.type === "Object") {
    const member = node.members.find(({ name }) => (name.type === "String" ? name.value : name.name) === step);
    if (member) return rest.length > 0 ? lineOf(member.value, rest) : member.loc.start.line;
  }
  const element = node.type === "Array" && typeof step === "number" ? node.elements[step] : undefined;
  return element ? lineOf(element.value, rest) : node.loc.start.line;
}

function describe(issue: z.core.$ZodIssue, known: readonly string[]): { path: PropertyKey[]; message: string } {
  if (issue.code === "unrecognized_keys") {
    const [key = ""] = issue.keys;
    return { path: [key], message: `there is no such setting; did you mean ${code(closest(shortened(key), known))}?` };
  }
  return {
    path: issue.path,
    message: (issue.code === "invalid_key" ? issue.issues[0] : undefined)?.message ?? issue.message,
  };
}

/** A config with any fault is set aside whole, so that half of it never passes for all of it. */
export function readConfig(text: string | null, ruleIds: readonly string[]): { config: Config; fault: string | null } {
  const failure = (where: string, message: string): { config: Config; fault: string } => ({
    config: DEFAULT_CONFIG,
    fault: `The project's settings, because ${code(where)} is not valid: ${message.replace(/(?<![.?])$/, ".")} Defaults were used.`,
  });
  if (text === null) return { config: DEFAULT_CONFIG, fault: null };
  if (text.length > MAX_CHARACTERS) return failure(CONFIG_PATH, "it is too large");
  let body: ValueNode;
  try {
    ({ body } = parse(text, { mode: "jsonc", allowTrailingCommas: true }));
  } catch (error) {
    const { line = 1, message } = error as Error & { line?: number };
    return failure(`${CONFIG_PATH}:${line}`, message.replace(/ \(\d+:\d+\)$/, ""));
  }
  const schema = schemaFor(ruleIds);
  const parsed = schema.safeParse(evaluate(body));
  const [issue] = parsed.error?.issues ?? [];
  if (parsed.success || !issue) return { config: parsed.data ?? DEFAULT_CONFIG, fault: null };
  const { path, message } = describe(issue, Object.keys(schema.shape));
  return failure(
    `${CONFIG_PATH}:${lineOf(body, path)}`,
    path.length > 0 ? `at ${code(shortened(path.join(".")))}, ${message}` : message,
  );
}
