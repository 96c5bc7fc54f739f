/** What the commits of a pull request add and remove again, which its diff does not show. */
import { type Gap, gap } from "../../../../../contract/gaps.ts";
import { readDiff } from "../../../../../engine/ingest/diff/read-diff.ts";
import { scan } from "../../../../../engine/ingest/diff/scan.ts";
import { readSource } from "../../../../../engine/ingest/diff/source.ts";
import type { Diff, DiffLine, FileDiff, TransientLine } from "../../../../../engine/ingest/diff/types.ts";
import { findSecrets } from "../../../../../engine/ingest/secrets/find.ts";
import type { PullReading } from "../pull.ts";
import { orNull } from "../requests.ts";
import { MAX_DIFF_BYTES } from "./pull-diff.ts";

/** GitHub shows no more of a pull request. */
const MAX_COMMITS = 250;

export interface CommitHistory {
  /** Those with transient lines, each as a file with no net change. */
  files: FileDiff[];
  gaps: Gap[];
}

export async function readHistory({ requests, pull }: PullReading): Promise<CommitHistory> {
  if (pull.commits <= 1) return { files: [], gaps: [] };
  const series = requests.bytes(`pulls/${pull.number}`, "application/vnd.github.patch", MAX_DIFF_BYTES);
  const files = await orNull(series.then((bytes) => (bytes?.length ? filesOf(bytes) : null)));
  if (files && pull.commits <= MAX_COMMITS) return { files, gaps: [] };
  const text =
    "Not every commit could be read on its own, so a secret that one adds and another removes may be missed.";
  return { files: files ?? [], gaps: [gap("commits-unread", text)] };
}

function filesOf(series: Uint8Array): FileDiff[] {
  const { files } = readDiff(series);
  const undone = undoneAcrossMerges(
    files.filter(({ uncomposed }) => uncomposed),
    series,
  );
  return files.flatMap(({ uncomposed: _, ...file }) => {
    const transient = [...file.transient, ...(undone.get(file.path) ?? [])];
    if (transient.length === 0) return [];
    const status = file.status === "deleted" ? "deleted" : "modified";
    return [{ ...file, status, oldPath: null, hunks: [], additions: 0, deletions: 0, transient }];
  });
}

/** A series leaves out merges, so the patches on either side of one do not compose. Their lines are matched by text. */
function undoneAcrossMerges(files: readonly FileDiff[], series: Uint8Array): Map<string, TransientLine[]> {
  if (files.length === 0) return new Map();
  const { patches } = scan(readSource(series));
  return new Map(
    files.map(({ path, transient }) => {
      const standing = new Map<string, TransientLine>();
      const undone = new Set<TransientLine>();
      const known = new Set(transient.map(({ text }) => text));
      for (const [at, { commit, changes }] of patches.entries()) {
        const lines: DiffLine[] = changes
          .filter((change) => change.path === path)
          .flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.lines));
        for (const { kind, text, newLine } of lines) {
          const earlier = standing.get(text);
          if (kind === "removed" && earlier && !known.has(text)) undone.add(earlier);
          if (kind === "added")
            standing.set(text, { text, line: newLine ?? 1, commit: commit?.id?.slice(0, 7) ?? `patch ${at + 1}` });
        }
      }
      return [path, [...undone]];
    }),
  );
}

/** A file that the diff lacks joins it only for a secret's sake, since it would count as changed. */
export function withHistory(diff: Diff, history: CommitHistory): Diff {
  const byPath = new Map(history.files.map((file) => [file.path, file]));
  const files = diff.files.map((file) => {
    const transient = byPath.get(file.path)?.transient ?? [];
    byPath.delete(file.path);
    return file.transient.length > 0 ? file : { ...file, transient };
  });
  const holdsSecret = ({ transient, path }: FileDiff): boolean =>
    findSecrets(
      transient.map(({ text }) => text),
      path,
    ).length > 0;
  return { ...diff, files: [...files, ...[...byPath.values()].filter(holdsSecret)] };
}
