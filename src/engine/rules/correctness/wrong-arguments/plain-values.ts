/** Finds a call of a constant, a field or a property that holds a plain value, and a wait for such a value. */

import type { CodeGraph } from "../../../../code/graph/code-graph.ts";
import { Flag } from "../../../../code/graph/facts/facts.ts";
import type { CodeSymbol } from "../../../../code/graph/file.ts";
import { isSure } from "../../../../code/graph/resolve/sureness.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { isAwaitedDirectly } from "../../../../code/syntax/usage.ts";
import { code } from "../../../../shared/wording.ts";
import { type CallSite, overridesOf } from "../../graph-calls.ts";
import type { Misfit } from "./order.ts";

const PLAIN_VALUE = /^(string|str|int|float|bool|number|boolean|list|dict|\[\])$/;

/** Ask it under `settle`. */
export function calledValue(
  { call, reference }: CallSite,
  { resolver }: CodeGraph,
): { misfit: Misfit; target: CodeSymbol } | null {
  const { file, term } = reference;
  const system = resolver.systemOf(file);
  if (!system.isDynamic || system.callsWithoutBrackets || system.callsSkipFields || call.form !== "call") return null;
  const meaning = resolver.meaning(file, term, "call");
  const [target, other] = meaning.is === "named" ? meaning.symbols : [];
  // Other code may put a function in a field or a variable, but not in a constant or a getter.
  const isFixed =
    target?.has(Flag.Accessor) || (target?.kind === "variable" && !target.parent && /^[A-Z_\d]+$/.test(target.name));
  if (!target || other || !isFixed || !isSure(resolver, file, term)) return null;
  const value = resolver.valueOf(meaning);
  if (value.is !== "foreign" || !PLAIN_VALUE.test(value.name)) return null;
  const title = `${code(target.name)} is called, but is a ${target.isCallable ? "property" : "constant"}`;
  const edits = call.args.length === 0 ? [{ span: { start: call.callee.end, end: call.end }, text: "" }] : undefined;
  return {
    target,
    misfit: { title, detail: "It gives a plain value, which cannot be called, so this throws.", edits },
  };
}

/** Where only a future can be awaited, a function that is not async and gives a plain value. */
export function awaitedValue(
  { call, reference }: CallSite,
  target: CodeSymbol,
  source: Source,
  graph: CodeGraph,
): Misfit | null {
  const { resolver } = graph;
  if (
    !isAwaitedDirectly(call) ||
    source.language.library.futures?.starts !== "lazy" ||
    source.language.traits.typedSignatures
  )
    return null;
  if (target.has(Flag.Async | Flag.Decorated) || !isSure(resolver, target.file, target.definition.type)) return null;
  const value = resolver.typeOf(target, undefined);
  if (value.is !== "foreign" || !PLAIN_VALUE.test(value.name) || overridesOf(target, reference, graph)?.length !== 0)
    return null;
  return {
    title: `${code(target.name)} is awaited, but is not async`,
    detail: "It gives a plain value, which cannot be awaited, so this throws once the function has run.",
    edits: [{ span: { start: call.parent?.start ?? call.start, end: call.start }, text: "" }],
  };
}
