/** A pull request's parts are fetched at once, so its memory is shared out beforehand, by the lines that it changes. */
import { memoryOfDiff } from "../../../engine/ingest/limits.ts";
import { ARCHIVE_LIMITS } from "../../../engine/ingest/snapshot/limits.ts";

import { MAX_DIFF_BYTES } from "./diff/pull-diff.ts";

const USUAL_LINE_BYTES = 60;
/** Of a patch with lines of the usual length. */
export const MEMORY_FOR_A_BYTE = 5;
/** For the context around them. */
const LINES_FOR_A_CHANGED_ONE = 1.5;
const DIFF_SHARE = { least: 0.25, most: 0.6 };
/** The history is let go once it has been read, and the report then has its room. */
const HISTORY_SHARE = 0.25;

export interface ReadingRoom {
  /** As `memoryOfDiff` counts. */
  diff: number;
  /** Of the commits' text. */
  historyBytes: number;
  archive: number;
}

export function roomFor(changedLines: number, roomBytes = Number.MAX_SAFE_INTEGER): ReadingRoom {
  const lines = changedLines * LINES_FOR_A_CHANGED_ONE;
  const expected = memoryOfDiff({ lines, bytes: lines * USUAL_LINE_BYTES }) / roomBytes;
  const share = Math.min(Math.max(expected, DIFF_SHARE.least), DIFF_SHARE.most);
  return {
    diff: roomBytes * share,
    historyBytes: Math.min(MAX_DIFF_BYTES, (roomBytes * HISTORY_SHARE) / MEMORY_FOR_A_BYTE),
    archive: Math.min(ARCHIVE_LIMITS.keptBytes, roomBytes * (1 - share - HISTORY_SHARE)),
  };
}
