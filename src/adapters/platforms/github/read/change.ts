import { readDiff } from "../../../../engine/ingest/diff/read-diff.ts";
import type { Diff } from "../../../../engine/ingest/diff/types.ts";
import { memoryOfDiff, sizeOfText } from "../../../../engine/ingest/limits.ts";
import { Problem } from "../../../../shared/problem.ts";
import type { ChangeSource } from "../../common/change.ts";
import { diffTooLarge, MAX_DIFF_BYTES } from "../../common/diff/pull-diff.ts";
import { isRefusal } from "../../common/refusal.ts";
import { orProblem } from "../../common/requests.ts";
import { readFileList } from "./diff/file-list.ts";
import { readHistory } from "./diff/history.ts";
import type { PullReading } from "./pull.ts";

/** How GitHub refuses a diff that is too large, or that it took too long to make. */
const TOO_LARGE = [406, 422, 500, 502, 503, 504];

export function changeSourceOf(reading: PullReading): ChangeSource {
  const atOnce = readAtOnce(reading);
  return {
    archivePath: `tarball/${reading.headSha}`,
    changedPaths: async () => (await atOnce)?.files.map(({ path }) => path) ?? [],
    async readDiff(archive) {
      const diff = await atOnce;
      if (!diff) return readFileList(reading, archive);
      const unanchorable = diff.files.filter(({ hunks }) => hunks.length === 0).map(({ path }) => path);
      return { diff, unanchorable, unread: new Set(), isCut: false, gaps: [] };
    },
    readHistory: () => readHistory(reading),
    expectedFiles: reading.headTree,
  };
}

/** Null when the diff is too large for GitHub or for its room, cannot be read, or lacks files. */
async function readAtOnce({ requests, pull, room }: PullReading): Promise<Diff | null> {
  const bytes = await orProblem(requests.bytes(`pulls/${pull.number}`, "application/vnd.github.diff", MAX_DIFF_BYTES));
  if (isRefusal(bytes, ...TOO_LARGE)) return null;
  if (bytes instanceof Problem) throw bytes;
  if (bytes === null) throw diffTooLarge();
  if (memoryOfDiff(sizeOfText(bytes)) > room.diff) return null;
  try {
    const diff = readDiff(bytes);
    return diff.files.length < pull.changed_files ? null : diff;
  } catch (error) {
    if (error instanceof Problem) return null;
    throw error;
  }
}
