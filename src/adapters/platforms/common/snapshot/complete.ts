/** Makes the head's files out of its tarball, which `git archive` may have thinned out or rewritten. */

import { type Gap, gap, unfinished } from "../../../../contract/gaps.ts";
import { matchesSide } from "../../../../engine/ingest/diff/apply.ts";
import type { Diff, FileDiff } from "../../../../engine/ingest/diff/types.ts";
import { snapshotOfTexts } from "../../../../engine/ingest/snapshot/files.ts";
import { kindOf } from "../../../../engine/ingest/snapshot/kinds.ts";
import { isIgnored } from "../../../../engine/ingest/snapshot/limits.ts";
import type { Snapshot } from "../../../../engine/ingest/snapshot/snapshot.ts";
import { type ContentOrigin, originsOf, viewOf } from "../../../../engine/ingest/snapshot/view.ts";
import { dialectOf, unreviewableByName } from "../../../../languages/index.ts";
import { baseName, folderOf } from "../../../../shared/paths.ts";
import { Problem } from "../../../../shared/problem.ts";
import { splitLines } from "../../../../shared/text.ts";
import { code, listed, wordsOf } from "../../../../shared/wording.ts";
import { type RequestAllowance, readBlobs } from "../blobs.ts";
import { reasonOf } from "../context.ts";
import { type Reading, type Tree, type TreeEntry, treeOf } from "../reading.ts";
import { exactBytes } from "./archive.ts";

// Which of the files that an archive lacks are worth a request, and in what order.

const CONVENTION = /^(?:CLAUDE\.md|AGENTS\.md|REVIEW\.md|CODEOWNERS|\.deep-review\.json)$/;
const LINTER = /^(?:eslint\.config\.\w+|\.eslintrc.*|(?:phpcs|phpmd|checkstyle|pmd)\.xml)$/;
const NOT_SETTINGS = /^\.git|\.(?:mdx?|rst)$/i;
const NO_SAMPLE = new Uint8Array(0);

