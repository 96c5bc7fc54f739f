import type { ImportFact } from "../../code/graph/facts/facts.ts";
import type { GraphFile } from "../../code/graph/file.ts";
import { foldersUp, joinPath } from "../../code/graph/modules/project.ts";
import type { NameResolver } from "../../code/graph/modules/system.ts";
import { type ImportChecker, NEVER_IN_SOURCE } from "../../code/names/imports.ts";
import { type Repository, wordPattern, wordSet } from "../../code/names/table.ts";
import { baseName, folderOf } from "../../shared/paths.ts";
import { Specifiers } from "./specifiers.ts";

export const NODE_MODULES = wordSet(`assert async_hooks buffer child_process cluster console constants crypto dgram
  diagnostics_channel dns domain events fs http http2 https inspector module net os path perf_hooks process punycode
  querystring readline repl stream string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib`);

const EXTENSIONS =
  "ts tsx js jsx d.ts mts mjs cts cjs d.mts d.cts json vue svelte coffee node es6 gjs gts re res".split(" ");
const PLATFORMS = ["", ".ios", ".android", ".native", ".web"];
/** Modules that a host or a framework provides. */
const PROVIDED =
  /^(vscode|electron|atom|bun|k6|meteor|pnpapi|server-only|client-only|aws-sdk|umi|ember|rsvp|require|@(docusaurus|theme[\w-]*|site|generated|ember|glimmer|aws-sdk|wordpress)\/.*)$/;
const BUNDLER_SETTINGS =
  /^(.*(webpack|alias|\.config\.|\.mix\.|importmap|import_map|babelrc|umirc).*|deno\.jsonc?|[tj]sconfig.*)$/;

/** `./a.js` may stand for `a.ts`, and a folder for its index. */
function filesFor(path: string): string[] {
  const stem = path.replace(/\.([cm]?js|jsx)$/, "");
  const endings = PLATFORMS.flatMap((platform) => EXTENSIONS.map((extension) => `${platform}.${extension}`));
  const spelt = [stem, joinPath(path, "index")].flatMap((base) => endings.map((ending) => base + ending));
  return [path, ...spelt, joinPath(path, "package.json")];
}

/** The names of `module.exports = { a, b: c }`, if nothing else in the file exports. */
function listedExports(text: string): string[] | null {
  const list = /^module\.exports = \{([\w$\s,:.]*)\}/m.exec(text.replace(/^\s*\/\/.*/gm, ""))?.[1];
  if (list === undefined || list.includes("...") || text.match(/\bexports\b/g)?.length !== 1) return null;
  return list.split(",").map((entry) => entry.split(":", 1).join().trim());
}

export class TypeScriptImports implements ImportChecker {
  readonly #resolver: NameResolver;
  readonly #repository: Repository;
  readonly #specifiers: Specifiers;
  #ownNames: Set<string> | undefined;

  constructor(resolver: NameResolver, repository: Repository) {
    this.#resolver = resolver;
    this.#repository = repository;
    this.#specifiers = new Specifiers(resolver.side, resolver.project);
  }

