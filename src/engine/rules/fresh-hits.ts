import type { ChangedFile } from "../ingest/changed-file.ts";
import type { Side } from "../ingest/diff/types.ts";
import type { LineHit } from "./rule.ts";

const MAX_LINES_MARKED = 12;

/** A fault in text that has no syntax tree, on either side of the change. */
export interface TextHit extends LineHit {
  endLine: number;
  /** The same for the same fault, wherever it stands and however it is laid out. */
  identity: string;
}

/** Keeps the hits that the old side did not have, and places each on lines that the diff shows. */
export function freshHits(file: ChangedFile, hitsOn: (side: Side) => readonly TextHit[]): LineHit[] {
  // Lines removed from the end of a statement touch the line after it.
  const touched = ({ line, endLine }: TextHit): number | null => file.firstTouched(line, endLine + 1);
  const after = hitsOn("new");
  if (!after.some((hit) => touched(hit) !== null)) return [];
  const before = new Map<string, number>();
  for (const { identity } of hitsOn("old")) before.set(identity, (before.get(identity) ?? 0) + 1);

  // Of several that look alike, the ones on unchanged lines are those that were there before.
  const isChanged = ({ line, endLine }: TextHit): number => Number(file.firstTouched(line, endLine) !== null);
  return after
    .toSorted((a, b) => isChanged(a) - isChanged(b))
    .flatMap((hit) => {
      const left = before.get(hit.identity) ?? 0;
      before.set(hit.identity, left - 1);
      const first = left > 0 ? null : touched(hit);
      return first === null ? [] : [placed(hit, Math.min(first, hit.endLine), file)];
    })
    .filter(({ line }) => file.isInHunk(line));
}

function placed({ identity: _identity, ...hit }: TextHit, firstTouched: number, file: ChangedFile): LineHit {
  const line = file.isInHunk(hit.line) ? hit.line : firstTouched;
  let endLine = line;
  while (endLine < Math.min(hit.endLine, line + MAX_LINES_MARKED) && file.isInHunk(endLine + 1)) endLine++;
  return { ...hit, line, endLine };
}
