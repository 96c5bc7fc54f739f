/** Follows a file's bases and mixins by their names, which in Ruby are also the names of their files. */
import type { FileText, Repository } from "../../code/names/table.ts";
import { groupBy } from "../../shared/collections.ts";
import { baseName } from "../../shared/paths.ts";

const MAX_FILES = 40;
const DECLARED = /^[ \t]*(?:class|module)[ \t]+(?:[\w:]*::)?([A-Z]\w*)/gm;
const INHERITED = /^[ \t]*(?:class[ \t]+[\w:]+[ \t]*<|include|extend|prepend)[ \t(]+((?:,\s*|[^\n#;,])+)/gm;
/** These give few methods, and none that is named like a variable. */
const PLAIN_BASE = /^(self|T::\w+|Comparable|Forwardable|Singleton|ActiveSupport::Concern|(Standard|Runtime)Error)$/;
/** These pass no call on to another object. */
const FRAMEWORK_BASE =
  /^(Action(Controller|Mailer)::\w+|Active(Record|Job)::Base|ActiveModel::[\w:]+|Sidekiq::\w+|Enumerable|Pundit[\w:]*)$/;
const LIBRARY_TYPE =
  /^(class|module) (::)?(Object|Kernel|String|Symbol|Array|Hash|Integer|Float|Numeric|Range|Time|Date|File|Enumerable|Net|Rack|Rails|Acti(ve|on)[A-Z]\w+)\b/m;
const MAKES_METHODS =
  /\b(method_missing|delegate_missing_to|delegate_all|define_(singleton_)?method|(class|module|instance)_(eval|exec))\b/;

export interface Lineage {
  /** The file itself, and those of all that it inherits from. */
  files: FileText[];
  /** The classes and modules that they declare or inherit from. */
  types: ReadonlySet<string>;
  /** What else may answer a call: nothing, Rails and the like, or anything. */
  beyond: "nothing" | "framework" | "anything";
}

/** The same for a constant and for the name of its file. */
export const flat = (name: string): string => name.toLowerCase().replace(/[_-]|\.rb$/g, "");
const lastOf = (name: string): string => name.slice(name.lastIndexOf(":") + 1);
const captured = (text: string, pattern: RegExp): string[] => Array.from(text.matchAll(pattern), ([, one = ""]) => one);

const pathsByName = new WeakMap<Repository, Map<string, string[]>>();
const lineages = new WeakMap<Repository, Map<string, Promise<Lineage>>>();

/** The Ruby files by their `flat` names. */
export function filesByName(repository: Repository): ReadonlyMap<string, string[]> {
  const index =
    pathsByName.get(repository) ??
    groupBy(
      repository.paths.filter((path) => path.endsWith(".rb")),
      (path) => flat(baseName(path)),
    );
  pathsByName.set(repository, index);
  return index;
}

/** Every file that may declare a type. Its namespace must be spelt there too, or `Base` would match any. */
async function homesOf(type: string, repository: Repository): Promise<FileText[]> {
  const paths =
    filesByName(repository)
      .get(flat(lastOf(type)))
      ?.slice(0, MAX_FILES) ?? [];
  const files = await Promise.all(paths.map(async (path) => ({ path, text: await repository.read(path) })));
  const declares = (text: string, part: string): boolean =>
    new RegExp(`^[ \\t]*(class|module)[ \\t]+[\\w:]*\\b${part}\\b`, "m").test(text);
  return files.filter(({ text }) => type.split("::").every((part) => declares(text, part)));
}

async function follow(file: FileText, repository: Repository): Promise<Lineage> {
  const files = new Map([[file.path, file]]);
  const types = new Set<string>();
  const outside: string[] = [];
  for (const { path, text } of files.values()) {
    const own = captured(text, DECLARED);
    for (const type of own) types.add(type);
    for (const written of captured(text, INHERITED).flatMap((list) => list.split(","))) {
      const type = written.replace(/^\s*::|[\s)]/g, "");
      types.add(lastOf(type));
      const isFollowed = /^[A-Z][\w:]*$/.test(type) && !FRAMEWORK_BASE.test(type) && files.size < MAX_FILES;
      const homes = isFollowed ? (await homesOf(type, repository)).filter((home) => home.path !== path) : [];
      for (const home of homes) files.set(home.path, home);
      if (homes.length === 0 && !own.includes(type) && !PLAIN_BASE.test(type)) outside.push(type);
    }
  }
  const isOpen =
    outside.some((type) => !FRAMEWORK_BASE.test(type)) ||
    [...files.values()].some(({ text }) => MAKES_METHODS.test(text));
  return {
    files: [...files.values()],
    types,
    beyond: isOpen ? "anything" : outside.length > 0 ? "framework" : "nothing",
  };
}

export function lineageOf({ path, text }: FileText, repository: Repository): Promise<Lineage> {
  const known = lineages.get(repository) ?? new Map<string, Promise<Lineage>>();
  const lineage = known.get(path) ?? follow({ path, text }, repository);
  lineages.set(repository, known.set(path, lineage));
  return lineage;
}

/** The class or module that an offset lies in, going by indentation. Null at the top level. */
export function holderAt(text: string, offset: number): { isClass: boolean; name: string } | null {
  const lines = text.slice(0, offset).split("\n");
  let depth = Number.POSITIVE_INFINITY;
  for (const line of lines.reverse()) {
    const indent = line.search(/\S/);
    if (indent === -1 || indent >= depth || /^\s*(#|private\b|protected\b|public\b)/.test(line)) continue;
    const [, keyword, name] = /^\s*(class|module)\s+(?:[\w:]*::)?([A-Z]\w*)/.exec(line) ?? [];
    if (name) return { isClass: keyword === "class", name };
    depth = indent;
  }
  return null;
}

/** A library's class is reopened without a base, and as a rule outside a file of its name. */
export function mayBeReopened(type: string, { path, text }: FileText): boolean {
  if (new RegExp(`\\bclass [\\w:]*\\b${type} *<`).test(text)) return false;
  return flat(baseName(path)) !== flat(type) || LIBRARY_TYPE.test(text);
}
