import { splitLines } from "../../../shared/text.ts";
import { applyHunks } from "../diff/apply.ts";
import type { Diff, FileDiff, Side } from "../diff/types.ts";
import { compare, type UploadComparison } from "./compare.ts";
import { snapshotOfTexts } from "./files.ts";
import type { Snapshot } from "./snapshot.ts";
import { withoutTopFolder } from "./top-folder.ts";
import { type ContentOrigin, originsOf, viewOf } from "./view.ts";

export interface Reconciled {
  /** The repository after the change. */
  snapshot: Snapshot;
  /** The side that was uploaded: "neither" when files were compared and none matched. */
  side: Side | "neither";
  /** Files of the diff whose uploaded text fits neither side. The snapshot has no text for them. */
  mismatched: string[];
}

/** What becomes of a changed file: it stays as uploaded, goes, loses its text, or gets another file's or a new one. */
type FileOutcome = "keep" | "drop" | "withhold" | "mismatch" | { from: string } | { text: string };

/** Makes the new side of a change out of an upload of either side. */
export async function reconcile(upload: Snapshot, diff: Diff): Promise<Reconciled> {
  const snapshot = withoutTopFolder(upload, diff);
  const comparisons: UploadComparison[] = [];
  for (const file of diff.files.toSorted((left, right) => (left.path < right.path ? -1 : 1))) {
    comparisons.push(await compare(snapshot, file));
  }
  const side = chooseSide(comparisons);
  const outcomes = new Map<string, FileOutcome>();
  // A path that one file leaves may be taken by another, so the renames go first.
  for (const { file } of comparisons) if (file.status === "renamed" && file.oldPath) outcomes.set(file.oldPath, "drop");
  for (const comparison of comparisons) outcomes.set(comparison.file.path, await outcomeOf(comparison, side, snapshot));

  const mismatched = [...outcomes.keys()].filter((path) => outcomes.get(path) === "mismatch").sort();
  const isAnyMatch = comparisons.some((fits) => fits.new === "matches" || fits.old === "matches");
  return {
    snapshot: viewOf(await applyOutcomes(snapshot, outcomes), snapshot),
    side: mismatched.length > 0 && !isAnyMatch ? "neither" : side,
    mismatched,
  };
}

/** Files that fit only one side decide; those that fit both break a tie. */
function chooseSide(comparisons: readonly UploadComparison[]): Side {
  const leadOfOld = (voters: readonly UploadComparison[]): number =>
    voters.filter(({ favours }) => favours === "old").length - voters.filter(({ favours }) => favours === "new").length;
  const lead = leadOfOld(comparisons.filter(({ isCertain }) => isCertain)) || leadOfOld(comparisons);
  return lead > 0 ? "old" : "new";
}

async function outcomeOf(fits: UploadComparison, side: Side, snapshot: Snapshot): Promise<FileOutcome> {
  const { file } = fits;
  if (file.kind !== "file") return "drop";
  if (file.status === "deleted") return fits.old === "differs" ? "mismatch" : "drop";
  if (file.binary || file.uncomposed) return unreadOutcome(file, side);
  if (file.status === "added") return fits.new === "matches" ? "keep" : { text: patched("", file) };
  if (fits.new === "matches" && (side === "new" || fits.old !== "matches")) return "keep";
  const from = file.oldPath ?? file.path;
  if (fits.old === "matches") {
    return file.hunks.length === 0 ? { from } : { text: patched((await snapshot.read(from)) ?? "", file) };
  }
  return fits.new === "differs" || fits.old === "differs" ? "mismatch" : unreadOutcome(file, side);
}

/** A file that cannot be compared is taken to be of the same side as the others. */
function unreadOutcome(file: FileDiff, side: Side): FileOutcome {
  if (side === "new") return "keep";
  return file.oldPath && !file.binary && file.hunks.length === 0 ? { from: file.oldPath } : "withhold";
}

/** Keeps the file's line ending. Hunks do not record a change to the final line break, so that stays as it was too. */
function patched(old: string, file: FileDiff): string {
  const lineBreak = /\r?\n/.exec(old)?.[0] ?? "\n";
  const lines = applyHunks(splitLines(old), file.hunks);
  const isTerminated = old === "" || old.endsWith("\n") || lines.at(-1) === "";
  return lines.join(lineBreak) + (lines.length > 0 && isTerminated ? lineBreak : "");
}

async function applyOutcomes(
  snapshot: Snapshot,
  outcomes: ReadonlyMap<string, FileOutcome>,
): Promise<Map<string, ContentOrigin>> {
  const origins = originsOf(snapshot);
  const texts = new Map<string, string>();
  for (const [path, outcome] of outcomes) {
    if (outcome === "drop") origins.delete(path);
    else if (typeof outcome === "string") {
      if (outcome !== "keep" && origins.has(path)) origins.set(path, { snapshot, path, isWithheld: true });
    } else if ("text" in outcome) texts.set(path, outcome.text);
    else if (snapshot.size(outcome.from) !== null) origins.set(path, { snapshot, path: outcome.from });
  }
  for (const [path, origin] of originsOf(await snapshotOfTexts(texts))) origins.set(path, origin);
  return origins;
}
