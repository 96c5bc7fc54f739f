/** `#include` and `#define`, which `prepare` hides from the grammar. */

import * as build from "../../code/syntax/build.ts";
import type { Node, Span } from "../../code/syntax/nodes.ts";
import { maskedBy } from "../masking.ts";
import { TEXT } from "./prepare.ts";

const DIRECTIVE = /^[ \t]*#[ \t]*(?:include\b|define[ \t]+(\w+)(\([^)]*\))?)((?:\\\r?\n|.)*)/gm;
const CALLED = /(?<![\w#.>])(?!(?:if|for|while|switch|sizeof|return|defined)\b)[A-Za-z_]\w*(?=\s*\()/g;

/** What a macro's text calls, with arguments that cannot be counted. */
function callsIn(body: string, offset: number, parameters: readonly string[]): Node[] {
  const names = [...body.matchAll(CALLED)].filter(([name]) => !parameters.includes(name));
  return names.map(({ 0: name, index }) => {
    const span = { start: offset + index, end: offset + index + name.length };
    return build.call(span, build.name(span, name), [build.other(span, "placeholder", [])]);
  });
}

function constantOf(written: string, span: Span): Node | null {
  if (/^"(?:[^"\\]|\\.)*"$/.test(written)) return build.literal(span, "string", written.slice(1, -1));
  return /^\d\w*$/.test(written) ? build.literal(span, "number", written) : null;
}

export function directivesIn(text: string): Node[] {
  return [...maskedBy(TEXT, text).matchAll(DIRECTIVE)].flatMap(
    ({ 0: line, 1: name, 2: list, 3: body = "", index }): Node[] => {
      const span = { start: index + line.indexOf("#"), end: index + line.trimEnd().length };
      const from = Math.min(index + line.length - body.trimStart().length, span.end);
      const rest = { start: from, end: span.end };
      const written = text.slice(from, span.end);
      if (!name)
        return [build.importOf(span, written.slice(1, -1), { modifiers: written.startsWith('"') ? ["relative"] : [] })];
      const start = index + line.indexOf(name, line.indexOf("define") + "define".length);
      const id = build.name({ start, end: start + name.length }, name);
      const calls = callsIn(body.trim(), from, list?.match(/\w+/g) ?? []);
      const value = constantOf(written, rest) ?? build.other(rest, "macro", calls);
      return [build.assign(span, id, value, { declares: true, modifiers: ["const", "macro"] })];
    },
  );
}
