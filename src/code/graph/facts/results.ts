import { resultsOf } from "../../flow/local-calls.ts";
import type { Func, Node } from "../../syntax/nodes.ts";
import { statementsOf, unwrapped } from "../../syntax/shapes.ts";
import type { Source } from "../../syntax/source.ts";
import type { Definition } from "./facts.ts";

function keyOf(item: Node): string | null {
  return item.kind === "pair" ? item.key : item.kind === "function" ? (item.id?.name ?? null) : null;
}

/** A literal's keys, or the number of its values. Null if it is no literal, or has parts that are computed. */
function shapeOf(node: Node, source: Source): string[] | number | null {
  if (node.kind !== "collection" || node.items.length === 0) return null;
  const keys = node.items.map(keyOf);
  if (keys.every((key) => key !== null)) return keys;
  const isPlain = (item: Node): boolean => item.kind !== "pair" && !(item.kind === "unary" && item.operator === "...");
  return source.text[node.start] !== "{" && node.items.every(isPlain) ? node.items.length : null;
}

/** It does work and ends with no result. One that only throws or passes stands for what will take its place. */
function givesNothing(func: Func, source: Source): boolean {
  const { body, returns } = func;
  const last = statementsOf(body).at(-1);
  const isInert = last?.kind === "other" || last?.kind === "literal" || (last?.kind === "jump" && last.how === "throw");
  if (!body || !last || isInert || source.language.traits.typedSignatures || source.language.scoping.implicitReturn)
    return false;
  return (
    (!returns || /^(void|None)$/.test(returns.name)) &&
    !/\b(yield|return\s+(null|None))\b/.test(source.textOf(body)) &&
    !func.modifiers.includes("*")
  );
}

export function resultShapeOf(func: Func, source: Source): Definition["gives"] {
  const { returns } = func;
  if (source.language.declarations.spreadsResults)
    return returns?.name === "()" ? returns.args.length : returns ? 1 : 0;
  const results = resultsOf(source, func)
    .map(unwrapped)
    .filter((result) => result.kind !== "literal" || result.type !== "null");
  const [first] = results;
  if (!first && givesNothing(func, source)) return "nothing";
  if (!first || (first.kind !== "call" && first.kind !== "collection")) return undefined;
  if (first.kind === "call") return results.length === 1 && !returns && first.form === "call" ? "forwarded" : undefined;
  if (/\byield\b/.test(source.textOf(func)) && !source.language.scoping.implicitReturn) return undefined;
  const shapes = results.map((result) => shapeOf(result, source));
  if (shapes.every((shape) => Array.isArray(shape))) return [...new Set(shapes.flat())];
  const [size] = shapes;
  return typeof size === "number" && shapes.every((shape) => shape === size) ? size : undefined;
}
