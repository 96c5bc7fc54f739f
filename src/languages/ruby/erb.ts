import { type RegionReader, RegionWriter } from "../../code/syntax/regions.ts";

const TAG = /<%(?!%)(==|[=#-]?)([\s\S]*?)(?:-?%>|$)/g;

/** The Ruby of an ERB template. Its tags form a program as they stand. */
export const readErb: RegionReader = (text) => {
  const writer = new RegionWriter(text);
  for (const { 1: mark, 2: code = "", index } of text.matchAll(TAG)) {
    if (mark === "#") continue;
    // `render "a", title:` must not take the next tag for its value.
    const ended = /\w:\s*$/.test(code) ? `${code};` : code;
    writer.markup(index, mark === "==" && !/\bdo\b(\s*\|.*\|)?\s*$/.test(code) ? `raw(${code})` : ended);
  }
  return writer.finish();
};
