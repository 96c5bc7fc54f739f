import { matchesPath } from "../../core/globs.ts";
import { folderOf } from "../../core/paths.ts";
import type { Cache } from "../../store/store.ts";
import type { ChangedFile } from "../changed-file.ts";
import { loadStatements, type Statement } from "./statements.ts";

const NAMES = ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md", "REVIEW.md"];

/** One of the project's own convention files. It governs its folder. */
export interface ConventionFile {
  path: string;
  folder: string;
  text: string;
  statements: readonly Statement[];
}

export interface Cited extends Statement {
  /** Such as `CLAUDE.md:L12`. */
  source: string;
}

/** Tier 1: what the project itself says. */
export class Conventions {
  /** The nearest to the changed files first. */
  readonly files: readonly ConventionFile[];
  readonly #byFile = new Map<ChangedFile, Cited[]>();

  private constructor(files: readonly ConventionFile[]) {
    this.files = files;
  }

  /** `sent` takes the place of the repository's own CLAUDE.md. */
  static async read(
    paths: readonly string[],
    sent: string | null,
    read: (path: string) => Promise<string | null>,
    cache: Cache,
  ): Promise<Conventions> {
    const folders = new Set([""]);
    for (const path of paths)
      for (let folder = folderOf(path); !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
    const found: Array<Omit<ConventionFile, "statements">> = [];
    for (const folder of [...folders].sort((a, b) => b.length - a.length)) {
      for (const path of NAMES.map((name) => (folder === "" ? name : `${folder}/${name}`))) {
        const text = (path === "CLAUDE.md" ? sent : null) ?? (await read(path));
        if (text !== null) found.push({ path, folder, text });
      }
    }
    const statements = await loadStatements(
      found.map(({ text }) => text),
      cache,
    );
    return new Conventions(found.map((file, at) => ({ ...file, statements: statements[at] ?? [] })));
  }

  /** The statements that hold for a file. The first on a subject wins: the nearest file's, and the most specific. */
  of(file: ChangedFile): readonly Cited[] {
    let cited = this.#byFile.get(file);
    if (!cited) {
      cited = this.files
        .filter(({ folder }) => folder === "" || file.path.startsWith(`${folder}/`))
        .flatMap(({ path, folder, statements }) =>
          statements
            .filter((statement) => holdsFor(statement, file, folder))
            .sort((a, b) => b.only.length - a.only.length)
            .map((statement) => ({ ...statement, source: `${path}:L${statement.line}` })),
        );
      this.#byFile.set(file, cited);
    }
    return cited;
  }
}

function holdsFor({ languages, only, except }: Statement, file: ChangedFile, folder: string): boolean {
  const inner = folder === "" ? file.path : file.path.slice(folder.length + 1);
  const isIn = (place: string): boolean =>
    place === file.role || (/[/*]/.test(place) && [inner, file.path].some((path) => matchesPath(place, path)));
  return (
    (languages.length === 0 || languages.includes(file.language ?? "")) &&
    (only.length === 0 || only.some(isIn)) &&
    !except.some(isIn)
  );
}
