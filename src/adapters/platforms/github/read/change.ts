/** The diff and the files to review: the caller's where it sent them, and otherwise GitHub's. */

import type { Gap } from "../../../../contract/gaps.ts";
import { withHistory } from "../../../../engine/ingest/diff/history.ts";
import { readDiff } from "../../../../engine/ingest/diff/read-diff.ts";
import type { Diff } from "../../../../engine/ingest/diff/types.ts";
import { memoryOfDiff, sizeOfText } from "../../../../engine/ingest/limits.ts";
import type { Snapshot } from "../../../../engine/ingest/snapshot/snapshot.ts";
import type { ReadOptions } from "../../../../service/ports.ts";
import { Problem } from "../../../../shared/problem.ts";
import { Refusal } from "../refusal.ts";
import { readFileList } from "./diff/file-list.ts";
import { type CommitHistory, readHistory } from "./diff/history.ts";
import { diffTooLarge, isOtherDiff, MAX_DIFF_BYTES, type PullDiff } from "./diff/pull-diff.ts";
import type { PullReading } from "./pull.ts";
import { orProblem } from "./requests.ts";
import { readTarball } from "./snapshot/archive.ts";
import { completeSnapshot } from "./snapshot/complete.ts";

/** How GitHub refuses a diff that is too large, or that it took too long to make. */
const TOO_LARGE = [406, 422, 500, 502, 503, 504];

interface FetchedChange {
  diff: Diff;
  snapshot: Snapshot | null;
  gaps: Gap[];
  unanchorable: string[];
  hasOtherDiff: boolean;
}

/** The diffs come apart from the whole, so that what needs only them does not wait for the tarball. */
interface PendingChange {
  /** Null if it is too large and the caller sent another. */
  own: Promise<PullDiff | null>;
  reviewed: Promise<Diff>;
  change: Promise<FetchedChange>;
}

export function readChange(reading: PullReading, sent: ReadOptions["sent"], wantsSnapshot: boolean): PendingChange {
  const atOnce = readAtOnce(reading);
  // Not the diff from the list of files, which may itself be waiting for the tarball.
  const changedPaths = async (): Promise<string[]> =>
    (sent.diff ?? (await atOnce.catch(() => null)))?.files.map(({ path }) => path) ?? [];
  const archive = wantsSnapshot && !sent.snapshot ? orProblem(readTarball(reading, changedPaths)) : null;
  const fetched = readPullDiff(reading, atOnce, async () => {
    const snapshot = await archive;
    return snapshot instanceof Problem ? null : snapshot;
  });
  const own = fetched.catch((error: unknown) => {
    if (sent.diff && error instanceof Problem && error.status === 413) return null;
    throw error;
  });
  const reviewed = sent.diff ? Promise.resolve(sent.diff) : fetched.then(({ diff }) => diff);
  const files = archive
    ? Promise.all([archive, reviewed, reading.headTree()]).then(([held, diff]) => completeSnapshot(reading, held, diff))
    : { snapshot: sent.snapshot, gaps: [] };
  const change = Promise.all([own, reviewed, readHistory(reading), files]).then(
    ([pullDiff, diff, history, { snapshot, gaps }]) => {
      const settled = settle(diff, pullDiff, history);
      return { ...settled, snapshot, gaps: [...settled.gaps, ...gaps] };
    },
  );
  return { own, reviewed, change };
}

function settle(reviewed: Diff, own: PullDiff | null, history: CommitHistory): Omit<FetchedChange, "snapshot"> {
  const isSent = reviewed !== own?.diff;
  if (!own || (isSent && isOtherDiff(reviewed, own)))
    return { diff: reviewed, gaps: [], unanchorable: own?.unanchorable ?? [], hasOtherDiff: true };
  const diff = withHistory(reviewed, history.commits);
  const shown = new Set(own.diff.files.map(({ path }) => path));
  return {
    diff,
    gaps: [...(isSent ? [] : own.gaps), ...history.gaps],
    unanchorable: [...own.unanchorable, ...diff.files.map(({ path }) => path).filter((path) => !shown.has(path))],
    hasOtherDiff: false,
  };
}

/** `archive` holds the head's files, from which a missing patch may be rebuilt. */
async function readPullDiff(
  reading: PullReading,
  atOnce: Promise<Diff | null>,
  archive: () => Promise<Snapshot | null>,
): Promise<PullDiff> {
  const diff = await atOnce;
  if (!diff) return readFileList(reading, archive);
  const unanchorable = diff.files.filter(({ hunks }) => hunks.length === 0).map(({ path }) => path);
  return { diff, unanchorable, unread: new Set(), isCut: false, gaps: [] };
}

/** Null when the diff is too large for GitHub or for its room, cannot be read, or lacks files. */
async function readAtOnce({ requests, pull, room }: PullReading): Promise<Diff | null> {
  const bytes = await orProblem(requests.bytes(`pulls/${pull.number}`, "application/vnd.github.diff", MAX_DIFF_BYTES));
  if (bytes instanceof Refusal && TOO_LARGE.includes(bytes.githubStatus)) return null;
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
