import { type Gap, gap, unfinished } from "../../contract/gaps.ts";
import type { Lesson } from "../../contract/history.ts";
import type { Complexity } from "../../contract/report.ts";
import type { Assets } from "../../shared/assets.ts";
import { type Pace, paceOf } from "../../shared/budget.ts";
import { sum } from "../../shared/collections.ts";
import type { Cache } from "../../shared/store.ts";
import { refuseMisreadUtf16 } from "../../shared/text.ts";
import { code, listed } from "../../shared/wording.ts";
import type { ToolRun } from "../other-tools/sarif.ts";
import { withBinaryText } from "./binary-text.ts";
import type { ChangedFile } from "./changed-file.ts";
import { Configs } from "./conventions/configs.ts";
import { Conventions } from "./conventions/conventions.ts";
import { readLinters } from "./conventions/linters.ts";
import { type Suppression, suppressionsIn } from "./conventions/suppressions.ts";
import { type KnownRule, topicsOf } from "./conventions/topics.ts";
import { gapsOfLeftOut, withoutLines } from "./diff/leave-out.ts";
import type { Commit, Diff, FileDiff } from "./diff/types.ts";
import { gapsOfFiles } from "./file-gaps.ts";
import { MAX_CHANGE_LINES, refuseTooManyLines } from "./limits.ts";
import { Narrowing } from "./narrowing.ts";
import { fileOpener, oldSideOf } from "./open-files.ts";
import { loadProfiles, type Profile } from "./profiles.ts";
import type { PullRequest } from "./pull-request.ts";
import type { Roles } from "./roles/roles.ts";
import { isCredentialFile } from "./secrets/credential-files.ts";
import { hiddenIn } from "./secrets/in-change.ts";
import { createMasker, type Hidden } from "./secrets/mask.ts";
import { analyseSize } from "./size.ts";
import { reconcile } from "./snapshot/reconcile.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";
import { diffOfWholeFiles } from "./whole-files.ts";

const WORK_FOR_A_FILE = 300;
const WORK_FOR_A_LINE = 10;
/** These take less time than any deadline can be kept to. */
const LINES_ALWAYS_READ = 2000;

/** What a caller sends. With no diff, the snapshot's files are reviewed whole. */
export interface Submission {
  diff: Diff | null;
  snapshot: Snapshot | null;
  /** Read as the repository's CLAUDE.md. */
  conventions: string | null;
  /** Only the changes in these files and folders are reviewed. */
  paths?: readonly string[];
  /** By path, each `.deep-review.json` to use in place of the repository's. */
  configs?: Readonly<Record<string, string>>;
  title: string | null;
  description: string | null;
  /** The pull request that was named, as `owner/name#12`, whether or not it could be read. */
  reference?: string;
  pullRequest?: PullRequest;
  /** The caller sent files or conventions in place of the pull request's own. */
  hasOwnFiles?: boolean;
  /** What other tools found in the same change. */
  toolRuns?: readonly ToolRun[];
  /** What the team has dismissed again and again in this repository. */
  lessons?: readonly Lesson[];
  /** What could not be fetched. */
  gaps?: readonly Gap[];
  /** How many files the graph has memory for. By default, any number. */
  graphRoom?: number;
}

export interface IngestOptions {
  /** The profile for all code, in place of the one that each file's extension gives. */
  language: string | null;
  /** What a config and the conventions may speak of. */
  rules: readonly KnownRule[];
  assets: Assets;
  cache: Cache;
  pace?: Pace;
  /** Once it is true, the remaining files are named and not read. */
  isLate?(): boolean;
}

/** All that is known about the change once it has been read. */
export interface Change {
  files: readonly ChangedFile[];
  /** All of them, unless the review is narrowed. */
  reviewed: readonly ChangedFile[];
  narrowing: Narrowing;
  file(path: string): ChangedFile | undefined;
  /** What any file of the repository is for. */
  roles: Roles;
  /** The new side of the repository, if it came and fits the diff. */
  snapshot: Snapshot | null;
  /** A file of the repository as it was before the change; null if it did not exist or is not known. */
  oldText(path: string): Promise<string | null>;
  intent: { title: string | null; description: string | null; commits: readonly Commit[] };
  pullRequest: PullRequest | null;
  lessons: readonly Lesson[];
  profiles: ReadonlyMap<string, Profile>;
  /** These three come from the old side, so that a change cannot switch off its own review. */
  conventions: Conventions;
  configs: Configs;
  isLinted(linterRuleIds: readonly string[]): boolean;
  suppressions: readonly Suppression[];
  size: Complexity;
  /** Hides secrets. All text from the change passes through it before it is shown, stored or sent. */
  mask(text: string): string;
  /** The file is all secret, or was under its old name, so none of its values is shown. */
  holdsCredentials(path: string): boolean;
  gaps: readonly Gap[];
}

/** The upload is taken for all of the repository if no source was dropped and it holds more than the changed files. */
export function isWholeRepository({ snapshot, file }: Change): boolean {
  return snapshot?.hasAllSource === true && snapshot.list().some((path) => !file(path));
}

