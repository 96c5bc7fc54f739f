/** What a review is expected to hold in memory. The factors are rounded up from the benchmark. */
import { sum } from "../core/collections.ts";
import type { Submission } from "../ingest/change.ts";
import { MEGABYTE } from "../store/limits.ts";

const ANY_REVIEW = 2 * MEGABYTE;
/** Until a pull request, or a body of no stated length, has been read. */
export const UNKNOWN_FOOTPRINT = 16 * MEGABYTE;
const FOR_A_BYTE = { text: 6, upload: 3, kept: 1 };
const FOR_A_DIFF_LINE = 200;

export function footprintOfRequest(headers: Headers): number {
  const length = Number(headers.get("content-length") ?? Number.NaN);
  const isUpload = headers.get("content-type")?.toLowerCase().startsWith("multipart/");
  return length >= 0 ? ANY_REVIEW + length * (isUpload ? FOR_A_BYTE.upload : FOR_A_BYTE.text) : UNKNOWN_FOOTPRINT;
}

export function footprintOf({ diff, snapshot }: Submission): number {
  const changed = sum(diff?.files ?? [], ({ hunks }) =>
    sum(hunks, ({ lines }) => sum(lines, ({ text }) => FOR_A_DIFF_LINE + 2 * text.length)),
  );
  const kept = sum(snapshot?.list() ?? [], (path) => (snapshot?.isKept(path) ? (snapshot.size(path) ?? 0) : 0));
  return ANY_REVIEW + changed + kept * (diff ? FOR_A_BYTE.kept : FOR_A_BYTE.text);
}
