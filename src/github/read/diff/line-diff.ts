import { type Edit, type LineEdit, toHunks } from "../../../ingest/diff/edits.ts";
import type { Hunk } from "../../../ingest/diff/types.ts";

const CONTEXT_LINES = 3;

/**
 * The hunk for a change in one place. Null if lines within it may have stayed, since to call those new would blame
 * the author for them.
 */
export function hunksBetween(before: readonly string[], after: readonly string[]): Hunk[] | null {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const removed = before.slice(head, before.length - tail);
  const added = after.slice(head, after.length - tail);
  const gone = new Set(removed);
  if (added.some((text) => text.trim() !== "" && gone.has(text))) return null;

  const start = Math.max(0, head - CONTEXT_LINES);
  const edits: Edit[] = [
    { kind: "skip", count: start },
    ...editsOf("context", before.slice(start, head)),
    ...editsOf("removed", removed),
    ...editsOf("added", added),
    ...editsOf("context", after.slice(after.length - tail).slice(0, CONTEXT_LINES)),
  ];
  return toHunks(edits);
}

function editsOf(kind: LineEdit["kind"], lines: readonly string[]): LineEdit[] {
  return lines.map((text) => ({ kind, text, section: "", commit: "", line: 0 }));
}
