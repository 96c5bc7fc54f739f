import { UNDECODED, withoutBom } from "../../../shared/text.ts";
import type { DiffLine, Hunk, Side } from "./types.ts";

/** Whether every line that the hunks show of one side stands in `lines` at exactly its place. */
export function matchesSide(lines: readonly string[], hunks: readonly Hunk[], side: Side): boolean {
  let end = 0;
  for (const hunk of hunks) {
    const start = linesBefore(hunk, side);
    const expected = linesOf(hunk, side);
    if (start < end || start + expected.length > lines.length) return false;
    if (!expected.every(({ text }, index) => sameText(text, lines[start + index] ?? ""))) return false;
    end = start + expected.length;
  }
  return true;
}

/** Goes by position alone: check `matchesSide(oldLines, hunks, "old")` first. */
export function applyHunks(oldLines: readonly string[], hunks: readonly Hunk[]): string[] {
  return rewrite(oldLines, hunks, "old", "new");
}

/** Goes by position alone: check `matchesSide(newLines, hunks, "new")` first. */
export function revertHunks(newLines: readonly string[], hunks: readonly Hunk[]): string[] {
  return rewrite(newLines, hunks, "new", "old");
}

export function linesBefore(hunk: Hunk, side: Side): number {
  const [start, count] = side === "old" ? [hunk.oldStart, hunk.oldLines] : [hunk.newStart, hunk.newLines];
  return count === 0 ? start : Math.max(0, start - 1);
}

/** A BOM is dropped from line 1 only, and a line can move to or from there. One side may have been saved as Latin-1. */
export function sameText(left: string, right: string): boolean {
  if (left === right || withoutBom(left) === withoutBom(right)) return true;
  const outline = (text: string): string => withoutBom(text).replace(/\P{ASCII}+/gu, UNDECODED);
  return (left.includes(UNDECODED) || right.includes(UNDECODED)) && outline(left) === outline(right);
}

function linesOf(hunk: Hunk, side: Side): DiffLine[] {
  const absent = side === "old" ? "added" : "removed";
  return hunk.lines.filter((line) => line.kind !== absent);
}

function rewrite(lines: readonly string[], hunks: readonly Hunk[], from: Side, to: Side): string[] {
  const parts: (readonly string[])[] = [];
  let end = 0;
  for (const hunk of hunks) {
    const start = linesBefore(hunk, from);
    parts.push(
      lines.slice(end, start),
      linesOf(hunk, to).map((line) => line.text),
    );
    end = Math.max(end, start + (from === "old" ? hunk.oldLines : hunk.newLines));
  }
  parts.push(lines.slice(end));
  return parts.flat();
}
