/** What a review is expected to hold in memory. The factors are rounded up from `bench/scaling.ts`. */
import type { Submission } from "../engine/ingest/change.ts";
import { memoryOfDiff, type TextSize } from "../engine/ingest/limits.ts";
import { REVIEW_BYTES } from "../engine/patches.ts";
import { MAX_GRAPH_CHANGED_FILES, WHOLE_BELOW_FILES } from "../engine/preflight.ts";
import { MEGABYTE } from "../shared/bytes.ts";
import { sum } from "../shared/collections.ts";

const ANY_REVIEW = 2 * MEGABYTE;
/** Until a pull request, or a body of no stated length, has been read. */
export const UNKNOWN_FOOTPRINT = 16 * MEGABYTE;
const FOR_A_BYTE = { text: 5, upload: 3 };
const FOR_A_CHANGED_FILE = 1024;
const FOR_A_TOOL_RESULT = 512;
const FOR_A_FILE_IN_THE_GRAPH = 12 * 1024;

export function footprintOfRequest(headers: Headers): number {
  const length = Number(headers.get("content-length") ?? Number.NaN);
  const isUpload = headers.get("content-type")?.toLowerCase().startsWith("multipart/");
  return length >= 0 ? ANY_REVIEW + length * (isUpload ? FOR_A_BYTE.upload : FOR_A_BYTE.text) : UNKNOWN_FOOTPRINT;
}

/** The stored patches are copied as they are joined, encoded and sent. */
const COPIES_OF_PATCHES = 3;

/** For a change's lines, at the end of its review. */
export function heldForChange(size: TextSize): number {
  return ANY_REVIEW + memoryOfDiff(size) + COPIES_OF_PATCHES * Math.min(size.bytes, REVIEW_BYTES);
}

/** All but the graph. Without a diff, the snapshot's files are the change. */
export function heldBy({ diff, snapshot, toolRuns = [] }: Pick<Submission, "diff" | "snapshot" | "toolRuns">): number {
  const hunks = diff?.files.flatMap((file) => file.hunks) ?? [];
  const size = {
    lines: sum(hunks, ({ lines }) => lines.length),
    bytes: sum(hunks, ({ lines }) => sum(lines, ({ text }) => text.length)),
  };
  const files = (diff?.files.length ?? 0) * FOR_A_CHANGED_FILE;
  const results = sum(toolRuns, (run) =>
    sum(run.results, ({ message }) => FOR_A_TOOL_RESULT + Math.min(message.length, FOR_A_TOOL_RESULT)),
  );
  return heldForChange(size) + files + results + (snapshot?.heldBytes ?? 0) * (diff ? 1 : FOR_A_BYTE.text);
}

/** How many files the graph can take, beside what the submission holds. */
export function graphRoomOf(submission: Submission, roomBytes: number): number {
  return Math.max(0, Math.floor((roomBytes - heldBy(submission)) / FOR_A_FILE_IN_THE_GRAPH));
}

export function footprintOf(submission: Submission, buildsWholeGraph: boolean): number {
  const { diff, snapshot, graphRoom = Number.POSITIVE_INFINITY } = submission;
  if (!snapshot) return heldBy(submission);
  const kept = snapshot.list().filter((path) => snapshot.isKept(path)).length;
  const inGraph =
    (buildsWholeGraph || kept < WHOLE_BELOW_FILES ? kept : 0) +
    2 * Math.min(diff?.files.length ?? 0, MAX_GRAPH_CHANGED_FILES);
  return heldBy(submission) + Math.min(inGraph, graphRoom) * FOR_A_FILE_IN_THE_GRAPH;
}