export async function ingest(
  submission: Submission,
  { language, rules, assets, cache, pace = paceOf(), isLate }: IngestOptions,
): Promise<Change> {
  refuseMisreadUtf16(submission.conventions ?? "", "The conventions file");
  const { diff, snapshot, gaps } = await align(submission);
  refuseTooManyLines(sum(diff.files, lineCountOf));
  // Files that are reviewed whole have no old side, so their conventions are those among them.
  const oldText = submission.diff
    ? oldSideOf(diff, snapshot)
    : async (path: string) => (await snapshot?.read(path)) ?? null;
  const narrowing = new Narrowing(diff.files, submission.paths);
  const configs = await Configs.read({
    diff,
    snapshot,
    oldText,
    previewed: submission.configs,
    paths: diff.files.filter(narrowing.includes).flatMap(({ path, oldPath }) => [path, oldPath ?? path]),
    ruleIds: rules.map(({ id }) => id),
  });
  const opener = await fileOpener({
    diff,
    snapshot,
    hasOldSide: submission.diff !== null,
    oldText,
    configs,
    language,
    pace,
  });
  const { roles } = opener;
  const files: ChangedFile[] = [];
  const secrets: Hidden[][] = [];
  const suppressions: Suppression[][] = [];
  const late: string[] = [];
  let linesRead = 0;
  for (const given of diff.files) {
    linesRead += lineCountOf(given);
    const one = linesRead > LINES_ALWAYS_READ && given.hunks.length > 0 && isLate?.() ? withoutLines(given) : given;
    if (one !== given) late.push(one.path);
    const file = await opener.open(one);
    files.push(file);
    secrets.push(hiddenIn(file));
    if (narrowing.includes(file)) suppressions.push(suppressionsIn(file));
    await pace(WORK_FOR_A_FILE + WORK_FOR_A_LINE * lineCountOf(file.diff));
  }

  const reviewed = files.filter(narrowing.includes);
  const languages = [
    ...new Set(
      reviewed
        .flatMap((file) => [file, ...file.otherRegions()])
        .flatMap((file) => (file.language && (!file.skipped || file.screenedFrom) ? [file.language] : [])),
    ),
  ].sort();
  const [profiles, conventions] = await Promise.all([
    loadProfiles(languages, assets, cache),
    Conventions.read(
      reviewed.map(({ path }) => path),
      submission.conventions,
      oldText,
      topicsOf(rules),
      cache,
    ),
  ]);
  const byPath = new Map(files.map((file) => [file.path, file]));
  return {
    files,
    reviewed,
    narrowing,
    file: (path) => byPath.get(path),
    roles,
    snapshot,
    oldText,
    intent: { title: submission.title, description: submission.description, commits: diff.commits },
    pullRequest: submission.pullRequest ?? null,
    lessons: submission.lessons ?? [],
    profiles,
    conventions,
    configs,
    isLinted: snapshot ? await readLinters(oldText) : () => false,
    suppressions: suppressions.flat(),
    size: analyseSize(reviewed),
    mask: createMasker(secrets.flat()),
    holdsCredentials: (path) => isCredentialFile(byPath.get(path)?.diff ?? { path, oldPath: null }),
    gaps: [
      ...(submission.gaps ?? []),
      ...diff.unread,
      ...gapsOfLeftOut(late, "The review's deadline came first"),
      ...configs.gaps,
      ...gaps,
      ...opener.gaps(),
      ...gapsOfFiles(reviewed, roles, snapshot),
    ],
  };
}

/** Brings the diff and the uploaded files to the same side. */
async function align({ diff, snapshot }: Submission): Promise<{ diff: Diff; snapshot: Snapshot | null; gaps: Gap[] }> {
  if (!snapshot) return { diff: diff ?? { files: [], commits: [], unread: [] }, snapshot, gaps: [] };
  if (!diff)
    return {
      diff: await diffOfWholeFiles(snapshot),
      snapshot,
      gaps: snapshot.gaps.map((one) => ({ ...one, unfinished: true })),
    };
  const fitted = await reconcile(snapshot, diff);
  // Files sent one by one claim less than an archive, which stands for the whole repository.
  if (fitted.side === "neither" && snapshot.mayHaveTopFolder) {
    const text =
      "The archive is not the repository of this diff: it holds none of the changed files as the diff shows them. Only the hunks were reviewed.";
    return { diff, snapshot: null, gaps: [unfinished("snapshot-mismatch", text, fitted.mismatched)] };
  }
  const gaps = [...fitted.snapshot.gaps];
  if (fitted.mismatched.length > 0) {
    const paths = listed(fitted.mismatched.map(code));
    gaps.push(
      gap(
        "snapshot-mismatch",
        `The uploaded ${paths} matched neither side of the diff, so only the hunks were reviewed.`,
        fitted.mismatched,
      ),
    );
  }
  if (fitted.side === "neither") return { diff, snapshot: null, gaps };
  const room = MAX_CHANGE_LINES - sum(diff.files, lineCountOf);
  return { diff: await withBinaryText(diff, fitted.snapshot, room), snapshot: fitted.snapshot, gaps };
}

function lineCountOf({ hunks }: FileDiff): number {
  return sum(hunks, ({ lines }) => lines.length);
}
