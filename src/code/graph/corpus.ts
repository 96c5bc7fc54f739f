import { addTo, byText, groupBy } from "../../shared/collections.ts";
import { folderOf } from "../../shared/paths.ts";
import type { PathKinds } from "../language.ts";
import { type GraphFile, simpleNameOf } from "./file.ts";
import type { FactLoader } from "./loader.ts";

/** As much of a snapshot as the graph needs. */
export interface RepositoryFiles {
  list(): readonly string[];
  isKept(path: string): boolean;
  bytes(path: string): Uint8Array | null;
  blobId?(path: string): string | null;
  size(path: string): number | null;
  read(path: string): Promise<string | null>;
  search(words: readonly string[], among: (path: string) => boolean): Promise<Map<string, string[]>>;
}

/** Some files, and how to tell from its text that one of them may declare a name. */
export interface SearchScope {
  key: string;
  paths: readonly string[];
  /** May say yes wrongly, but never no. */
  mayDeclare(text: string, name: string): boolean;
  /** The text may declare a name without spelling it. */
  mayDeclareAny?(text: string): boolean;
}

/** Up to this many files are read one by one; more are searched first. */
const SMALL_SCOPE = 400;

/**
 * The source files of the new side, loaded as they are needed. Look-ups are synchronous: one that needs a file that is
 * not loaded notes that and answers as if there were none. `settle` then loads what was noted and asks again.
 */
export class Corpus {
  readonly paths: readonly string[];
  readonly repository: RepositoryFiles;
  readonly kinds: PathKinds;
  /** Changes whenever files are loaded, so that answers from before are not reused. */
  generation = 0;
  /** The size of the files that are loaded. It does not depend on what was cached. */
  loadedBytes = 0;
  /** How many of the loaded files were parsed, and how many came from the cache. */
  readonly counts = { parsed: 0, cached: 0 };
  readonly #loader: Pick<FactLoader, "load">;
  /** Each source file's family of languages. */
  readonly #known: ReadonlyMap<string, string>;
  readonly #byFolder: Map<string, string[]>;
  readonly #byFamily: Map<string, string[]>;
  readonly #files = new Map<string, GraphFile>();
  readonly #declarers = new Map<string, GraphFile[]>();
  readonly #wantedFiles = new Set<string>();
  readonly #wantedNames = new Map<string, { scope: SearchScope; names: string[] }>();
  readonly #probed = new Set<string>();
  #withTemplates: Set<string> | undefined;

  constructor(repository: RepositoryFiles, kinds: PathKinds, loader: Pick<FactLoader, "load">) {
    const familyOfPath = (path: string): string => kinds.dialectOf(path)?.family ?? "";
    this.repository = repository;
    this.kinds = kinds;
    this.#loader = loader;
    this.paths = repository.list().filter((path) => repository.isKept(path) && kinds.isSourcePath(path));
    this.#known = new Map(this.paths.map((path) => [path, familyOfPath(path)]));
    this.#byFolder = groupBy(this.paths, folderOf);
    this.#byFamily = groupBy(this.paths, (path) => this.familyOf(path));
  }

  get isWhole(): boolean {
    return this.#files.size === this.paths.length;
  }

  get loadedCount(): number {
    return this.#files.size;
  }

  has(path: string): boolean {
    return this.#known.has(path);
  }

  familyOf(path: string): string {
    return this.#known.get(path) ?? this.kinds.dialectOf(path)?.family ?? "";
  }

  isTemplate(path: string): boolean {
    return this.kinds.dialectOf(path)?.traits.isTemplate === true;
  }

  hasTemplates(family: string): boolean {
    this.#withTemplates ??= new Set(
      this.paths.filter((path) => this.isTemplate(path)).map((path) => this.familyOf(path)),
    );
    return this.#withTemplates.has(family);
  }

  isLoaded(path: string): boolean {
    return this.#files.has(path);
  }

  inFolder(folder: string): readonly string[] {
    return this.#byFolder.get(folder) ?? [];
  }

  ofFamily(family: string): readonly string[] {
    return this.#byFamily.get(family) ?? [];
  }

  file(path: string): GraphFile | null {
    const file = this.#files.get(path);
    if (!file && this.#known.has(path)) this.#wantedFiles.add(path);
    return file ?? null;
  }

  /** Notes that every file of the scope that may declare the name is needed. */
  probe(name: string, scope: SearchScope): void {
    const key = `${scope.key} ${name}`;
    if (this.isWhole || this.#probed.has(key)) return;
    this.#probed.add(key);
    const wanted = this.#wantedNames.get(scope.key) ?? { scope, names: [] };
    wanted.names.push(name);
    this.#wantedNames.set(scope.key, wanted);
  }

  /** The loaded files that define a name, in the order of their paths. */
  declarers(name: string): readonly GraphFile[] {
    return this.#declarers.get(name) ?? [];
  }

  /** Runs the work again and again until it has had every file that it asks for. */
  async settle<T>(work: () => T): Promise<T> {
    for (;;) {
      const result = work();
      if (this.#wantedFiles.size === 0 && this.#wantedNames.size === 0) return result;
      const probes = [...this.#wantedNames.values()];
      this.#wantedNames.clear();
      for (const { scope, names } of probes) await this.#findDeclarers(scope, names);
      const wanted = [...this.#wantedFiles];
      this.#wantedFiles.clear();
      if (wanted.length === 0) return result;
      await this.load(wanted);
    }
  }

  async load(paths: readonly string[], onProgress?: (done: number) => void): Promise<void> {
    const { repository } = this;
    const missing = paths.filter((path) => this.#known.has(path) && !this.#files.has(path));
    if (missing.length === 0) return;
    const wanted = missing.map((path) => ({
      path,
      id: repository.blobId?.(path),
      bytes: () => repository.bytes(path) ?? new Uint8Array(),
      read: () => repository.read(path),
    }));
    const grown = new Set<string>();
    let done = 0;
    const files = await this.#loader.load(wanted, (how) => {
      this.counts[how]++;
      onProgress?.(++done);
    });
    for (const file of files) {
      this.#files.set(file.path, file);
      this.loadedBytes += repository.size(file.path) ?? 0;
      for (const name of new Set(file.facts.definitions.map(simpleNameOf))) {
        addTo(this.#declarers, name, file);
        grown.add(name);
      }
    }
    for (const name of grown) this.#declarers.get(name)?.sort((a, b) => byText(a.path, b.path));
    this.generation++;
  }

  async #findDeclarers(scope: SearchScope, names: string[]): Promise<void> {
    const unloaded = scope.paths.filter((path) => this.#known.has(path) && !this.#files.has(path));
    const among = new Set(unloaded);
    const mentions =
      unloaded.length > SMALL_SCOPE ? await this.repository.search(names, (path) => among.has(path)) : null;
    for (const path of mentions?.keys() ?? unloaded) {
      const text = (await this.repository.read(path)) ?? "";
      const mayDeclare = (name: string): boolean => scope.mayDeclare(text, name);
      if ((mentions?.get(path) ?? names).some(mayDeclare) || scope.mayDeclareAny?.(text)) this.#wantedFiles.add(path);
    }
  }
}
