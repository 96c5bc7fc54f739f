import { blank } from "../masking.ts";

const TYPE_PARAMETERS = /^[ \t]*(?:(?:async )?def|class|type) +\w+\[/gm;
const MAX_LENGTH = 2000;

/** The grammar predates the defaults of type parameters, as in `class Box[T = int]`, so they are blanked. */
function withoutDefaults(text: string): string {
  let result = "";
  for (const { 0: head, index } of text.matchAll(TYPE_PARAMETERS)) {
    const from = index + head.length;
    let depth = 0;
    let start: number | null = null;
    for (const { 0: mark, index: offset } of text
      .slice(from, from + MAX_LENGTH)
      .matchAll(/#.*|"[^"\n]*"|'[^'\n]*'|[[\](){},=]/g)) {
      if ("[({".includes(mark)) depth++;
      else if ("])}".includes(mark)) depth--;
      if (mark === "=" && depth === 0) start ??= from + offset;
      if (start !== null && start >= result.length && (depth < 0 || (depth === 0 && mark === ","))) {
        result += text.slice(result.length, start) + blank(text.slice(start, from + offset));
        start = null;
      }
      if (depth < 0) break;
    }
  }
  return result + text.slice(result.length);
}

/** A statement keeps its column, so the keyword of a lazy import makes way for the one after it. */
const LAZY_IMPORT = /^lazy (import|from)\b/gm;

export const prepare = (text: string): string =>
  withoutDefaults(text).replace(LAZY_IMPORT, (found, keyword: string) => keyword.padEnd(found.length));
