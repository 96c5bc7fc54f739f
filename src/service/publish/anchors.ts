/** Where GitHub takes a comment: on lines that one hunk of the diff shows. */

import type { Payload } from "../../contract/answers.ts";
import type { Finding, Patches } from "../../contract/report.ts";

type CommentAnchor = Omit<Payload["comments"][number], "body">;

export interface Placed {
  anchor: CommentAnchor;
  /** The anchor is exactly the lines that the finding's replacement is for. */
  takesSuggestion: boolean;
}

const HUNK_HEADER = /^@@ -(\d+),(\d+) \+(\d+),(\d+) @@$/gm;

export function place({ file, line, end_line: end, side, replacement }: Finding, patches: Patches): Placed | null {
  const patch = patches.find(({ path }) => path === file)?.patch ?? "";
  const hunks = Array.from(patch.matchAll(HUNK_HEADER), (header) => {
    const [start = 0, count = 0] = header.slice(side === "old" ? 1 : 3).map(Number);
    return { first: start, last: start + count - 1 };
  });
  const anchorAt = (from: number, to: number): CommentAnchor | null => {
    if (!hunks.some(({ first, last }) => first <= from && to <= last)) return null;
    const which = side === "old" ? "LEFT" : "RIGHT";
    return { path: file, line: to, side: which, ...(from < to && { start_line: from, start_side: which }) };
  };
  const suggested = replacement && side === "new" ? anchorAt(replacement.line, replacement.end_line) : null;
  const anchor = suggested ?? anchorAt(line, end) ?? anchorAt(line, line);
  return anchor && { anchor, takesSuggestion: suggested !== null };
}
