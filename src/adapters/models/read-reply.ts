import type * as z from "zod";
import { ModelFailure } from "./failure.ts";

type Holder = Record<PropertyKey, unknown>;

const folded = (value: unknown): string =>
  String(value)
    .replace(/[\s_-]/g, "")
    .toLowerCase();

function valueAt(root: unknown, path: readonly PropertyKey[]): unknown {
  return path.reduce((value, key) => (value as Holder | undefined)?.[key], root);
}

/** No provider promises an enum's letter case, so "Edge Cases" is taken for "Edge cases". */
function respell(root: unknown, issues: readonly z.core.$ZodIssue[], base: readonly PropertyKey[] = []): void {
  for (const issue of issues) {
    const path = [...base, ...issue.path];
    const key = path.at(-1);
    if (issue.code === "invalid_union") respell(root, issue.errors.flat(), path);
    if (issue.code !== "invalid_value" || key === undefined) continue;
    const holder = valueAt(root, path.slice(0, -1)) as Holder;
    holder[key] = issue.values.find((value) => folded(value) === folded(holder[key])) ?? holder[key];
  }
}

/** Takes each faulty item out of the innermost list that holds it, and names that list. */
function discard(root: unknown, issues: readonly z.core.$ZodIssue[]): string[] {
  const faulty = new Map<unknown[], { name: string; places: Set<unknown> }>();
  for (const { path } of issues) {
    const depth = path.findLastIndex((key) => typeof key === "number");
    if (depth < 0) continue;
    const list = valueAt(root, path.slice(0, depth)) as unknown[];
    const name = path.slice(0, depth).filter((key) => typeof key === "string");
    faulty.set(list, { name: name.join("."), places: (faulty.get(list)?.places ?? new Set()).add(path[depth]) });
  }
  return [...faulty].flatMap(([list, { name, places }]) => {
    list.splice(0, list.length, ...list.filter((_, at) => !places.has(at)));
    return [...places].map(() => name);
  });
}

function jsonIn(text: string): unknown {
  try {
    // A model whose server does not enforce the schema may fence its answer, or think aloud before it.
    return JSON.parse(
      text
        .replace(/^\s*<think>.*?<\/think>/s, "")
        .trim()
        .replace(/^```(?:json)?(.*)```$/s, "$1"),
    );
  } catch {
    throw new ModelFailure("The model's reply was not JSON");
  }
}

/** Keeps all of a reply that fits its schema, so that one bad claim does not lose the others. */
export function readReply<Reply>(text: string, schema: z.ZodType<Reply>): { reply: Reply; discarded?: string[] } {
  const value = jsonIn(text);
  const issues = (): z.core.$ZodIssue[] => schema.safeParse(value).error?.issues ?? [];
  respell(value, issues());
  const discarded = discard(value, issues());
  const parsed = schema.safeParse(value);
  // Where every field has a default, an object of other fields would pass for a reply that found nothing.
  const fields = Object.keys(value ?? {});
  if (!parsed.success || (fields.length > 0 && !fields.some((field) => field in Object(parsed.data))))
    throw new ModelFailure("The model's reply did not fit its schema");
  return { reply: parsed.data, ...(discarded.length > 0 && { discarded }) };
}
