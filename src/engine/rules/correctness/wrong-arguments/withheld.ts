/** A parameter that its function never reads, while a call there leaves the one of the same name to its default. */
import type { CodeSymbol } from "../../../../code/graph/file.ts";
import { bare } from "../../../../code/graph/resolve/arity.ts";
import type { Call } from "../../../../code/syntax/nodes.ts";
import { declaredName, enclosing, positionalArguments, simpleName } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { hasText } from "../../../../code/syntax/usage.ts";
import { code, identifiersIn } from "../../../../shared/wording.ts";
import { signatureOf } from "../../signatures.ts";
import type { Misfit } from "./order.ts";

const unmarked = (name: string): string => name.replace(/^\$/, "");

export function withheldFrom(call: Call, target: CodeSymbol, source: Source): Misfit | null {
  const func = enclosing(call, "function");
  const { readsAllParameters } = source.language.style;
  // An override may hold an option back from its base on purpose.
  if (!func?.body || declaredName(func) === target.name) return null;
  if (call.args.some((one) => /^(\*|\.\.\.)/.test(source.textOf(one)))) return null;
  if (readsAllParameters && hasText(source, func, readsAllParameters)) return null;
  const own = func.parameters
    .filter(({ modifiers, decorators }) => !modifiers.includes("field") && decorators.length === 0)
    .map(({ target: name }) => unmarked(simpleName(name) ?? "_"));
  const omitted = (target.definition.parameters ?? [])
    .slice(positionalArguments(call).length)
    .filter((one) => one.endsWith("?"))
    .map((one) => unmarked(bare(one)))
    .filter((name) => !name.startsWith("_") && own.includes(name));
  if (omitted.length === 0) return null;
  const read = new Set(identifiersIn(source.textOf(func.body)).map(unmarked));
  const name = omitted.find((one) => !read.has(one));
  if (name === undefined) return null;
  return {
    title: `${code(name)} is not handed on to ${code(target.name)}`,
    detail: `This function takes ${code(name)} and never reads it. ${signatureOf(target)} takes one too, and gets its default whatever the caller asked for.`,
    fix: `Pass ${code(name)} on, or remove the parameter.`,
    severity: "Medium",
    confidence: 80,
  };
}
