import { byText } from "../../shared/collections.ts";
import { folderOf } from "../../shared/paths.ts";
import type { Corpus, SearchScope } from "./corpus.ts";
import type { CodeSymbol, GraphFile } from "./file.ts";

/** The repository before or after the change: the corpus, with the changed files replaced on the old side. */
export class RepositorySide {
  readonly corpus: Corpus;
  /** By path; null for a file that does not exist on this side. */
  readonly #replaced: ReadonlyMap<string, GraphFile | null>;
  readonly #own: readonly GraphFile[];
  /** Holds until more files are loaded. */
  readonly #definitions = new Map<string, readonly CodeSymbol[]>();
  #generation = 0;

  constructor(corpus: Corpus, replaced: ReadonlyMap<string, GraphFile | null> = new Map()) {
    this.corpus = corpus;
    this.#replaced = replaced;
    this.#own = [...replaced.values()].filter((file) => file !== null);
  }

  get replacedPaths(): string[] {
    return this.#own.map(({ path }) => path);
  }

  has(path: string): boolean {
    return this.#replaced.has(path) ? this.#replaced.get(path) !== null : this.corpus.has(path);
  }

  file(path: string): GraphFile | null {
    return this.#replaced.has(path) ? (this.#replaced.get(path) ?? null) : this.corpus.file(path);
  }

  /** The file, if that needs no loading. */
  loaded(path: string): GraphFile | null {
    return this.#replaced.has(path) || this.corpus.isLoaded(path) ? this.file(path) : null;
  }

  inFolder(folder: string): readonly string[] {
    return this.#adjusted(this.corpus.inFolder(folder), ({ path }) => folderOf(path) === folder);
  }

  ofFamily(family: string): readonly string[] {
    return this.#adjusted(this.corpus.ofFamily(family), (file) => file.family === family);
  }

  /** Every definition of a name in one family of languages. All of those in `scope` are sure to be among them. */
  definitions(name: string, family: string, scope?: SearchScope): readonly CodeSymbol[] {
    if (scope) this.corpus.probe(name, scope);
    if (this.#generation !== this.corpus.generation) this.#definitions.clear();
    this.#generation = this.corpus.generation;
    const key = `${family} ${name}`;
    const found = this.#definitions.get(key) ?? this.#findDefinitions(name, family);
    this.#definitions.set(key, found);
    return found;
  }

  #findDefinitions(name: string, family: string): CodeSymbol[] {
    const shared = this.corpus.declarers(name).filter(({ path }) => !this.#replaced.has(path));
    const files = this.#own.length > 0 ? [...shared, ...this.#own].sort((a, b) => byText(a.path, b.path)) : shared;
    return files.flatMap((file) => (file.family === family ? file.named(name) : []));
  }

  #adjusted(paths: readonly string[], belongs: (file: GraphFile) => boolean): readonly string[] {
    if (this.#replaced.size === 0) return paths;
    return [
      ...paths.filter((path) => !this.#replaced.has(path)),
      ...this.#own.filter(belongs).map(({ path }) => path),
    ].sort();
  }
}
