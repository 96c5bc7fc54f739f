import { linesBefore } from "./apply.ts";
import type { DiffLine, Hunk } from "./types.ts";

export interface LineEdit {
  kind: DiffLine["kind"];
  text: string;
  section: string;
  /** The commit that showed the line, and its number after that commit. */
  commit: string;
  line: number;
}

/** A walk through a file from its top. It holds no positions, so two walks can be merged step by step. */
export type DiffEdit = LineEdit | { kind: "skip"; count: number };

/** Null if the hunks overlap or are out of order. */
export function toEdits(hunks: readonly Hunk[], commit: string): DiffEdit[] | null {
  const edits: DiffEdit[] = [];
  let end = 0;
  for (const hunk of hunks) {
    const start = linesBefore(hunk, "old");
    if (start < end) return null;
    if (start > end) edits.push({ kind: "skip", count: start - end });
    for (const { kind, text, newLine } of hunk.lines) {
      edits.push({ kind, text, section: hunk.section, commit, line: newLine ?? 0 });
    }
    end = start + hunk.oldLines;
  }
  return edits;
}

export function toHunks(edits: readonly DiffEdit[]): Hunk[] {
  const hunks: Hunk[] = [];
  let open: Hunk | null = null;
  let [oldLine, newLine] = [0, 0];
  for (const edit of withoutUndone(edits)) {
    if (edit.kind === "skip") {
      oldLine += edit.count;
      newLine += edit.count;
      open = null;
      continue;
    }
    if (!open) {
      open = { oldStart: oldLine, oldLines: 0, newStart: newLine, newLines: 0, section: edit.section, lines: [] };
      hunks.push(open);
    }
    const { kind, text } = edit;
    if (kind !== "added" && open.oldLines++ === 0) open.oldStart++;
    if (kind !== "removed" && open.newLines++ === 0) open.newStart++;
    open.lines.push({
      kind,
      text,
      oldLine: kind === "added" ? null : ++oldLine,
      newLine: kind === "removed" ? null : ++newLine,
    });
  }
  return hunks.filter((hunk) => hunk.lines.some((line) => line.kind !== "context"));
}

/** Turns lines that one commit removes and another puts back into context. */
function* withoutUndone(edits: readonly DiffEdit[]): Generator<DiffEdit> {
  let removed: LineEdit[] = [];
  let added: LineEdit[] = [];
  for (const edit of edits) {
    if (edit.kind === "removed") removed.push(edit);
    else if (edit.kind === "added") added.push(edit);
    else {
      if (removed.length + added.length > 0) yield* trimBlock(removed, added);
      [removed, added] = [[], []];
      yield edit;
    }
  }
  yield* trimBlock(removed, added);
}

function trimBlock(removed: LineEdit[], added: LineEdit[]): LineEdit[] {
  const shortest = Math.min(removed.length, added.length);
  let head = 0;
  while (head < shortest && removed[head]?.text === added[head]?.text) head++;
  let tail = 0;
  while (head + tail < shortest && removed.at(-1 - tail)?.text === added.at(-1 - tail)?.text) tail++;
  const asContext = (edit: LineEdit): LineEdit => ({ ...edit, kind: "context" });
  return [
    added.slice(0, head).map(asContext),
    removed.slice(head, removed.length - tail),
    added.slice(head, added.length - tail),
    added.slice(added.length - tail).map(asContext),
  ].flat();
}
