import * as build from "../syntax/build.ts";
import type { Node } from "../syntax/nodes.ts";
import { isSpread, simpleName } from "../syntax/shapes.ts";
import type { Source } from "../syntax/source.ts";
import { constant, HARMLESS, joined, type Tracing, type Value } from "./value.ts";

const PLACEHOLDER = /%%|\{\{|\}\}|%(?:\((\w+)\)|(\d+)\$)?[-+#0-9.]{0,8}([a-zA-Z])|\{(\w*)(?:[.:!,[][^{}]{0,30})?\}/g;
const NUMERIC_VERBS = "dfiugeto";

interface FormatArguments {
  positional: readonly Node[];
  keywords: readonly Node[];
  named(name: string): Value | null;
  trace(node: Node): Value;
}

type PlaceholderStyle = "%" | "{" | null;

/** Fills a format string, the first of `operands`, in the `%s` or the `{}` style. */
export function valueOfFormat(
  { source, trace }: Tracing,
  operands: readonly Node[],
  place: Node,
  style: PlaceholderStyle,
): Value {
  const [format, ...args] = operands;
  const keywords = args.filter(({ kind }) => kind === "pair" || kind === "assign");
  const positional = args.filter(({ kind }) => kind !== "pair" && kind !== "assign");
  const named = (name: string): Value | null => {
    const given = keywords.find((one) => keywordOf(one) === name) ?? capturedBy(source, place, name);
    const spread = positional.find(isSpread) ?? (style === "%" ? positional[0] : undefined);
    return given || spread ? trace(given ?? spread) : null;
  };
  return formatted(trace(format), style, { positional, keywords, named, trace });
}

function keywordOf(node: Node): string | null {
  return node.kind === "pair" ? node.key : node.kind === "assign" ? simpleName(node.target) : null;
}

/** Rust's `{name}` takes the variable of that name from the scope of the call. */
function capturedBy(source: Source, place: Node, name: string): Node | null {
  const captured = build.name(place, name);
  captured.parent = place;
  return source.variables.of(captured) ? captured : null;
}

/** The variables that a macro's format string prints in full. */
export function capturesOf(source: Source, literal: Node): Node[] {
  if (literal.kind !== "literal" || literal.parent?.kind !== "call" || !simpleName(literal.parent)?.endsWith("!"))
    return [];
  const marks = [...literal.value.matchAll(/(?<!\{)\{(\w+)(:[^{}.]*)?\}/g)];
  return marks.flatMap(([, name = ""]) => capturedBy(source, literal, name) ?? []);
}

/** A value that is printed as a number is harmless. */
function formatted(format: Value, style: PlaceholderStyle, args: FormatArguments): Value {
  if (format.taints.length > 0 || !/[%{]/.test(format.text)) {
    return joined([format, ...args.positional.map(args.trace), ...args.keywords.map(args.trace)]);
  }
  // Only one style is the formatter's; marks of the other are text, such as the bound parameters of a query.
  const ownStyle = style ?? (/\{\w*(:[^{}]*)?\}/.test(format.text) ? "{" : "%");
  const parts: Value[] = [];
  let next = 0;
  let copied = 0;
  for (const match of format.text.matchAll(PLACEHOLDER)) {
    const [mark, percentName, position, verb, braceName] = match;
    if (mark[0] !== ownStyle || (verb === undefined && braceName === undefined)) continue;
    const key = percentName ?? braceName ?? "";
    const index = position ? Number(position) - 1 : /^\d+$/.test(key) ? Number(key) : key === "" ? next++ : null;
    const argument = index === null ? undefined : (args.positional[index] ?? args.positional.find(isSpread));
    const value = argument ? args.trace(argument) : args.named(key);
    parts.push(constant(format.text.slice(copied, match.index)));
    parts.push(verb && NUMERIC_VERBS.includes(verb) ? HARMLESS : (value ?? HARMLESS));
    copied = match.index + mark.length;
  }
  return joined([...parts, constant(format.text.slice(copied))]);
}