  async targetsOf(file: GraphFile, { module }: ImportFact): Promise<string[]> {
    const specifier = module?.replace(/[?#](?<!^#).*/, "").replace(/\/{2,}/g, "/") ?? "";
    // Frameworks generate `./$types` and `./+types`, bundlers expand `!` and `*`, and `/` is a folder that is served.
    if (/^\/|[!*]|\/[$+]types\b/.test(specifier) || NEVER_IN_SOURCE.test(specifier)) return [];
    if (/^\.\.?(\/|$)/.test(specifier)) {
      const targets = filesFor(joinPath(folderOf(file.path), specifier));
      return targets.some((path) => this.#repository.has(path)) || !(await this.#mayStartAtRoot(specifier))
        ? targets
        : [];
    }
    // An alias that could also be a package's name falls back on that package.
    const isAlias = /^([@~$#]|src\/)/.test(specifier);
    const top = packageOf(specifier);
    const ownFolder = top === specifier || NODE_MODULES.has(top) ? null : this.#specifiers.underBaseUrl(file.path, top);
    const isUnderBase = ownFolder !== null && this.#repository.has(`${ownFolder}/`);
    if (!isAlias && !isUnderBase) return [];
    if (this.#specifiers.resolve(file.path, specifier) || (await this.#isDeclared(file.path, packageOf(specifier))))
      return [];
    const targets = this.#specifiers.aliasTargets(file.path, specifier);
    if (isUnderBase) targets.push(ownFolder + specifier.slice(top.length));
    if (targets.length === 0 && specifier.startsWith("@/")) return this.#underAnyRoot(file.path, specifier.slice(2));
    return targets.some((path) => NEVER_IN_SOURCE.test(path)) ? [] : targets.flatMap(filesFor);
  }

  /** A program that runs its plug-ins in a sandbox may give them a `require` that starts at its own folder. */
  async #mayStartAtRoot(specifier: string): Promise<boolean> {
    if (!filesFor(joinPath("", specifier)).some((path) => this.#repository.has(path))) return false;
    for await (const { text } of this.#repository.mentioning("vm", (path) => /\.c?js$/.test(path)))
      if (/\bvm\.(runIn\w*Context|Script)\(/.test(text)) return true;
    return false;
  }

  async lackingModule(file: GraphFile, { module, name }: ImportFact, isUnresolved: boolean): Promise<string | null> {
    const path = module === null || name === null || name === "*" ? null : this.#specifiers.resolve(file.path, module);
    if (path === null || name === null || !/^[.@~$#]/.test(module ?? "")) return null;
    // A declaration file beside a script, or a package's build, may offer other names than the file that was found.
    const hasTwin = this.#repository.has(path.replace(/\.\w+$/, ".d.ts"));
    const isScoped = /^@[^/]/.test(module ?? "");
    const isAliased = this.#specifiers.aliasTargets(file.path, module ?? "").length > 0;
    const isPackage = isScoped && (!isAliased || (await this.#isDeclared(file.path, packageOf(module ?? ""))));
    if (hasTwin || isPackage || (await this.#passesOnPackage(path, new Set()))) return null;
    const text = await this.#repository.read(path);
    const listed = listedExports(text);
    if (listed) return name === "default" || listed.includes(name) ? null : path;
    const word = wordPattern(name);
    // This plug-in of Babel's makes the default export the module itself.
    if (/^export default \{/m.test(text) && (await this.#isDeclared(file.path, "babel-plugin-add-module-exports")))
      return null;
    if (/\bexports\b|^export\s*=|^declare module\b/m.test(text) || !/^export\s/m.test(text)) return null;
    // A declaration file offers all that it declares.
    const declared = new RegExp(
      `^(declare )?(abstract )?(type|interface|class|const|let|var|function|enum|namespace) ${word}`,
      "m",
    );
    if (/\.d\.[cm]?ts$/.test(path) && declared.test(text)) return null;
    // The resolver also follows what the module only imports.
    const isOnlyImported = !/^export (type )?\*/m.test(text) && new RegExp(`^import\\s[^;"']*${word}`, "m").test(text);
    if (!isUnresolved && !isOnlyImported) return null;
    const exported = `\\bexport\\s+(?:[\\w*]+\\s+){0,4}\\*?${word}|\\bexport\\s+(?:type\\s*|const\\s*|let\\s*|var\\s*)?[{[][^}]*${word}|^export (?:const|let|var) [^;]*,\\s*${word}\\s*=`;
    return new RegExp(exported, "m").test(text) ? null : path;
  }

  /** Some `export *`, at any depth, leads out of the repository, and so may bring any name. */
  async #passesOnPackage(path: string, seen: Set<string>): Promise<boolean> {
    seen.add(path);
    for (const [, module = ""] of (await this.#repository.read(path)).matchAll(
      /^export (?:type )?\* from ["']([^"']+)/gm,
    )) {
      const next = this.#specifiers.resolve(path, module);
      if (next === null || (!seen.has(next) && (await this.#passesOnPackage(next, seen)))) return true;
    }
    return false;
  }

  async undeclared(file: GraphFile, { module }: ImportFact): Promise<{ name: string; manifest: string } | null> {
    const name = packageOf(module ?? "");
    if (!/^(@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*$/.test(name) || NODE_MODULES.has(name) || PROVIDED.test(name))
      return null;
    const { project } = this.#resolver;
    const manifest = project.nearest(file.path, /^package\.json$/);
    const listsPackages = /"(devD|d)ependencies"/.test(project.text(manifest ?? "") ?? "");
    if (!manifest || !listsPackages || (await this.#isDeclared(file.path, name))) return null;
    if (
      this.#specifiers.resolve(file.path, module ?? "") ||
      this.#specifiers.aliasTargets(file.path, module ?? "").length > 0
    )
      return null;
    // A file that suits any loader is a library's, and asks for what it needs only under one of them.
    if (/\bdefine\.amd\b/.test(await this.#repository.read(file.path))) return null;
    // A bundler may look for it among the project's own folders, or know it as an alias.
    this.#ownNames ??= new Set(this.#repository.paths.flatMap((path) => folderOf(path).split("/")));
    const top = name.split("/", 1).join();
    if (module !== name ? this.#ownNames.has(top.replace("@", "")) : this.#isOwnModule(manifest, name)) return null;
    for await (const { text } of this.#repository.mentioning(
      top,
      (path) => BUNDLER_SETTINGS.test(baseName(path)) || path.endsWith(".d.ts"),
    )) {
      const word = wordPattern(top);
      const asKey = `${word}(?:/[^"'\\n]*|\\$)?["']?\\s*:`;
      if (new RegExp(`${asKey}|(?:find:|module|pin|\\.set\\(|external[^\\]]*)\\s*["'/^]+${word}`).test(text))
        return null;
    }
    return { name, manifest };
  }

  /** `@/` is a folder of the project even where its settings are out of view, so some path must end as the import does. */
  #underAnyRoot(from: string, rest: string): string[] {
    const manifest = this.#resolver.project.nearest(from, /^package\.json$/);
    const stem = `/${rest.replace(/\.\w+$|\/$/, "")}`;
    if (!manifest || this.#repository.paths.some((path) => `/${path}`.includes(stem))) return [];
    return filesFor(joinPath(folderOf(manifest), `src/${rest}`));
  }

  #isOwnModule(manifest: string, name: string): boolean {
    return ["src", "app", "lib", "app/javascript"].some((root) =>
      filesFor(joinPath(folderOf(manifest), `${root}/${name}`)).some((path) => this.#repository.has(path)),
    );
  }

  /** Any manifest above the file counts, and any mention in it: a dependency, its types, or the package's own name. */
  async #isDeclared(path: string, name: string): Promise<boolean> {
    const spellings = [name, `@types/${name.replace("@", "").replace("/", "__")}`].map((one) => `"${one}":`);
    for (const folder of foldersUp(folderOf(path))) {
      const text = (await this.#repository.read(joinPath(folder, "package.json"))).replace(/"\s+:/g, '":');
      if ([...spellings, `"name": "${name}"`].some((one) => text.includes(one))) return true;
    }
    return false;
  }
}

function packageOf(specifier: string): string {
  return /^(?:@[^/]*\/)?[^/]*/.exec(specifier)?.[0] ?? "";
}
