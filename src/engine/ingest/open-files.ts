/** Makes the files of a change out of its diff: each with its text, its role, and all of it that is new to review. */
import { LRUCache } from "lru-cache";
import { type Gap, unfinished } from "../../contract/gaps.ts";
import { isMigration, registry } from "../../languages/index.ts";
import type { Pace } from "../../shared/budget.ts";
import { isWorkflow } from "../../shared/paths.ts";
import { decodeText, splitLines } from "../../shared/text.ts";
import { code, listed } from "../../shared/wording.ts";
import { ChangedFile, type Treatment } from "./changed-file.ts";
import type { Configs } from "./conventions/configs.ts";
import type { Diff, FileDiff } from "./diff/types.ts";
import { isCode } from "./roles/judge.ts";
import { laxityOf, Roles } from "./roles/roles.ts";
import { holdsCredentials } from "./secrets/credential-files.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";
import { asAdded } from "./whole-files.ts";

const FILES_KEPT = 8;

type OldText = (path: string) => Promise<string | null>;

/** Gives a file's lines. Only the latest few are kept unpacked, since thousands of changed files would not fit. */
function recentLinesOf(snapshot: Snapshot | null): (file: FileDiff) => (() => readonly string[]) | null {
  const recent = new LRUCache<string, readonly string[]>({
    max: FILES_KEPT,
    memoMethod: (path) => splitLines(decodeText(snapshot?.bytes(path) ?? new Uint8Array())),
  });
  return ({ status, kind, uncomposed, binary, path }) => {
    const hasText = status !== "deleted" && status !== "added" && kind === "file" && !uncomposed && !binary;
    return hasText && snapshot?.isKept(path) ? () => recent.memo(path) : null;
  };
}

export function oldSideOf(diff: Diff, snapshot: Snapshot | null): OldText {
  const newPaths = new Set(diff.files.map(({ path }) => path));
  const byOldPath = new Map(diff.files.map((file) => [(file.status === "renamed" && file.oldPath) || file.path, file]));
  const linesOf = recentLinesOf(snapshot);
  return async (path) => {
    const changed = byOldPath.get(path);
    if (!changed) return newPaths.has(path) ? null : ((await snapshot?.read(path)) ?? null);
    return changed.isOldSideUnknown ? null : new ChangedFile(changed, linesOf(changed)).oldText();
  };
}

function familyOf(path: string): string | undefined {
  const language = registry.languageOf(path);
  return language?.family ?? language?.name;
}

/** The new name brings in rules that the old one kept out. */
function meetsNewRules(from: string, to: string): boolean {
  const becomes = (test: (path: string) => boolean): boolean => test(to) && !test(from);
  return (
    (familyOf(to) !== undefined && familyOf(to) !== familyOf(from)) ||
    [isCode, isMigration, isWorkflow, holdsCredentials].some(becomes)
  );
}

interface OpenInput {
  diff: Diff;
  snapshot: Snapshot | null;
  hasOldSide: boolean;
  oldText: OldText;
  configs: Configs;
  language: string | null;
  pace: Pace;
}

interface FileOpener {
  roles: Roles;
  open(file: FileDiff): Promise<ChangedFile>;
  /** What could not be seen of the files opened so far. */
  gaps(): Gap[];
}

export async function fileOpener(input: OpenInput): Promise<FileOpener> {
  const { diff, snapshot, configs, language } = input;
  const linesOf = recentLinesOf(snapshot);
  const isIgnored = (path: string): boolean => configs.isIgnored(path);
  const unjudged = diff.files.map((file) => new ChangedFile(file, linesOf(file)));
  const roles = await Roles.read({ ...input, files: unjudged, configured: (path) => configs.roleOf(path) });
  const unseen: string[] = [];
  const open = async (given: FileDiff): Promise<ChangedFile> => {
    const file = new ChangedFile(given, linesOf(given));
    const { path, oldPath, kind, binary } = file.diff;
    const treatment: Treatment = {
      ...roles.of(path),
      language,
      isIgnored: isIgnored(oldPath ?? path) && isIgnored(path),
    };
    const before = oldPath !== null && kind === "file" && !binary ? roles.before(file) : null;
    const isJudged = !treatment.isIgnored && !treatment.origin && treatment.role !== "documentation";
    // What comes out from under another name has never been held to these rules, so all of it is new.
    const isNew =
      isJudged &&
      oldPath !== null &&
      before !== null &&
      (isIgnored(oldPath) ||
        (isCode(path) && (laxityOf(before) > laxityOf(treatment) || roles.losesClaim(oldPath, path))) ||
        meetsNewRules(oldPath, path));
    const text = isNew && file.whole ? await snapshot?.read(path) : null;
    if (isNew && !text && !file.whole && treatment.role !== "test") unseen.push(path);
    const hunks = text ? asAdded(path, text).hunks : file.diff.hunks;
    return new ChangedFile({ ...given, hunks }, linesOf(given), treatment);
  };
  const gapFor = (paths: readonly string[], why: string): Gap[] =>
    paths.length > 0 ? [unfinished("diff-unread", `${listed(paths.map(code))}: ${why}`, paths)] : [];
  const gaps = (): Gap[] => [
    ...gapFor(
      unseen,
      `a rename brings this under rules that it was never held to, and the diff does not show all of it. Send the repository as ${code("archive")}.`,
    ),
    ...gapFor([...roles.putToUse], "real code loads this, which takes requests and was never reviewed as real code."),
  ];
  return { roles, open, gaps };
}
