import { dialectOf } from "../../../languages/index.ts";
import { decodeText, splitLines } from "../../../shared/text.ts";
import { applyHunks, matchesSide } from "../diff/apply.ts";
import type { Diff, FileDiff, Hunk, Side } from "../diff/types.ts";
import { snapshotOfTexts } from "./files.ts";
import { isIgnored } from "./limits.ts";
import type { Snapshot } from "./snapshot.ts";
import { type ContentOrigin, originsOf, viewOf } from "./view.ts";

/** How an upload stands to one side of one file's change. */
type Fit = "matches" | "differs" | "unknown";

interface UploadComparison extends Record<Side, Fit> {
  file: FileDiff;
  /** The side that the upload seems to be of, going by this file alone. */
  favours: Side | null;
  /** False when it fits both sides and `favours` is only the better guess. */
  isCertain: boolean;
}

async function compare(snapshot: Snapshot, file: FileDiff): Promise<UploadComparison> {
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

/** Names that a repository gives to a folder of its own, and that nobody gives to a checkout. */
const INNER_FOLDER = /^(?:src|source|lib|app|apps|packages|pkg|cmd|internal|crates|tests?|docs?|scripts|\.\w+)\/$/;

/** Drops the folder that an archive wraps around the repository, if the diff's paths show that it is one. */
function withoutTopFolder(snapshot: Snapshot, diff: Diff): Snapshot {
  const folder = snapshot.mayHaveTopFolder ? onlyFolder(snapshot.list()) : null;
  if (!folder || !isWrapper(folder, snapshot, diff)) return snapshot;
  const inside = (path: string): string => (path.startsWith(folder) ? path.slice(folder.length) : path);
  const gaps = snapshot.gaps.map((one) => ({
    ...one,
    text: one.text.replaceAll(`"${folder}`, '"'),
    paths: one.paths.map(inside),
  }));
  return viewOf(originsOf(snapshot, folder), { gaps, hasAllSource: snapshot.hasAllSource });
}

function onlyFolder(paths: readonly string[]): string | null {
  const folder = firstFolder(paths[0] ?? "");
  return folder && paths.every((path) => path.startsWith(folder)) ? folder : null;
}

function isWrapper(folder: string, snapshot: Snapshot, diff: Diff): boolean {
  const changed = diff.files.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : [path]));
  const present = (prefix: string): number => changed.filter((path) => snapshot.size(prefix + path) !== null).length;
  const lead = present(folder) - present("");
  if (lead !== 0) return lead > 0;
  // The archive holds none of the changed files, so compare the folders that they go into.
  const targets = new Set(changed.map(firstFolder).filter((name) => name !== ""));
  if (snapshot.list().some((path) => targets.has(firstFolder(path.slice(folder.length))))) return true;
  return !targets.has(folder) && !INNER_FOLDER.test(folder);
}

/** With its slash; empty for a file at the root. */
function firstFolder(path: string): string {
  return path.slice(0, path.indexOf("/") + 1);
}

export interface Reconciled {
  /** The repository after the change. */
  snapshot: Snapshot;
  /** The side that was uploaded: "neither" when it should hold changed files and none matched. */
  side: Side | "neither";
  /** Files of the diff whose uploaded text fits neither side. The snapshot has no text for them. */
  mismatched: string[];
}

/** What becomes of a changed file: it stays as uploaded, goes, loses its text, or gets another file's or a new one. */
type FileOutcome = "keep" | "drop" | "withhold" | "mismatch" | { from: string } | { text: () => string };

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
  for (const comparison of comparisons) outcomes.set(comparison.file.path, outcomeOf(comparison, side, snapshot));

  const mismatched = [...outcomes.keys()].filter((path) => outcomes.get(path) === "mismatch").sort();
  const isAnyMatch = comparisons.some((fits) => fits.new === "matches" || fits.old === "matches");
  const isForeign = mismatched.length > 0 || (upload.mayHaveTopFolder && lacksEditedCode(snapshot, diff));
  return {
    snapshot: viewOf(await applyOutcomes(snapshot, outcomes), snapshot),
    side: isForeign && !isAnyMatch ? "neither" : side,
    mismatched,
  };
}

/** An archive with code in it has none of the files that stand on both sides of the change. */
function lacksEditedCode(snapshot: Snapshot, diff: Diff): boolean {
  // What only the commits between the two sides hold need be on neither.
  const shown = diff.files.filter(({ hunks, transient, oldPath }) => hunks.length > 0 || oldPath || !transient?.length);
  const edited = shown.filter(
    ({ status, kind, path }) => kind === "file" && (status === "modified" || status === "renamed") && !isIgnored(path),
  );
  return (
    snapshot.hasAllSource &&
    edited.some(({ path }) => dialectOf(path)) &&
    edited.every(({ path, oldPath }) => snapshot.size(path) === null && snapshot.size(oldPath ?? path) === null) &&
    snapshot.list().some(dialectOf)
  );
}

/** Files that fit only one side decide; those that fit both break a tie. */
function chooseSide(comparisons: readonly UploadComparison[]): Side {
  const leadOfOld = (voters: readonly UploadComparison[]): number =>
    voters.filter(({ favours }) => favours === "old").length - voters.filter(({ favours }) => favours === "new").length;
  const lead = leadOfOld(comparisons.filter(({ isCertain }) => isCertain)) || leadOfOld(comparisons);
  return lead > 0 ? "old" : "new";
}

function outcomeOf(fits: UploadComparison, side: Side, snapshot: Snapshot): FileOutcome {
  const { file } = fits;
  if (file.kind !== "file") return "drop";
  if (file.status === "deleted") return fits.old === "differs" ? "mismatch" : "drop";
  if (file.binary || file.uncomposed) return unreadOutcome(file, side);
  if (file.status === "added") return fits.new === "matches" ? "keep" : { text: () => patched("", file) };
  if (fits.new === "matches" && (side === "new" || fits.old !== "matches")) return "keep";
  const from = file.oldPath ?? file.path;
  if (fits.old === "matches") {
    const text = (): string => patched(decodeText(snapshot.bytes(from) ?? new Uint8Array()), file);
    return file.hunks.length === 0 ? { from } : { text };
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
  const texts = new Map<string, () => string>();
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