/** Convention files and then settings, where they govern a changed file. */
function governing(paths: readonly string[], changed: readonly string[]): string[] {
  const folders = new Set([""]);
  for (const path of changed)
    for (let folder = folderOf(path); !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
  const conventions = paths.filter(
    (path) =>
      CONVENTION.test(baseName(path)) && folders.has(folderOf(path).replace(/(?:^|\/)\.claude$|^\.github$|^docs$/, "")),
  );
  const settings = paths.filter((path) => folders.has(folderOf(path)) && isSettings(baseName(path)));
  return [...new Set([...conventions, ...settings])];
}

function isSettings(name: string): boolean {
  return LINTER.test(name) || (kindOf(name, NO_SAMPLE) === "project" && !NOT_SETTINGS.test(name));
}

/** Source and tests: first those named like a changed file, then those whose folders are. */
function nearestSource(paths: readonly string[], changed: readonly string[]): string[] {
  const stems = new Set(changed.map(stemOf));
  const folders = new Set(changed.map(folderOf));
  const folderWords = new Set([...folders].flatMap(wordsOf));
  const nearness = (path: string): number =>
    (stems.has(stemOf(path)) ? 1000 : 0) +
    (folders.has(folderOf(path)) ? 100 : 0) +
    wordsOf(folderOf(path)).filter((word) => folderWords.has(word)).length -
    (unreviewableByName(path) ? 10_000 : 0);
  return paths
    .filter((path) => dialectOf(path))
    .map((path) => ({ path, score: nearness(path) }))
    .sort((a, b) => b.score - a.score)
    .map(({ path }) => path);
}

/** The same for a file and its test. */
function stemOf(path: string): string {
  return wordsOf(baseName(path).replace(/\.\w+$/, ""))
    .filter((word) => !/^(?:tests?|spec)$/.test(word))
    .join(" ");
}

/** For changed files, conventions and settings. Without a token, GitHub allows 60 requests an hour. */
const NEEDED: RequestAllowance = { batches: 8, singles: 25 };
const NEARBY: RequestAllowance = { batches: 4, singles: 0 };

const isRegular = ({ mode }: TreeEntry): boolean => mode.startsWith("100");

/** `expected` is null if nothing can have been left out of the archive. */
export async function completeSnapshot(
  reading: Reading,
  archive: Snapshot | Problem,
  diff: Diff,
  expected: Tree | null,
): Promise<{ snapshot: Snapshot; gaps: Gap[] }> {
  const tree = expected ?? treeOf([], false);
  const isKnown = expected?.isWhole ?? true;
  const held = archive instanceof Problem ? null : archive;
  const origins = held ? originsOf(held) : new Map<string, ContentOrigin>();
  const absent = [...tree.entries.values()]
    .filter((entry) => isRegular(entry) && !origins.has(entry.path) && !isIgnored(entry.path))
    .map(({ path }) => path);
  const changed = diff.files.map(({ path }) => path);
  const inexact: string[] = [];
  for (const file of diff.files) if (await needsFetching(file, held, tree)) inexact.push(file.path);

  const needed = new Set([...governing(absent, changed), ...inexact]);
  const nearby = held ? nearestSource(absent, changed).filter((path) => !needed.has(path)) : [];
  const texts = await Promise.all([
    readTexts(reading, tree, [...needed], NEEDED),
    readTexts(reading, tree, nearby, NEARBY),
  ]);
  const fetched = await snapshotOfTexts(new Map(texts.flat()));
  if (archive instanceof Problem) {
    const text = `The repository's archive could not be read, so callers and tests outside the changed files were not looked for. ${causeOf(archive, reading)}`;
    return { snapshot: { ...fetched, hasAllSource: false }, gaps: [unfinished("snapshot-partial", text)] };
  }

  const unread = [...new Set([...absent, ...inexact.filter((path) => archive.isKept(path))])].filter(
    (path) => !fetched.isKept(path),
  );
  // They stay listed, so that nothing takes them for files that do not exist.
  const sizes: Snapshot = { ...fetched, size: (path) => tree.entries.get(path)?.size ?? archive.size(path) };
  for (const path of unread) origins.set(path, { snapshot: sizes, path, isWithheld: true });
  for (const [path, origin] of originsOf(fetched)) origins.set(path, origin);
  const hasAllSource = archive.hasAllSource && isKnown && !unread.some((path) => dialectOf(path));
  return {
    snapshot: viewOf(origins, {
      gaps: [...archive.gaps, ...gapsOf(reading.requests.title, unread, isKnown)],
      hasAllSource,
    }),
    gaps: [],
  };
}

/** The archive reader's own messages tell an uploader what to send instead. */
function causeOf(failure: Problem, { requests }: Reading): string {
  if (failure.code.startsWith(`${requests.host}_`)) return reasonOf(failure);
  return failure.status === 413 ? "It is too large." : "It arrived damaged or cut off.";
}

async function needsFetching(file: FileDiff, archive: Snapshot | null, tree: Tree): Promise<boolean> {
  if (file.status === "deleted" || file.kind !== "file" || file.binary) return false;
  const entry = tree.entries.get(file.path);
  if (entry) return isRegular(entry) && !(await exactBytes(archive, entry));
  if (tree.isWhole) return false;
  const text = (await archive?.read(file.path)) ?? null;
  return text === null || !matchesSide(splitLines(text), file.hunks, "new");
}

async function readTexts(
  { files, headSha }: Reading,
  tree: Tree,
  paths: readonly string[],
  allowance: RequestAllowance,
): Promise<Array<[string, Uint8Array]>> {
  const wanted = paths.map((path) => ({ commit: headSha, path, size: tree.entries.get(path)?.size }));
  return [...(await readBlobs(files, wanted, allowance))].flatMap(([{ path }, content]) =>
    content === "binary" ? [] : [[path, content] as [string, Uint8Array]],
  );
}

function gapsOf(title: string, unread: readonly string[], isKnown: boolean): Gap[] {
  const names = unread.toSorted((a, b) => Number(!dialectOf(a)) - Number(!dialectOf(b))).map(code);
  return [
    ...(names.length > 0
      ? [
          gap(
            "snapshot-partial",
            `Not read, since \`.gitattributes\` keeps them out of ${title}'s archive or alters them there: ${listed(names)}.`,
            unread.slice(0, 100),
          ),
        ]
      : []),
    ...(isKnown
      ? []
      : [
          gap("snapshot-partial", `${title} did not list all of the repository's files, so its archive may lack some.`),
        ]),
  ];
}
