/** The diff and the files to review: the caller's where it sent them, and otherwise the host's. */

import type { Gap } from "../../../contract/gaps.ts";
import { withHistory } from "../../../engine/ingest/diff/history.ts";
import type { Diff } from "../../../engine/ingest/diff/types.ts";
import type { Snapshot } from "../../../engine/ingest/snapshot/snapshot.ts";
import type { ReadOptions } from "../../../service/ports.ts";
import { Problem } from "../../../shared/problem.ts";
import { isOtherDiff, type PullDiff } from "./diff/pull-diff.ts";
import type { CommitHistory, Reading, Tree } from "./reading.ts";
import { orProblem } from "./requests.ts";
import { readTarball } from "./snapshot/archive.ts";
import { completeSnapshot } from "./snapshot/complete.ts";

/** How one host gives a change. */
export interface ChangeSource {
  archivePath: string;
  /** Must not wait for the archive, which asks for it while it is read. */
  changedPaths(): Promise<string[]>;
  /** `archive` holds the head's files, from which a missing patch may be rebuilt. */
  readDiff(archive: () => Promise<Snapshot | null>): Promise<PullDiff>;
  readHistory(): Promise<CommitHistory>;
  /** What the archive should hold; null if nothing can have been left out of it. */
  expectedFiles(archive: Promise<Snapshot | Problem>, diff: Promise<Diff>): Promise<Tree | null>;
}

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

export function readChange(
  reading: Reading,
  source: ChangeSource,
  { sent, wantsSnapshot }: ReadOptions,
): PendingChange {
  const changedPaths = async (): Promise<string[]> =>
    sent.diff?.files.map(({ path }) => path) ?? source.changedPaths().catch(() => []);
  const archive =
    wantsSnapshot && !sent.snapshot ? orProblem(readTarball(reading, source.archivePath, changedPaths)) : null;
  const fetched = source.readDiff(async () => {
    const snapshot = await archive;
    return snapshot instanceof Problem ? null : snapshot;
  });
  const own = fetched.catch((error: unknown) => {
    if (sent.diff && error instanceof Problem && error.status === 413) return null;
    throw error;
  });
  const reviewed = sent.diff ? Promise.resolve(sent.diff) : fetched.then(({ diff }) => diff);
  const files = archive
    ? Promise.all([archive, reviewed, source.expectedFiles(archive, reviewed)]).then(([held, diff, tree]) =>
        completeSnapshot(reading, held, diff, tree),
      )
    : { snapshot: sent.snapshot, gaps: [] };
  const change = Promise.all([own, reviewed, source.readHistory(), files]).then(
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
