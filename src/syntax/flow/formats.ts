import type { Node } from "../nodes.ts";
import { constant, HARMLESS, joined, type Value } from "./value.ts";

const PLACEHOLDER = /%%|\{\{|\}\}|%(?:\((\w+)\)|(\d+)\$)?[-+#0-9.]{0,8}([a-zA-Z])|\{(\w*)(?:[.:!,[][^{}]{0,30})?\}/g;
const NUMERIC_VERBS = "dfiugeto";

export interface FormatArguments {
  positional: readonly Node[];
  named(name: string): Value | null;
  trace(node: Node): Value;
}

/** Fills a format string in the `%s` or the `{}` style. A value that is printed as a number is harmless. */
export function formatted(format: Value, style: "%" | "{" | null, args: FormatArguments): Value {
  if (format.taints.length > 0 || !/[%{]/.test(format.text))
    return joined([format, ...args.positional.map(args.trace)]);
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

function isSpread(node: Node): boolean {
  return node.kind === "unary" && node.operator === "...";
}
