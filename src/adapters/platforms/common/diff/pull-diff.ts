import type { Gap } from "../../../../contract/gaps.ts";
import type { Diff, FileDiff } from "../../../../engine/ingest/diff/types.ts";
import { MEGABYTE } from "../../../../shared/bytes.ts";
import { Problem } from "../../../../shared/problem.ts";

export const MAX_DIFF_BYTES = 16 * MEGABYTE;

/** The pull request's own diff, as far as the host gave it. */
export interface PullDiff {
  diff: Diff;
  unanchorable: string[];
  /** Files that are in the diff without their lines. */
  unread: ReadonlySet<string>;
  /** Some files are not in the diff at all. */
  isCut: boolean;
  gaps: Gap[];
}

export function diffTooLarge(): Problem {
  return new Problem(
    "diff_too_large",
    `The pull request's diff is over ${MAX_DIFF_BYTES / MEGABYTE} MB. Split it, or send a diff of the part to review.`,
    413,
  );
}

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

/** A file's names on both sides. */
export function namesOf({ path, oldPath, status }: FileDiff): string[] {
  return status === "renamed" && oldPath ? [path, oldPath] : [path];
}
