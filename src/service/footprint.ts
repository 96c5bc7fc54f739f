/** What a review is expected to hold in memory. The factors are rounded up from `bench/scaling.ts`. */

import type { Submission } from "../engine/ingest/change.ts";
import { MAX_GRAPH_CHANGED_FILES, WHOLE_BELOW_FILES } from "../engine/preflight.ts";
import { MEGABYTE } from "../shared/bytes.ts";
import { sum } from "../shared/collections.ts";

const ANY_REVIEW = 2 * MEGABYTE;
/** Until a pull request, or a body of no stated length, has been read. */
export const UNKNOWN_FOOTPRINT = 16 * MEGABYTE;
const FOR_A_BYTE = { text: 5, upload: 3 };
/** A character is held in the diff, and again in the stored patches. */
const IN_A_DIFF = { file: 1024, line: 80, character: 2 };
const FOR_A_FILE_IN_THE_GRAPH = 12 * 1024;
/** An archive's text is packed into less than this, and `files` are bounded by the body. */
const LARGEST_SNAPSHOT = 32 * MEGABYTE;

export function footprintOfRequest(headers: Headers): number {
  const length = Number(headers.get("content-length") ?? Number.NaN);
  const isUpload = headers.get("content-type")?.toLowerCase().startsWith("multipart/");
  return length >= 0 ? ANY_REVIEW + length * (isUpload ? FOR_A_BYTE.upload : FOR_A_BYTE.text) : UNKNOWN_FOOTPRINT;
}

export function footprintOf({ diff, snapshot }: Submission): number {
  const files = diff?.files ?? [];
  const changed = sum(
    files,
    ({ hunks }) =>
      IN_A_DIFF.file +
      sum(hunks, ({ lines }) => sum(lines, ({ text }) => IN_A_DIFF.line + IN_A_DIFF.character * text.length)),
  );
  if (!snapshot) return ANY_REVIEW + changed;
  const paths = snapshot.list().filter((path) => snapshot.isKept(path));
  const kept = sum(paths, (path) => snapshot.size(path) ?? 0);
  const held = diff ? Math.min(kept, LARGEST_SNAPSHOT) : kept * FOR_A_BYTE.text;
  const inGraph =
    (paths.length < WHOLE_BELOW_FILES ? paths.length : 0) + 2 * Math.min(files.length, MAX_GRAPH_CHANGED_FILES);
  return ANY_REVIEW + changed + held + inGraph * FOR_A_FILE_IN_THE_GRAPH;
}
