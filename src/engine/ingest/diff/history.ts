/** Secrets that one commit adds and a later one removes. The net diff does not show them, and the repository keeps them. */
import { type Gap, unfinished } from "../../../contract/gaps.ts";
import { Problem } from "../../../shared/problem.ts";
import { findSecrets } from "../secrets/find.ts";
import { changeOf, isBlank, type Patch } from "./patch.ts";
import { scan } from "./scan.ts";
import { readSource } from "./source.ts";
import type { Diff, DiffLine, FileDiff, Hunk, Side, TransientLine } from "./types.ts";

/** The commits of a change. */
export type History = readonly Patch[];

export function commitsUnread(): Gap {
  const text =
    "Not every commit could be read on its own, so a secret that one adds and another removes may be missed.";
  return unfinished("commits-unread", text);
}

/** Reads a log or a series of patches; null if it is neither, or is damaged. */
export function readCommits(input: Uint8Array | string): History | null {
  try {
    const source = readSource(input);
    const { patches } = scan(source);
    return patches.length > 0 || source.lines.every(isBlank) ? patches : null;
  } catch (error) {
    if (error instanceof Problem) return null;
    throw error;
  }
}

interface Sighting {
  /** The secret's text. */
  key: string;
  lines: DiffLine[];
}

function linesOn(side: Side, hunk: Hunk): DiffLine[] {
  return hunk.lines.filter(({ kind }) => kind !== (side === "new" ? "removed" : "added"));
}

function sightingsOn(side: Side, hunk: Hunk, path: string): Sighting[] {
  const lines = linesOn(side, hunk);
  return findSecrets(
    lines.map(({ text }) => text),
    path,
    hunk.section,
  ).map(({ index, lastIndex, values }) => ({
    key: values.join(),
    lines: lines.slice(index, lastIndex + 1),
  }));
}

function keysOn(side: Side, files: readonly Pick<FileDiff, "path" | "hunks">[]): string[] {
  return files.flatMap(({ path, hunks }) =>
    hunks.flatMap((hunk) => sightingsOn(side, hunk, path).map(({ key }) => key)),
  );
}

/**
 * The secrets that a commit adds and that neither side of the net diff has. They are matched by their text, since a
 * log does not always show its order, and the patches on either side of a merge do not follow from one another.
 */
function transientLines(history: History, { files }: Diff): Map<string, TransientLine[]> {
  const byPath = new Map<string, TransientLine[]>();
  let inDiff: Set<string> | undefined;
  const isInDiff = (key: string): boolean => {
    inDiff ??= new Set([...keysOn("old", files), ...keysOn("new", files)]);
    return inDiff.has(key);
  };
  for (const [at, patch] of history.entries()) {
    const commit = patch.commit?.id?.slice(0, 7) ?? `patch ${at + 1}`;
    const before = new Set(keysOn("old", patch.changes));
    for (const { path, hunk } of patch.changes.flatMap(({ path, hunks }) => hunks.map((hunk) => ({ path, hunk })))) {
      const gone = sightingsOn("new", hunk, path).filter(({ key }) => !before.has(key) && !isInDiff(key));
      if (gone.length === 0) continue;
      const own = new Set(gone.flatMap(({ lines }) => lines));
      const kept = byPath.get(path) ?? [];
      byPath.set(path, kept);
      for (const line of linesOn("new", hunk))
        kept.push({ text: line.text, line: line.newLine ?? 1, commit, ...(own.has(line) ? {} : { isContext: true }) });
    }
  }
  return byPath;
}

/** A file that the diff lacks joins it only for a secret's sake, since it would count as changed. */
export function withHistory(diff: Diff, history: History): Diff {
  const byPath = transientLines(history, diff);
  const files = diff.files.map((file) => {
    const transient = byPath.get(file.path) ?? file.transient;
    byPath.delete(file.path);
    return { ...file, transient };
  });
  const last = new Map(history.flatMap(({ changes }) => changes.map(({ path, status }) => [path, status])));
  const others = Array.from(byPath, ([path, transient]): FileDiff => {
    const {
      oldBlob: _old,
      newBlob: _new,
      ...file
    } = changeOf(path, { status: last.get(path) === "deleted" ? "deleted" : "modified" });
    return { ...file, kind: "file", additions: 0, deletions: 0, transient };
  });
  return { ...diff, files: [...files, ...others] };
}

/** For a log that a caller sends beside its diff. Null is one that there is no room to read. */
export function withLog(diff: Diff, log: Uint8Array | string | null): Diff {
  const history = log === null ? null : readCommits(log);
  if (!history) return { ...diff, unread: [...diff.unread, commitsUnread()] };
  return history.length > 0 ? withHistory(diff, history) : diff;
}
