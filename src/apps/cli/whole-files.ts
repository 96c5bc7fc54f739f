/** Files and folders that are reviewed whole. */
import { lstatSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { isConfig } from "../../engine/ingest/conventions/config.ts";
import { isBinary, isUtf16WithoutBom } from "../../engine/ingest/snapshot/kinds.ts";
import { code, listed } from "../../shared/wording.ts";
import { refusal } from "./failure.ts";
import { diffOfWholeFiles } from "./git/diffs.ts";
import { asGitPath, type Files, listUntracked, READ_BYTES, readWorkingFiles } from "./git/files.ts";
import { Git } from "./git/git.ts";
import { changeIdOf, findRepository, type GitRepository, nameOfFolder } from "./git/repository.ts";
import { isFolder, type Material } from "./material.ts";
import { scratchFolder } from "./scratch.ts";
import { treeInFolder } from "./tree.ts";

interface NamedPath {
  path: string;
  isFile: boolean;
}

function placeOf(given: string): NamedPath {
  const stats = lstatSync(resolve(given));
  if (stats.isSymbolicLink()) throw refusal(`${code(given)} is a symbolic link. Name what it points to.`);
  if (!stats.isFile() && !stats.isDirectory())
    throw refusal(`${code(given)} is neither a file nor a folder. To pipe a diff in, use \`-\`.`);
  return { path: realpathSync(given), isFile: stats.isFile() };
}

const folderOf = ({ path, isFile }: NamedPath): string => (isFile ? dirname(path) : path);

function holds(folder: string, { path }: NamedPath): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

function commonFolder(start: string, places: readonly NamedPath[]): string {
  const isEnough = places.every((place) => holds(start, place)) || dirname(start) === start;
  return isEnough ? start : commonFolder(dirname(start), places);
}

/** An empty repository elsewhere lets git apply the folder's .gitignore files. */
async function gitOver(root: string): Promise<Git> {
  const git = new Git(root, { GIT_DIR: scratchFolder(), GIT_WORK_TREE: root, GIT_INDEX_FILE: undefined });
  await git.bytes(["init", "--quiet", "--template="]);
  return git;
}

/** A file that was cut short is read again, so that half of it is not taken for the whole. */
function wholeTexts(root: string, files: Files): Files {
  // UTF-16 with no BOM is sent on, so that the service names it.
  const texts = [...files].filter(([, content]) => !content || !isBinary(content) || isUtf16WithoutBom(content));
  const cut = texts.filter(([, content]) => content?.length === READ_BYTES).map(([path]) => path);
  return new Map([...texts, ...readWorkingFiles(root, cut, Number.POSITIVE_INFINITY)]);
}

/** `root` is where the paths of their review start. */
export async function locate(
  given: readonly [string, ...string[]],
): Promise<{ places: NamedPath[]; repository: GitRepository | null; root: string }> {
  const places = given.map(placeOf);
  const common = commonFolder(folderOf(placeOf(given[0])), places);
  const repository = await findRepository(common);
  const root = repository?.git.folder ?? (places.every((one) => holds(process.cwd(), one)) ? process.cwd() : common);
  return { places, repository, root };
}

export async function wholeFiles(given: readonly [string, ...string[]]): Promise<Material> {
  const { places, repository, root } = await locate(given);
  const from = (wanted: readonly NamedPath[]): string[] =>
    wanted.map(({ path }) => relative(root, path).replaceAll(sep, "/") || ".");
  const folders = from(places.filter(({ isFile }) => !isFile));
  // A file that is named is reviewed even if git ignores it.
  const named = from(places.filter(({ isFile }) => isFile)).map(asGitPath);
  const prefixes = folders.map((folder) => (folder === "." ? "" : asGitPath(`${folder}/`)));
  const isChosen = (path: string): boolean => named.includes(path) || prefixes.some((one) => path.startsWith(one));

  let others: string[] = [];
  if (repository) others = await listUntracked(repository.git);
  else if (folders.length > 0) others = await listUntracked(await gitOver(root), folders);
  const paths = [...others, ...named];
  const tree = repository && (await treeInFolder(repository.git, paths));
  const loose = tree ? [] : readWorkingFiles(root, paths);
  const files = tree ?? new Map(loose);
  const chosen = [...files.keys()].filter(isChosen);
  if (chosen.length === 0) throw refusal(`There are no files in ${listed(given.map(code))} that git does not ignore.`);
  const known = {
    changeId: repository ? changeIdOf(repository) : nameOfFolder(root),
    nested: others.filter((path) => isFolder(path) && isChosen(path)),
  };
  // With a diff, the rest of the repository gives callers, tests and conventions. Without one, all is reviewed.
  if (repository && tree && chosen.length < tree.size) {
    // A config that the diff adds would not govern its folder.
    const added = chosen.filter((path) => !isConfig(path) || named.includes(path));
    return { ...known, tree, diff: await diffOfWholeFiles(repository.git, added) };
  }
  const contents = [...(tree ?? [])].map(([path, file]) => [path, file && Buffer.from(file.content())] as const);
  return { ...known, files: wholeTexts(root, new Map([...contents, ...loose])) };
}
