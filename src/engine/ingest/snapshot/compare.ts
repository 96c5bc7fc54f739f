import { splitLines } from "../../../shared/text.ts";
import { matchesSide } from "../diff/apply.ts";
import type { FileDiff, Hunk, Side } from "../diff/types.ts";
import type { Snapshot } from "./snapshot.ts";

/** How an upload stands to one side of one file's change. */
export type Fit = "matches" | "differs" | "unknown";

export interface UploadComparison extends Record<Side, Fit> {
  file: FileDiff;
  /** The side that this file speaks for, if any. */
  favours: Side | null;
  /** False when it fits both sides and `favours` is only the better guess. */
  isCertain: boolean;
}

export async function compare(snapshot: Snapshot, file: FileDiff): Promise<UploadComparison> {
  const newLines = await linesOf(snapshot, file, file.path);
  const oldLines = file.oldPath ? await linesOf(snapshot, file, file.oldPath) : newLines;
  const fits = { new: fitOf(newLines, file, "new"), old: fitOf(oldLines, file, "old") };
  if (fits.new !== "matches")
    return { file, ...fits, favours: fits.old === "matches" ? "old" : null, isCertain: isTelling(file) };
  if (fits.old !== "matches" || file.oldPath)
    return { file, ...fits, favours: "new", isCertain: fits.old !== "matches" };
  return { file, ...fits, favours: likelierSide(file.hunks), isCertain: false };
}

/** The source of a copy is there on both sides, and a partial upload may hold it without the copy. */
function isTelling(file: FileDiff): boolean {
  return file.status !== "copied";
}

async function linesOf(snapshot: Snapshot, file: FileDiff, path: string): Promise<string[] | null> {
  if (file.kind !== "file" || file.binary || file.uncomposed) return null;
  const text = await snapshot.read(path);
  return text === null ? null : splitLines(text);
}

function fitOf(lines: readonly string[] | null, file: FileDiff, side: Side): Fit {
  if (lines === null) return "unknown";
  if (file.status === (side === "new" ? "deleted" : "added")) return "differs";
  const isWhole = file.status === "added" || file.status === "deleted";
  if (isWhole && lines.length !== shownLines(file.hunks, side)) return "differs";
  return matchesSide(lines, file.hunks, side) ? "matches" : "differs";
}

/** When both sides fit, the one that shows more lines is less likely to fit by chance. */
function likelierSide(hunks: readonly Hunk[]): Side | null {
  const lead = shownLines(hunks, "new") - shownLines(hunks, "old");
  if (lead === 0) return null;
  return lead > 0 ? "new" : "old";
}

function shownLines(hunks: readonly Hunk[], side: Side): number {
  return hunks.reduce((sum, hunk) => sum + (side === "new" ? hunk.newLines : hunk.oldLines), 0);
}
