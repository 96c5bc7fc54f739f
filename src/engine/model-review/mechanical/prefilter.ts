import type { Budget } from "../../../shared/budget.ts";
import type { ChangedFile } from "../../ingest/changed-file.ts";
import type { Side } from "../../ingest/diff/types.ts";

export const WORD = /[\p{L}\p{N}_]+/gu;
/** Words, what formatters add and drop, and the marks that a reflowed comment repeats. */
const ALL_BUT_OPERATORS = /[\p{L}\p{N}_\s,;()'"\\|*/#!]+/gu;
/** A regular expression goes through text about this much faster than the parser. */
export const CHARACTERS_PER_UNIT = 10;

export function hunkText(file: ChangedFile, side: Side): string {
  return file
    .hunkExcerpts(side)
    .map(({ lines }) => lines.join("\n"))
    .join("\n");
}

/** How alike the two sides look as text; null if no formatter or rename could have made one from the other. */
export function resemblanceOf(file: ChangedFile, budget: Budget): "same words" | "other words" | null {
  const [before, after] = [hunkText(file, "old"), hunkText(file, "new")];
  budget.charge((before.length + after.length) / CHARACTERS_PER_UNIT);
  if (before.replace(ALL_BUT_OPERATORS, "") !== after.replace(ALL_BUT_OPERATORS, "")) return null;
  const [oldWords, newWords] = [before.match(WORD) ?? [], after.match(WORD) ?? []];
  if (oldWords.length !== newWords.length) return null;
  const replaced = new Map<string, string>();
  for (const [at, word] of oldWords.entries()) {
    const successor = newWords[at] ?? "";
    if (word === successor) continue;
    if (/^\d/.test(word) || (replaced.get(word) ?? successor) !== successor) return null;
    replaced.set(word, successor);
  }
  return replaced.size === 0 ? "same words" : "other words";
}
