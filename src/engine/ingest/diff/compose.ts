import { sameText } from "./apply.ts";
import { type DiffEdit, toEdits, toHunks } from "./edits.ts";
import { blobsAgree, type FilePatch } from "./patch.ts";
import type { Hunk, TransientLine } from "./types.ts";

export interface CommitPatch {
  change: FilePatch;
  commit: string;
}

/** Consecutive steps that follow from one another. */
interface PatchRun {
  first: FilePatch;
  last: FilePatch;
  edits: DiffEdit[] | null;
  transient: TransientLine[];
}

export interface Composed {
  hunks: Hunk[];
  transient: TransientLine[];
  /** False if some steps did not follow from the one before. Their hunks are then all kept, side by side. */
  isWhole: boolean;
}

/** The net effect of one file's steps, oldest first. */
export function compose(steps: readonly CommitPatch[]): Composed {
  const runs = joinAll(steps.filter(({ change }) => changesContent(change)));
  const hunks = runs.flatMap((run) => (run.edits && run.first !== run.last ? toHunks(run.edits) : run.first.hunks));
  const surviving = new Set(hunks.flatMap((hunk) => hunk.lines.filter(isAdded).map((line) => line.text)));
  const transient = runs.flatMap((run) => run.transient).filter((line) => !surviving.has(line.text));
  const isWhole = runs.length <= 1 || hunks.length === 0;
  return { hunks: isWhole ? hunks : sideBySide(hunks), transient, isWhole };
}

export function changesContent(change: FilePatch): boolean {
  return change.binary || change.hunks.length > 0 || change.newBlob !== null;
}

function isAdded(line: { kind: string }): boolean {
  return line.kind === "added";
}

function sideBySide(hunks: Hunk[]): Hunk[] {
  const distinct = new Map(hunks.map((hunk) => [JSON.stringify(hunk.lines), hunk]));
  return Array.from(distinct.values()).sort((left, right) => left.newStart - right.newStart);
}

/** Joins by halves: one step at a time would walk the growing result again for each commit. */
function joinAll(steps: readonly CommitPatch[]): PatchRun[] {
  if (steps.length <= 1) {
    return steps.map(({ change, commit }) => ({
      first: change,
      last: change,
      edits: toEdits(change.hunks, commit),
      transient: [],
    }));
  }
  const earlier = joinAll(steps.slice(0, steps.length >> 1));
  const later = joinAll(steps.slice(steps.length >> 1));
  const [left, right] = [earlier.at(-1), later[0]];
  const joined = left && right && join(left, right);
  return joined ? earlier.slice(0, -1).concat(joined, later.slice(1)) : earlier.concat(later);
}

function join(earlier: PatchRun, later: PatchRun): PatchRun | null {
  const [before, after] = [earlier.last, later.first];
  if (!earlier.edits || !later.edits || before.binary !== after.binary) return null;
  if ((before.status === "deleted") !== (after.status === "added")) return null;
  if (!blobsAgree(before.newBlob, after.oldBlob)) return null;
  const merged = merge(earlier.edits, later.edits);
  if (!merged) return null;
  const transient = earlier.transient.concat(merged.transient, later.transient);
  return { first: earlier.first, last: later.last, edits: merged.edits, transient };
}

/** Walks both edits along the version between them. Null if they disagree about one of its lines. */
function merge(earlier: DiffEdit[], later: DiffEdit[]): { edits: DiffEdit[]; transient: TransientLine[] } | null {
  const edits: DiffEdit[] = [];
  const transient: TransientLine[] = [];
  const [first, second] = [new Cursor(earlier), new Cursor(later)];
  while (!first.isDone || !second.isDone) {
    const [made, used] = [first.peek(), second.peek()];
    if (made.kind === "removed" || used.kind === "added") {
      edits.push(made.kind === "removed" ? made : used);
      (made.kind === "removed" ? first : second).advance(1);
      continue;
    }
    const count = made.kind === "skip" && used.kind === "skip" ? Math.min(made.count, used.count) : 1;
    if (made.kind === "skip") edits.push(used.kind === "skip" ? { kind: "skip", count } : used);
    else if (used.kind !== "skip" && !sameText(made.text, used.text)) return null;
    else if (used.kind !== "removed") edits.push(made);
    else if (made.kind === "context") edits.push(used);
    else transient.push({ text: made.text, line: made.line, commit: made.commit });
    first.advance(count);
    second.advance(count);
  }
  return { edits, transient };
}

class Cursor {
  readonly #edits: DiffEdit[];
  #index = 0;
  #skipped = 0;

  constructor(edits: DiffEdit[]) {
    this.#edits = edits;
  }

  get isDone(): boolean {
    return this.#index >= this.#edits.length;
  }

  /** After its last edit, a patch leaves the rest of the file alone. */
  peek(): DiffEdit {
    const edit = this.#edits[this.#index] ?? { kind: "skip", count: Number.POSITIVE_INFINITY };
    return edit.kind === "skip" ? { kind: "skip", count: edit.count - this.#skipped } : edit;
  }

  advance(count: number): void {
    const edit = this.peek();
    if (edit.kind === "skip" && count < edit.count) {
      this.#skipped += count;
    } else {
      this.#index++;
      this.#skipped = 0;
    }
  }
}
