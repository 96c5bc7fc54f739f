import type { Assets } from "../core/assets.ts";
import { type Gap, gap, unfinished } from "../core/gap.ts";
import { splitLines } from "../core/text.ts";
import { code, listed } from "../core/wording.ts";
import type { Complexity } from "../report/schema.ts";
import type { Cache } from "../store/store.ts";
import { ChangedFile } from "./changed-file.ts";
import { loadStatements, type Statement } from "./conventions/statements.ts";
import type { Commit, Diff } from "./diff/types.ts";
import { gapsOfFiles } from "./file-gaps.ts";
import { loadProfiles, type Profile } from "./profiles.ts";
import { findSecrets } from "./secrets/find.ts";
import { createMasker } from "./secrets/mask.ts";
import { analyseSize } from "./size.ts";
import { reconcile } from "./snapshot/reconcile.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";
import { diffOfWholeFiles } from "./whole-files.ts";

/** What a caller sends. With no diff, the snapshot's files are reviewed whole. */
export interface Submission {
  diff: Diff | null;
  snapshot: Snapshot | null;
  /** Read as the repository's CLAUDE.md. */
  conventions: string | null;
  title: string | null;
  description: string | null;
}

/** All that is known about the change once it has been read. */
export interface Change {
  files: readonly ChangedFile[];
  file(path: string): ChangedFile | undefined;
  /** The new side of the repository, if it came and fits the diff. */
  snapshot: Snapshot | null;
  /** A file of the repository as it was before the change; null if it did not exist or is not known. */
  oldText(path: string): Promise<string | null>;
  intent: { title: string | null; description: string | null; commits: readonly Commit[] };
  profiles: ReadonlyMap<string, Profile>;
  conventions: { text: string; statements: readonly Statement[] } | null;
  size: Complexity;
  /** Hides secrets. All text from the change passes through it before it is shown, stored or sent. */
  mask(text: string): string;
  gaps: readonly Gap[];
}

export async function ingest(submission: Submission, assets: Assets, cache: Cache): Promise<Change> {
  const { diff, snapshot, gaps } = await align(submission);
  const files: ChangedFile[] = [];
  for (const file of diff.files) {
    const hasText = file.status !== "deleted" && file.status !== "added" && file.kind === "file" && !file.uncomposed;
    const text = hasText ? await snapshot?.read(file.path) : null;
    files.push(new ChangedFile(file, typeof text === "string" ? splitLines(text) : null));
  }
  const languages = [
    ...new Set(files.flatMap(({ language, skipped }) => (language && !skipped ? [language] : []))),
  ].sort();
  const text = submission.conventions;
  const [profiles, [statements = []]] = await Promise.all([
    loadProfiles(languages, assets, cache),
    loadStatements(text === null ? [] : [text], cache),
  ]);
  const byPath = new Map(files.map((file) => [file.path, file]));
  const byOldPath = new Map(
    files.map((file) => [(file.diff.status === "renamed" && file.diff.oldPath) || file.path, file]),
  );
  return {
    files,
    file: (path) => byPath.get(path),
    snapshot,
    async oldText(path) {
      const changed = byOldPath.get(path);
      if (changed) return changed.oldText();
      return byPath.has(path) ? null : ((await snapshot?.read(path)) ?? null);
    },
    intent: { title: submission.title, description: submission.description, commits: diff.commits },
    profiles,
    conventions: text === null ? null : { text, statements },
    size: analyseSize(files),
    mask: createMasker(files.flatMap(secretsIn)),
    gaps: [...diff.unread.map(unfinished), ...gaps, ...gapsOfFiles(files)],
  };
}

/** Brings the diff and the uploaded files to the same side. */
async function align({ diff, snapshot }: Submission): Promise<{ diff: Diff; snapshot: Snapshot | null; gaps: Gap[] }> {
  if (!snapshot) return { diff: diff ?? { files: [], commits: [], unread: [] }, snapshot, gaps: [] };
  if (!diff) return { diff: await diffOfWholeFiles(snapshot), snapshot, gaps: snapshot.gaps.map(unfinished) };
  const fitted = await reconcile(snapshot, diff);
  const gaps = fitted.snapshot.gaps.map(gap);
  if (fitted.mismatched.length > 0) {
    const paths = listed(fitted.mismatched.map(code));
    gaps.push(gap(`The uploaded ${paths} matched neither side of the diff, so only the hunks were reviewed.`));
  }
  return { diff, snapshot: fitted.side === "neither" ? null : fitted.snapshot, gaps };
}

function secretsIn(file: ChangedFile): string[] {
  const runs = [
    ...file.hunkExcerpts("new").map(({ lines }) => lines),
    ...(file.diff.deletions > 0 ? file.hunkExcerpts("old").map(({ lines }) => lines) : []),
    file.diff.transient.map(({ text }) => text),
  ];
  return runs.flatMap((lines) => findSecrets(lines, file.path).flatMap(({ values }) => values));
}
