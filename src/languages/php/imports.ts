import * as z from "zod";
import { type ImportFact, NONE } from "../../code/graph/facts/facts.ts";
import type { GraphFile } from "../../code/graph/file.ts";
import { joinPath, optional, texts } from "../../code/graph/modules/project.ts";
import type { NameResolver } from "../../code/graph/modules/system.ts";
import type { ImportChecker } from "../../code/names/imports.ts";
import { type Repository, wordPattern } from "../../code/names/table.ts";
import type { Source } from "../../code/syntax/source.ts";
import { baseName, folderOf } from "../../shared/paths.ts";

const AUTOLOAD = optional(z.object({ "psr-4": optional(z.record(z.string(), texts)) }));
export const COMPOSER_JSON = z.object({
  name: optional(z.string()),
  type: optional(z.string()),
  autoload: AUTOLOAD,
  "autoload-dev": AUTOLOAD,
});

/** Composer's PSR-4 prefixes, with `.` for `\`, each with a folder that holds its classes. */
export function autoloadPrefixes({ project }: NameResolver): Array<{ prefix: string; folder: string }> {
  return project.named(/^composer\.json$/).flatMap((path) => {
    const manifest = project.manifest(COMPOSER_JSON, path);
    const entries = [manifest?.autoload, manifest?.["autoload-dev"]].flatMap((section) =>
      Object.entries(section?.["psr-4"] ?? {}),
    );
    return entries.flatMap(([prefix, folders]) =>
      folders.map((folder) => ({ prefix: prefix.replaceAll("\\", "."), folder: joinPath(folderOf(path), folder) })),
    );
  });
}

/** The text declares the class in that namespace, or gives its name to another class. */
export function declaresClass(text: string, namespace: string, name: string): boolean {
  const word = wordPattern(name);
  if (new RegExp(`class_alias\\([^;]*${word}`).test(text)) return true;
  return (
    namespacesIn(text).includes(namespace) && new RegExp(`\\b(?:class|interface|trait|enum)\\s+${word}`, "i").test(text)
  );
}

export function namespacesIn(text: string): string[] {
  return Array.from(text.matchAll(/^(?:<\?php\s.*?)?[ \t]*namespace\s+([\w\\]*)\s*[;{]/gm), (match) => match[1] ?? "");
}

export class PhpImports implements ImportChecker {
  readonly #prefixes: ReturnType<typeof autoloadPrefixes>;
  readonly #repository: Repository;

  constructor(resolver: NameResolver, repository: Repository) {
    this.#prefixes = autoloadPrefixes(resolver);
    this.#repository = repository;
  }

  inlineIn(source: Source, { facts }: GraphFile): ImportFact[] {
    const [namespace = "", another] = namespacesIn(source.text);
    const made = source.all("call").flatMap(({ form, callee }) => (form === "new" ? [callee] : []));
    // `::class` only spells the name, and loads nothing.
    const asked = source.all("member").flatMap(({ name, object }) => (name === "class" ? [] : [object]));
    return [...made, ...asked].flatMap((node): ImportFact[] => {
      const written = source.textOf(node);
      const isWhole = node.parent?.kind === "call" || source.text.startsWith("::", node.end);
      if (another !== undefined || !isWhole || !/^\\?\w+(\\\w+)+$/.test(written)) return [];
      const [first = "", ...rest] = written.split("\\");
      const used = facts.imports.find(({ alias }) => alias?.toLowerCase() === first.toLowerCase());
      const start =
        first === "" ? [] : used ? [used.module ?? "", used.name ?? ""] : [namespace.replaceAll("\\", "."), first];
      const parts = [...start, ...rest].filter(Boolean);
      const name = parts.pop() ?? "";
      // Code that asks for the class first knows that it may be absent.
      if (new RegExp(`class_exists\\(.*${name}\\b`).test(source.text)) return [];
      const line = source.lineAt(node.start);
      return [
        { module: parts.join("."), name, alias: name, wildcard: false, modifiers: ["inline"], line, scope: NONE },
      ];
    });
  }

  async misplaced(source: Source, { path }: GraphFile): ReturnType<NonNullable<ImportChecker["misplaced"]>> {
    const [node, another] = source.all("namespace");
    const [only, second] = source.all("class").flatMap(({ id }) => id ?? []);
    const stem = baseName(path).replace(/\.php$/, "");
    if (!node || another || !only || second || !/^[A-Z]\w*$/.test(stem)) return null;
    const folder = folderOf(path);
    const fitting = this.#prefixes
      .filter((one) => `${folder}/`.startsWith(`${one.folder}/`))
      .map((one) =>
        [...one.prefix.split("."), ...folder.slice(one.folder.length).split("/")].filter(Boolean).join("\\"),
      );
    const [declared = ""] = namespacesIn(source.text);
    const [expected] = fitting;
    const isAtHome = fitting.some((one) => one.toLowerCase() === declared.toLowerCase());
    if (!expected || (isAtHome && only.name.toLowerCase() === stem.toLowerCase())) return null;
    // A class map loads any file, so the folder's other classes must show that the path counts here.
    const neighbour = this.#repository.paths.find(
      (one) => one !== path && folderOf(one) === folder && one.endsWith(".php"),
    );
    const isKept = neighbour && namespacesIn(await this.#repository.read(neighbour)).includes(expected);
    return isKept
      ? {
          line: source.lineAt((isAtHome ? only : node).start),
          declared: `${declared}\\${only.name}`,
          expected: `${expected}\\${stem}`,
        }
      : null;
  }

  async targetsOf(file: GraphFile, { module, name, alias, modifiers }: ImportFact): Promise<string[]> {
    if (!module || !name || !alias || modifiers.includes("function") || modifiers.includes("const")) return [];
    const full = `${module}.${name}`;
    const bases = this.#prefixes
      .filter(({ prefix }) => prefix !== "" && full.startsWith(prefix))
      .map(({ prefix, folder }) => joinPath(folder, full.slice(prefix.length).replaceAll(".", "/")));
    const targets = bases.flatMap((base) => [`${base}.php`, `${base}/`]);
    if (targets.length === 0 || targets.some((path) => this.#repository.has(path))) return targets;
    // A `use` loads nothing until code needs the class.
    const code = (await this.#repository.read(file.path)).replace(/^(use |\s*(\*|\/[/*])).*/gm, "");
    if (!new RegExp(wordPattern(alias)).test(code)) return [];
    // Other packages and plug-ins may share the prefix, but hardly a folder or a class's name.
    const isShared = new RegExp(`"${wordPattern(module.split(".", 1).join())}/[\\w.-]+"\\s*:`, "i");
    const hasNamesake = this.#repository.paths.some((path) => path.endsWith(`/${name}.php`));
    const isOwn =
      bases.some(
        (base) =>
          this.#repository.has(`${folderOf(base)}/`) && !this.#prefixes.some(({ folder }) => folder === folderOf(base)),
      ) ||
      (hasNamesake && !isShared.test(await this.#repository.read("composer.json"))) ||
      full.startsWith("App.");
    if (!isOwn) return [];
    for await (const { text } of this.#repository.mentioning(name, (path) => path.endsWith(".php")))
      if (declaresClass(text, module.replaceAll(".", "\\"), name)) return [];
    return targets;
  }
}
