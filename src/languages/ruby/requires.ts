/** A constant exists once any file has required it. This tells when a file is left to rely on that. */
import { foldersUp, joinPath } from "../../code/graph/modules/project.ts";
import type { Repository } from "../../code/names/table.ts";
import type { Import, Span } from "../../code/syntax/nodes.ts";
import type { SyntaxTree } from "../../code/syntax/tree.ts";
import { baseName, folderOf } from "../../shared/paths.ts";
import { flat } from "./lineage.ts";

const MAX_FILES = 60;
const REQUIRE = /^[ \t]*require(_relative)?[ (]+["']([\w./-]+?)(?:\.rb)?["']/gm;
/** Features whose constant is named otherwise. */
const CONSTANTS: Readonly<Record<string, string>> = {
  ostruct: "openstruct",
  optparse: "optionparser",
  strscan: "stringscanner",
};
/** The constant exists without the feature, which only adds to it. */
const ALWAYS_THERE =
  /^(time|set|thread|monitor|string|array|hash|object|kernel|file|dir|io|class|module|numeric|integer)$/;
/** Rails loads the application's own files and all other features. */
const LEFT_BY_RAILS = /^(csv|pty)$/;

/** Whether the files, or those of the repository that they require in turn, require a feature of this name. */
async function loads(name: string, starts: string[], repository: Repository, isDeep: boolean): Promise<boolean> {
  const paths = new Set(starts);
  for (const path of paths) {
    for (const [, relative, feature = ""] of (await repository.read(path)).matchAll(REQUIRE)) {
      if (feature.split("/").includes(name)) return true;
      const folders = relative
        ? [folderOf(path)]
        : [...foldersUp(folderOf(path))].flatMap((one) => [one, joinPath(one, "lib")]);
      const target = folders.map((folder) => joinPath(folder, `${feature}.rb`)).find((one) => repository.has(one));
      if (target && isDeep && paths.size < MAX_FILES) paths.add(target);
    }
  }
  return false;
}

async function isAutoloaded(constant: string, feature: string, repository: Repository): Promise<boolean> {
  if (repository.paths.some((path) => /(^|\/)config\/application\.rb$/.test(path))) return !LEFT_BY_RAILS.test(feature);
  for await (const { text } of repository.mentioning("Zeitwerk")) if (text.includes("Zeitwerk::Loader")) return true;
  const declared = new RegExp(`\\bautoload[ (]+:${constant}\\b`);
  for await (const { text } of repository.mentioning(constant)) if (declared.test(text)) return true;
  return false;
}

export async function leftUnloaded(
  { module }: Import,
  tree: SyntaxTree,
  path: string,
  repository: Repository,
): Promise<Span | undefined> {
  const feature = baseName(module ?? "").replace(/\.rb$/, "");
  const wanted = Object.hasOwn(CONSTANTS, feature) ? CONSTANTS[feature] : flat(feature);
  const isIt = ({ name }: { name: string }): boolean => /^[A-Z]/.test(name) && flat(name) === wanted;
  const isDeclared = tree.all("class").some(({ id }) => id?.name.split(".").some((name) => isIt({ name })));
  const use = [...tree.all("name"), ...tree.all("member")].find(isIt);
  if (!use || isDeclared || ALWAYS_THERE.test(feature) || tree.text.includes(`defined?(${use.name}`)) return undefined;
  // A gem's files are reached through the file that is named after their folder.
  const entries = [...foldersUp(folderOf(path))].map((folder) => `${folder}.rb`).filter((one) => repository.has(one));
  const isLoaded =
    (await isAutoloaded(use.name, feature, repository)) ||
    (await loads(feature, entries, repository, false)) ||
    (await loads(feature, [path], repository, true));
  return isLoaded ? undefined : use;
}
