import * as z from "zod";
import { joinPath, optional, type Project, texts } from "../../code/graph/modules/project.ts";
import type { RepositorySide } from "../../code/graph/side.ts";
import { folderOf } from "../../shared/paths.ts";
import { bundlerTargets } from "./bundler-aliases.ts";

export const PACKAGE_JSON = z.object({
  name: optional(z.string()),
  private: optional(z.boolean()),
  main: optional(z.string()),
  module: optional(z.string()),
  types: optional(z.string()),
  exports: z.unknown().optional(),
  imports: z.unknown().optional(),
});
const TSCONFIG = z.object({
  extends: optional(texts),
  compilerOptions: optional(z.object({ baseUrl: optional(z.string()), paths: optional(z.record(z.string(), texts)) })),
});

const EXTENSIONS = ["ts", "tsx", "d.ts", "js", "jsx", "mts", "mjs", "cts", "cjs"];
const BUILD_FOLDER = /^(\.\/)?(dist|build|lib|out)(\/(esm|cjs|types|src))*\//;

interface Aliases {
  baseUrl: string | null;
  /** Each pattern with its targets, as paths from the repository's root. */
  paths: Array<[pattern: string, targets: string[]]>;
}

/** The text that `*` stands for, if the specifier fits the pattern. */
function matchPattern(pattern: string, specifier: string): string | null {
  const [prefix = "", suffix] = pattern.split("*");
  if (suffix === undefined) return pattern === specifier ? "" : null;
  const fits =
    specifier.startsWith(prefix) && specifier.endsWith(suffix) && specifier.length >= prefix.length + suffix.length;
  return fits ? specifier.slice(prefix.length, specifier.length - suffix.length) : null;
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** The targets of package.json's `exports` or `imports` for one subpath, under any condition. */
function mapped(map: unknown, subpath: string): string[] {
  const entries =
    typeof map === "object" && map !== null ? Object.entries(map).filter(([key]) => /^[.#]/.test(key)) : [];
  if (entries.length === 0) return subpath === "." ? stringsIn(map) : [];
  return entries.flatMap(([pattern, targets]) => {
    const star = matchPattern(pattern, subpath);
    return star === null ? [] : stringsIn(targets).map((target) => target.replace("*", () => star));
  });
}

/** Finds the file behind a TypeScript or JavaScript import: relative, by an alias, or a workspace package. */
export class Specifiers {
  readonly #side: RepositorySide;
  readonly #project: Project;
  /** By folder, then by specifier. */
  readonly #resolved = new Map<string, Map<string, string | null>>();
  readonly #aliases = new Map<string, Aliases>();
  readonly #packages = new Map<string, string>();

  constructor(side: RepositorySide, project: Project) {
    this.#side = side;
    this.#project = project;
    for (const path of project.named(/^package\.json$/).toReversed()) {
      const name = project.manifest(PACKAGE_JSON, path)?.name;
      if (name) this.#packages.set(name, path);
    }
  }

  resolve(from: string, specifier: string): string | null {
    const folder = folderOf(from);
    const known = this.#resolved.get(folder) ?? new Map<string, string | null>();
    this.#resolved.set(folder, known);
    if (!known.has(specifier)) known.set(specifier, this.#find(from, specifier));
    return known.get(specifier) ?? null;
  }

  /** Where the aliases that fit a specifier lead, whether or not a file is there. One that fits anything is left out. */
  aliasTargets(from: string, specifier: string): string[] {
    return this.#aliasesFor(from).paths.flatMap(([pattern, targets]) => {
      const star = /^@?\*$/.test(pattern) ? null : matchPattern(pattern, specifier);
      return star === null ? [] : targets.map((target) => target.replace("*", () => star));
    });
  }

  underBaseUrl(from: string, specifier: string): string | null {
    const { baseUrl } = this.#aliasesFor(from);
    return baseUrl === null ? null : joinPath(baseUrl, specifier);
  }

  /** The source files that a package offers to its users. */
  entriesOf(manifestPath: string): string[] {
    const exports = this.#project.manifest(PACKAGE_JSON, manifestPath)?.exports;
    const subpaths =
      typeof exports === "object" && exports !== null ? Object.keys(exports).filter((key) => key.startsWith("./")) : [];
    return [".", ...subpaths].flatMap((subpath) => this.#inPackage(manifestPath, subpath) ?? []);
  }

  #find(from: string, specifier: string): string | null {
    if (/^\.\.?(\/|$)/.test(specifier)) return this.#file(joinPath(folderOf(from), specifier));
    const { baseUrl, paths } = this.#aliasesFor(from);
    for (const [pattern, targets] of paths) {
      const star = matchPattern(pattern, specifier);
      const found = star === null ? null : this.#first(targets.map((target) => target.replace("*", () => star)));
      if (found) return found;
    }
    const bundled = this.#first(bundlerTargets(from, specifier, this.#project));
    if (bundled) return bundled;
    const own = specifier.startsWith("#") ? this.#project.nearest(from, /^package\.json$/) : undefined;
    if (own) return this.#sourceOf(own, mapped(this.#project.manifest(PACKAGE_JSON, own)?.imports, specifier));
    const [, name = "", subpath = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
    const manifest = this.#packages.get(name);
    return (
      (baseUrl === null ? null : this.#file(joinPath(baseUrl, specifier))) ??
      (manifest ? this.#inPackage(manifest, `.${subpath}`) : null)
    );
  }

  #inPackage(manifestPath: string, subpath: string): string | null {
    const { exports, types, module, main } = this.#project.manifest(PACKAGE_JSON, manifestPath) ?? {};
    const usual =
      subpath === "."
        ? [types, module, main, "index", "src/index"].filter((one) => one !== undefined)
        : [subpath, `src/${subpath}`];
    return this.#sourceOf(manifestPath, [...mapped(exports, subpath), ...usual]);
  }

  /** A manifest names built files, which are seldom committed; their sources have the same names under `src`. */
  #sourceOf(manifestPath: string, targets: string[]): string | null {
    const guesses = targets.flatMap((target) => {
      const [folder] = BUILD_FOLDER.exec(target) ?? [];
      if (!folder) return [target];
      const rest = target.slice(folder.length);
      // TypeScript beside `src` is compiled too, which moves the output of `src` to `dist/src`.
      const beside = folder.includes("/src/") ? [] : [rest.replace(/\.(d\.ts|js)$|$/, ".ts")];
      return [...beside, `src/${rest}`, target, rest];
    });
    return this.#first(guesses.map((guess) => joinPath(folderOf(manifestPath), guess)));
  }

  #first(paths: string[]): string | null {
    return paths.map((path) => this.#file(path)).find((path) => path !== null) ?? null;
  }

  #file(path: string): string | null {
    const side = this.#side;
    if (!path.endsWith(".d.ts") && side.has(path)) return path;
    const under = (base: string): string | null => {
      const extension = EXTENSIONS.find((one) => side.has(`${base}.${one}`));
      return extension ? `${base}.${extension}` : null;
    };
    return under(path.replace(/\.(d\.[cm]?ts|[cm]?js|jsx)$/, "")) ?? under(joinPath(path, "index"));
  }

  #aliasesFor(from: string): Aliases {
    const folder = folderOf(from);
    const aliases =
      this.#aliases.get(folder) ??
      ["tsconfig.json", "jsconfig.json", "tsconfig.app.json", "tsconfig.base.json"]
        .map((name) => this.#aliasesIn(joinPath(folder, name), 0))
        .find(({ baseUrl, paths }) => baseUrl !== null || paths.length > 0) ??
      (folder === "" ? { baseUrl: null, paths: [] } : this.#aliasesFor(folder));
    this.#aliases.set(folder, aliases);
    return aliases;
  }

  #aliasesIn(path: string, depth: number): Aliases {
    const config = depth < 5 ? this.#project.manifest(TSCONFIG, path) : undefined;
    const folder = folderOf(path);
    const bases = (config?.extends ?? []).map((base) =>
      this.#aliasesIn(joinPath(folder, base.endsWith(".json") ? base : `${base}.json`), depth + 1),
    );
    const { baseUrl: own, paths } = config?.compilerOptions ?? {};
    const baseUrl =
      own === undefined ? (bases.findLast((base) => base.baseUrl !== null)?.baseUrl ?? null) : joinPath(folder, own);
    if (!paths) return { baseUrl, paths: bases.findLast((base) => base.paths.length > 0)?.paths ?? [] };
    // The pattern with the longest prefix wins.
    const ordered = Object.entries(paths).sort(
      ([a], [b]) => b.split("*", 1).join().length - a.split("*", 1).join().length,
    );
    return {
      baseUrl,
      paths: ordered.map(([pattern, targets]) => [
        pattern,
        targets.map((target) => joinPath(baseUrl ?? folder, target)),
      ]),
    };
  }
}
