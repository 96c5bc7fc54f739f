import { foldersUp, joinPath } from "../../../../code/graph/modules/project.ts";
import type { FileText, Repository } from "../../../../code/names/table.ts";
import { matchesPath } from "../../../../shared/globs.ts";
import { folderOf } from "../../../../shared/paths.ts";
import { type Change, isWholeRepository } from "../../../ingest/change.ts";

const made = new WeakMap<Change, ChangedRepository>();

/** The new side of the repository or, for a bare diff, as much of each changed file as it shows. */
export class ChangedRepository implements Repository {
  readonly isWhole: boolean;
  readonly paths: readonly string[];
  readonly #change: Change;
  readonly #holders = new Map<string, string[]>();
  #known: Set<string> | undefined;

  private constructor(change: Change) {
    this.#change = change;
    this.isWhole = isWholeRepository(change);
    this.paths =
      change.snapshot?.list() ?? change.files.flatMap(({ path, diff }) => (diff.status === "deleted" ? [] : [path]));
  }

  static of(change: Change): ChangedRepository {
    const repository = made.get(change) ?? new ChangedRepository(change);
    made.set(change, repository);
    return repository;
  }

  has(path: string): boolean {
    if (!this.#known) {
      const folders = new Set(this.paths.map(folderOf));
      this.#known = new Set([
        ...this.paths,
        ...[...folders].flatMap((one) => [...foldersUp(one)].map((folder) => `${folder}/`)),
      ]);
    }
    return this.#known.has(path);
  }

  async read(path: string): Promise<string> {
    const { snapshot, file } = this.#change;
    if (snapshot) return (await snapshot.read(path)) ?? "";
    return (file(path)?.excerpts("new") ?? []).flatMap(({ lines }) => lines).join("\n");
  }

  /** One search for several words costs little more than one for each. */
  async lookFor(words: readonly string[]): Promise<void> {
    const fresh = words.filter((word) => !this.#holders.has(word));
    const found = fresh.length > 0 ? await this.#change.snapshot?.search(fresh, () => true) : undefined;
    for (const word of fresh)
      this.#holders.set(
        word,
        found ? [...found].flatMap(([path, held]) => (held.includes(word) ? [path] : [])) : [...this.paths],
      );
  }

  /** The files that hold a word which has been looked for. */
  holdersOf(word: string): readonly string[] {
    return this.#holders.get(word) ?? [];
  }

  async *mentioning(word: string, among: (path: string) => boolean = () => true): AsyncIterable<FileText> {
    await this.lookFor([word]);
    for (const path of this.#holders.get(word)?.filter(among) ?? []) {
      const text = await this.read(path);
      if (text.includes(word)) yield { path, text };
    }
  }

  /** Git is told to leave the path out, or it lies in a submodule, so it may exist where the code is built. */
  async isUntracked(path: string): Promise<boolean> {
    const submodules = (await this.read(".gitmodules")).matchAll(/^\s*path\s*=\s*(\S+)/gm);
    if ([...submodules].some(([, folder]) => `${path}/`.startsWith(`${folder}/`))) return true;
    for (const folder of foldersUp(folderOf(path))) {
      const patterns = (await this.read(joinPath(folder, ".gitignore"))).split("\n").map((line) => line.trim());
      const inner = path.slice(folder === "" ? 0 : folder.length + 1).replace(/\/$/, "/_");
      if (patterns.some((pattern) => /^[^#!]/.test(pattern) && matchesPath(pattern, inner))) return true;
    }
    return false;
  }
}
