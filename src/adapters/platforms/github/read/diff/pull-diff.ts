import type { Gap } from "../../../../../contract/gaps.ts";
import type { Diff } from "../../../../../engine/ingest/diff/types.ts";
import { MEGABYTE } from "../../../../../shared/bytes.ts";
import { Problem } from "../../../../../shared/problem.ts";

export const MAX_DIFF_BYTES = 16 * MEGABYTE;

/** The pull request's own diff, as far as GitHub gave it. */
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
