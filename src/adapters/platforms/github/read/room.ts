/** A pull request's parts are fetched at once, so its memory is shared out beforehand, by the lines that it changes. */
import { memoryOfDiff } from "../../../../engine/ingest/limits.ts";
import { ARCHIVE_LIMITS } from "../../../../engine/ingest/snapshot/limits.ts";

const USUAL_LINE_BYTES = 60;
/** For the context around them. */
const LINES_FOR_A_CHANGED_ONE = 1.5;
const DIFF_SHARE = { least: 0.25, most: 0.6 };
/** The history is let go once it has been read, and the report then has its room. */
const HISTORY_SHARE = 0.25;

export interface ReadingRoom {
  /** Both as `memoryOfDiff` counts. */
  diff: number;
  history: number;
  archive: number;
}

export function roomFor(changedLines: number, roomBytes = Number.MAX_SAFE_INTEGER): ReadingRoom {
  const lines = changedLines * LINES_FOR_A_CHANGED_ONE;
  const expected = memoryOfDiff({ lines, bytes: lines * USUAL_LINE_BYTES }) / roomBytes;
  const share = Math.min(Math.max(expected, DIFF_SHARE.least), DIFF_SHARE.most);
  return {
    diff: roomBytes * share,
    history: roomBytes * HISTORY_SHARE,
    archive: Math.min(ARCHIVE_LIMITS.keptBytes, roomBytes * (1 - share - HISTORY_SHARE)),
  };
}
