/** Which of the files that an archive lacks are worth a request, and in what order. */

import { kindOf } from "../../../../../engine/ingest/snapshot/kinds.ts";
import { dialectOf } from "../../../../../languages/index.ts";
import { baseName, folderOf, unreviewableByName } from "../../../../../shared/paths.ts";
import { wordsOf } from "../../../../../shared/wording.ts";

const CONVENTION = /^(?:CLAUDE\.md|AGENTS\.md|REVIEW\.md|CODEOWNERS|\.deep-review\.json)$/;
const LINTER = /^(?:eslint\.config\.\w+|\.eslintrc.*|(?:phpcs|phpmd|checkstyle|pmd)\.xml)$/;
const NOT_SETTINGS = /^\.git|\.(?:mdx?|rst)$/i;
const NO_SAMPLE = new Uint8Array(0);

/** Convention files and then settings, where they govern a changed file. */
export function governing(paths: readonly string[], changed: readonly string[]): string[] {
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
export function nearestSource(paths: readonly string[], changed: readonly string[]): string[] {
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
