import { parse as parseToml } from "smol-toml";
import stripJsonComments from "strip-json-comments";
import * as z from "zod";
import { groupBy } from "../../../shared/collections.ts";
import { baseName, folderOf } from "../../../shared/paths.ts";
import type { PathKinds } from "../../language.ts";
import type { RepositoryFiles } from "../corpus.ts";

const MAX_MANIFESTS = 2000;

/** For the schemas of manifests: one text or several, and a field that counts as absent if it is malformed. */
export const texts = z.union([z.string().transform((one) => [one]), z.array(z.string())]);
export const optional = <T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> =>
  schema.optional().catch(undefined);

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

interface ManifestIndex {
  paths: readonly string[];
  byFolder: ReadonlyMap<string, string[]>;
}

/** The repository's manifests and compiler settings. One that cannot be read counts as absent. */
export class Project {
  readonly #texts: ReadonlyMap<string, string>;
  readonly #kinds: PathKinds;
  /** By schema, since each keeps other fields of the same file. */
  readonly #parsed = new WeakMap<z.ZodType, Map<string, unknown>>();

  /** By the pattern's source. The resolver asks for each name that it looks up. */
  readonly #named = new Map<string, ManifestIndex>();

  private constructor(all: ReadonlyMap<string, string>, kinds: PathKinds) {
    this.#kinds = kinds;
    this.#texts = all;
  }

  static async read(repository: RepositoryFiles, kinds: PathKinds): Promise<Project> {
    const paths = repository.list().filter(kinds.isModuleConfig);
    const all = new Map<string, string>();
    for (const path of paths.slice(0, MAX_MANIFESTS)) all.set(path, (await repository.read(path)) ?? "");
    return new Project(all, kinds);
  }

  text(path: string): string | undefined {
    return this.#texts.get(path);
  }

  /** The paths of the manifests whose name fits. Those of fixtures and examples come last. */
  named(name: RegExp): readonly string[] {
    return this.#indexOf(name).paths;
  }

  #indexOf(name: RegExp): ManifestIndex {
    const known = this.#named.get(name.source);
    if (known) return known;
    const fitting = [...this.#texts.keys()].filter((path) => name.test(baseName(path)));
    const byRole = groupBy(fitting, (path) => this.#kinds.roleOf(path) === "source");
    const paths = [...(byRole.get(true) ?? []), ...(byRole.get(false) ?? [])];
    const index = { paths, byFolder: groupBy(paths, folderOf) };
    this.#named.set(name.source, index);
    return index;
  }

  /** The closest such manifest in or above a file's folder. */
  nearest(path: string, name: RegExp): string | undefined {
    const { byFolder } = this.#indexOf(name);
    for (const folder of foldersUp(folderOf(path))) {
      const found = byFolder.get(folder)?.[0];
      if (found) return found;
    }
    return undefined;
  }

  manifest<T>(schema: z.ZodType<T>, path: string | undefined): T | undefined {
    const text = path === undefined ? undefined : this.#texts.get(path);
    if (path === undefined || text === undefined) return undefined;
    const parsed = this.#parsed.get(schema) ?? new Map<string, unknown>();
    this.#parsed.set(schema, parsed);
    if (!parsed.has(path)) parsed.set(path, schema.safeParse(parseLeniently(path, text)).data);
    return parsed.get(path) as T | undefined;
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
