import { readHunks, startsLabels } from "./hunks.ts";
import { changeOf, type DiffText, type FilePatch, isBlank, type ScannedEntry, skipWhile } from "./patch.ts";
import { type Label, NO_FILE, pathOf, readLabel, unquote } from "./paths.ts";
import type { Hunk } from "./types.ts";

/** The Unix epoch in any time zone, as diff -N, hg and bzr date a missing file, or svn's words for one. */
const ABSENT_STAMP =
  /^(?:1970-01-01 |1969-12-31 |Thu Jan [ 0]1 [\d:]{8} 1970|Wed Dec 31 [\d:]{8} 1969|\(nonexistent\)|\(revision 0\))/;

/** Reads one file of a diff from `diff -u`, svn, hg or bzr, from its `---` line. */
export function readPlainFile(source: DiffText, start: number): ScannedEntry | null {
  const { lines } = source;
  if (!startsLabels(lines, start)) return null;
  // svn prints the header even when only properties change.
  if (lines[skipWhile(lines, start + 2, isBlank)]?.startsWith("Property changes on: ")) return { next: start + 2 };

  const before = readLabel(lines[start]?.slice(4) ?? "");
  const after = readLabel(lines[start + 1]?.slice(4) ?? "");
  const { hunks, next } = readHunks(source, start + 2, "plain");
  const [oldName, newName] = [unquote(before.name), unquote(after.name)];
  if (lines[start - 1]?.startsWith("=== renamed ")) {
    return { change: changeOf(newName, { status: "renamed", oldPath: oldName, hunks }), next };
  }
  return { change: changeOf(pathOf(oldName, newName), { status: statusOf(before, after, hunks), hunks }), next };
}

function statusOf(before: Label, after: Label, hunks: Hunk[]): FilePatch["status"] {
  if (before.name === NO_FILE) return "added";
  if (after.name === NO_FILE) return "deleted";
  // Reproducible builds date real files at the epoch, so the side must also be empty.
  if (ABSENT_STAMP.test(before.stamp) && hunks.every((hunk) => hunk.oldStart + hunk.oldLines === 0)) return "added";
  if (ABSENT_STAMP.test(after.stamp) && hunks.every((hunk) => hunk.newStart + hunk.newLines === 0)) return "deleted";
  return "modified";
}
