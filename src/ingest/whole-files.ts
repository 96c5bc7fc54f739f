import { splitLines } from "../core/text.ts";
import type { Diff, FileDiff } from "./diff/types.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";

export function asAdded(path: string, text: string | null): FileDiff {
  const lines = splitLines(text ?? "").map(
    (line, at) => ({ kind: "added", text: line, oldLine: null, newLine: at + 1 }) as const,
  );
  const hunk = { oldStart: 0, oldLines: 0, newStart: 1, newLines: lines.length, section: "", lines };
  return {
    path,
    oldPath: null,
    status: "added",
    kind: "file",
    binary: text === null,
    oldMode: null,
    newMode: null,
    hunks: lines.length > 0 ? [hunk] : [],
    additions: lines.length,
    deletions: 0,
    transient: [],
  };
}

/** Files sent without a diff are reviewed as if the change added them all. */
export async function diffOfWholeFiles(snapshot: Snapshot): Promise<Diff> {
  const files: FileDiff[] = [];
  for (const path of snapshot.list()) files.push(asAdded(path, await snapshot.read(path)));
  return { files, commits: [], unread: [] };
}
