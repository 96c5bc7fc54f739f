import type { Diff, FileDiff } from "../../../../../engine/ingest/diff/types.ts";
import type { PullDiff } from "./pull-diff.ts";

/** Goes by files and changed lines, so the amount of context and the order make no difference. */
export function isOtherDiff(sent: Diff, { diff, unread, isCut }: PullDiff): boolean {
  const theirs = new Map(sent.files.map((file) => [file.path, file]));
  for (const file of diff.files) {
    const twin = theirs.get(file.path);
    if (!twin || (!unread.has(file.path) && changedLines(twin) !== changedLines(file))) return true;
    theirs.delete(file.path);
  }
  return !isCut && ![...theirs.values()].every(isUndone);
}

function changedLines({ hunks }: FileDiff): string {
  return hunks
    .flatMap(({ lines }) => lines.flatMap(({ kind, text }) => (kind === "context" ? [] : `${kind} ${text}`)))
    .sort()
    .join("\n");
}

/** A series also lists the files that it changes and then restores. */
function isUndone({ hunks, additions, status }: FileDiff): boolean {
  return hunks.length === 0 && additions > 0 && (status === "modified" || status === "deleted");
}
