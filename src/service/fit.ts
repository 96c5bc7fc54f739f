/**
 * Holds the sum of what a request brings to the memory that one review has, before any of it is parsed. The diff comes
 * first, then the repository, and the graph gets what is left. Whatever is left out makes the review incomplete.
 */
import { type Gap, unfinished } from "../contract/gaps.ts";
import { gapsOfLeftOut, withoutLargestFiles } from "../engine/ingest/diff/leave-out.ts";
import {
  largestToLeaveOut,
  memoryOfDiff,
  refuseTooManyLines,
  sizeOfText,
  type TextSize,
  tooLarge,
} from "../engine/ingest/limits.ts";
import { MEGABYTE } from "../shared/bytes.ts";
import { sum } from "../shared/collections.ts";
import { heldForChange } from "./footprint.ts";

/** While a diff is parsed, its bytes and its text are held as well. */
const DIFF_SHARE_OF_ROOM = 0.6;
/** A repository is of little use without some of its graph. */
export const LEAST_GRAPH_BYTES = 4 * MEGABYTE;

type Text = string | Uint8Array;

export const REPOSITORY_LEFT_OUT: Gap = unfinished(
  "snapshot-partial",
  "The repository, with its config, conventions and callers: it does not fit in the server's memory beside a diff of this size. Review the change in parts, or with the command.",
);

/** `roomBytes` is what is left of the review's memory. The bytes of `diff` may be overwritten. */
export function fitDiff(diff: Text, roomBytes: number): { diff: Text; bytes: number } {
  const fits = (size: TextSize): boolean => memoryOfDiff(size) <= roomBytes * DIFF_SHARE_OF_ROOM;
  const fitted = fits(sizeOfText(diff))
    ? diff
    : withoutLargestFiles(typeof diff === "string" ? new TextEncoder().encode(diff) : diff, fits);
  const size = sizeOfText(fitted);
  refuseTooManyLines(size.lines);
  if (!fits(size)) throw tooLarge("does not fit in the server's memory");
  return { diff: fitted, bytes: heldForChange(size) };
}

/** A log is of use only whole, and is let go before the review starts. Null if it does not fit. */
export function fitLog(log: Text, roomBytes: number): Text | null {
  return log.length === 0 || memoryOfDiff(sizeOfText(log)) <= roomBytes ? log : null;
}

/** Files that are reviewed whole become a diff, and are held beside it. `false` is one that the sender left out. */
export function fitFiles(
  files: Readonly<Record<string, Text | false>>,
  areReviewedWhole: boolean,
  roomBytes: number,
): { files: Record<string, Text>; gaps: Gap[] } {
  const texts = Object.entries(files).flatMap(([path, text]) =>
    text === false ? [] : { path, text, ...sizeOfText(text) },
  );
  const total = { bytes: sum(texts, ({ bytes }) => bytes), lines: sum(texts, ({ lines }) => lines) };
  const left = largestToLeaveOut(
    texts,
    total,
    (size) => size.bytes + (areReviewedWhole ? heldForChange(size) : 0) <= roomBytes - LEAST_GRAPH_BYTES,
  );
  const kept = Object.fromEntries(texts.flatMap((one) => (left.has(one) ? [] : [[one.path, one.text]])));
  return { files: kept, gaps: gapsOfLeftOut(Object.keys(files).filter((path) => !Object.hasOwn(kept, path))) };
}
