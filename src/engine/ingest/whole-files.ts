import { splitLines } from "../../shared/text.ts";
import type { Diff, FileDiff } from "./diff/types.ts";
import { countLines, refuseOversizedPaths, refuseTooManyLines } from "./limits.ts";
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
  refuseOversizedPaths(snapshot.list());
  let lines = 0;
  for (const path of snapshot.list()) {
    const text = await snapshot.read(path);
    lines += countLines(text ?? "");
    refuseTooManyLines(lines);
    files.push(asAdded(path, text));
  }
  return { files, commits: [], unread: [] };
}
