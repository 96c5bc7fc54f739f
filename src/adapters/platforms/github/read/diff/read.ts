import { readDiff } from "../../../../../engine/ingest/diff/read-diff.ts";
import type { Diff } from "../../../../../engine/ingest/diff/types.ts";
import type { Snapshot } from "../../../../../engine/ingest/snapshot/snapshot.ts";
import { Problem } from "../../../../../shared/problem.ts";
import { Refusal } from "../../refusal.ts";
import { orProblem } from "../parts.ts";
import type { PullReading } from "../reading.ts";
import { readFileList } from "./file-list.ts";
import { diffTooLarge, MAX_DIFF_BYTES, type PullDiff } from "./pull-diff.ts";

/** `archive` holds the head's files, from which a missing patch may be rebuilt. */
export async function readPullDiff(reading: PullReading, archive: () => Promise<Snapshot | null>): Promise<PullDiff> {
  const diff = await readAtOnce(reading);
  if (!diff) return readFileList(reading, archive);
  const unanchorable = diff.files.filter(({ hunks }) => hunks.length === 0).map(({ path }) => path);
  return { diff, unanchorable, unread: new Set(), isCut: false, gaps: [] };
}

/** Null when GitHub finds the diff too large, or gives one that cannot be read or lacks files. */
async function readAtOnce({ requests, pull }: PullReading): Promise<Diff | null> {
  const bytes = await orProblem(requests.bytes(`pulls/${pull.number}`, "application/vnd.github.diff", MAX_DIFF_BYTES));
  if (bytes instanceof Refusal && [406, 422].includes(bytes.githubStatus)) return null;
  if (bytes instanceof Problem) throw bytes;
  if (bytes === null) throw diffTooLarge();
  try {
    const diff = readDiff(bytes);
    return diff.files.length < pull.changed_files ? null : diff;
  } catch (error) {
    if (error instanceof Problem) return null;
    throw error;
  }
}
