import { parse as parseToml } from "smol-toml";
import stripJsonComments from "strip-json-comments";
import * as z from "zod";
import { baseName, folderOf, roleOf, unreviewableByName } from "../../../shared/paths.ts";
import type { RepositoryFiles } from "../corpus.ts";

const MANIFEST =
  /(^|\/)(package\.json|[tj]sconfig[^/]*\.json|go\.mod|Cargo\.toml|composer\.json|pyproject\.toml|setup\.py|pom\.xml|build\.gradle(\.kts)?|[^/]+\.(csproj|gemspec))$/;
const MAX_MANIFESTS = 2000;

const texts = z.union([z.string().transform((one) => [one]), z.array(z.string())]);
const optional = <T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> => schema.optional().catch(undefined);

const SCHEMAS = {
  package: z.object({
    name: optional(z.string()),
    private: optional(z.boolean()),
    main: optional(z.string()),
    module: optional(z.string()),
    types: optional(z.string()),
    exports: z.unknown().optional(),
    imports: z.unknown().optional(),
  }),
  tsconfig: z.object({
    extends: optional(texts),
    compilerOptions: optional(
      z.object({ baseUrl: optional(z.string()), paths: optional(z.record(z.string(), texts)) }),
    ),
  }),
  cargo: z.object({
    package: optional(z.object({ name: z.string(), publish: z.unknown().optional() })),
    lib: optional(z.object({ name: optional(z.string()), path: optional(z.string()) })),
  }),
  composer: z.object({
    name: optional(z.string()),
    type: optional(z.string()),
    autoload: optional(z.object({ "psr-4": optional(z.record(z.string(), texts)) })),
    "autoload-dev": optional(z.object({ "psr-4": optional(z.record(z.string(), texts)) })),
  }),
};

export type ProjectManifest<Kind extends keyof typeof SCHEMAS> = z.infer<(typeof SCHEMAS)[Kind]>;

export function joinPath(folder: string, relative: string): string {
  const parts = folder === "" ? [] : folder.split("/");
  for (const part of relative.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/** The folder itself, then each above it, up to the root. */
export function* foldersUp(folder: string): Iterable<string> {
  for (let above = folder; above !== ""; above = folderOf(above)) yield above;
  yield "";
}

/** The repository's manifests and compiler settings. One that cannot be read counts as absent. */
export class Project {
  readonly #texts: ReadonlyMap<string, string>;
  readonly #parsed = new Map<string, unknown>();

  private constructor(all: ReadonlyMap<string, string>) {
    this.#texts = all;
  }

  static async read(repository: RepositoryFiles): Promise<Project> {
    const paths = repository.list().filter((path) => MANIFEST.test(path) && unreviewableByName(path) === null);
    const all = new Map<string, string>();
    for (const path of paths.slice(0, MAX_MANIFESTS)) all.set(path, (await repository.read(path)) ?? "");
    return new Project(all);
  }

  text(path: string): string | undefined {
    return this.#texts.get(path);
  }

  /** The paths of the manifests whose name fits. Those of fixtures and examples come last. */
  named(name: RegExp): string[] {
    const isMain = (path: string): number => Number(roleOf(path) === "source");
    return [...this.#texts.keys()].filter((path) => name.test(baseName(path))).sort((a, b) => isMain(b) - isMain(a));
  }

  /** The closest such manifest in or above a file's folder. */
  nearest(path: string, name: RegExp): string | undefined {
    const all = this.named(name);
    for (const folder of foldersUp(folderOf(path))) {
      const found = all.find((one) => folderOf(one) === folder);
      if (found) return found;
    }
    return undefined;
  }

  manifest<Kind extends keyof typeof SCHEMAS>(kind: Kind, path: string | undefined): ProjectManifest<Kind> | undefined {
    const text = path === undefined ? undefined : this.#texts.get(path);
    if (path === undefined || text === undefined) return undefined;
    if (!this.#parsed.has(path)) this.#parsed.set(path, SCHEMAS[kind].safeParse(parseLeniently(path, text)).data);
    return this.#parsed.get(path) as ProjectManifest<Kind> | undefined;
  }
}

function parseLeniently(path: string, text: string): unknown {
  try {
    return path.endsWith(".toml") ? parseToml(text) : JSON.parse(stripJsonComments(text, { trailingCommas: true }));
  } catch {
    // The graph then resolves less, and says so through the precision of its edges.
    return undefined;
  }
}
