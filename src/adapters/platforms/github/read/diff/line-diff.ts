import { structuredPatch } from "diff";
import type { DiffLine, Hunk } from "../../../../../engine/ingest/diff/types.ts";

/** The search takes time with the square of this. */
const MAX_EDITS = 2000;
const KINDS: Record<string, DiffLine["kind"]> = { "+": "added", "-": "removed", " ": "context" };

function wholly(kind: "added" | "removed", texts: readonly string[]): Hunk[] {
  const [oldLines, newLines] = kind === "added" ? [0, texts.length] : [texts.length, 0];
  const lines = texts.map((text, at) => ({
    kind,
    text,
    oldLine: oldLines ? at + 1 : null,
    newLine: newLines ? at + 1 : null,
  }));
  return texts.length > 0
    ? [{ oldStart: Math.min(1, oldLines), oldLines, newStart: Math.min(1, newLines), newLines, section: "", lines }]
    : [];
}

/** Null if the two differ in too many lines to be compared. */
export function hunksBetween(before: readonly string[], after: readonly string[]): Hunk[] | null {
  if (before.length === 0) return wholly("added", after);
  if (after.length === 0) return wholly("removed", before);
  const [oldText, newText] = [`${before.join("\n")}\n`, `${after.join("\n")}\n`];
  const patch = structuredPatch("", "", oldText, newText, "", "", { context: 3, maxEditLength: MAX_EDITS });
  if (!patch) return null;
  return patch.hunks.map((hunk) => {
    let { oldStart: oldLine, newStart: newLine } = hunk;
    const lines = hunk.lines.map((line): DiffLine => {
      const kind = KINDS[line.charAt(0)] ?? "context";
      return {
        kind,
        text: line.slice(1),
        oldLine: kind === "added" ? null : oldLine++,
        newLine: kind === "removed" ? null : newLine++,
      };
    });
    return { ...hunk, section: "", lines };
  });
}
