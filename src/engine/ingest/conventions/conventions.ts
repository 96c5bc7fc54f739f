import { groupBy } from "../../../shared/collections.ts";
import { matchesPath } from "../../../shared/globs.ts";
import { folderOf } from "../../../shared/paths.ts";
import type { Cache } from "../../../shared/store.ts";
import type { ChangedFile } from "../changed-file.ts";
import { type ConventionStatement, loadStatements } from "./statements.ts";
import type { FiledTopic } from "./topics.ts";

const NAMES = ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md", "REVIEW.md"];

/** One of the project's own convention files. It governs its folder. */
export interface ConventionFile {
  path: string;
  folder: string;
  text: string;
  statements: readonly ConventionStatement[];
}

export interface Cited extends ConventionStatement {
  /** Such as `CLAUDE.md:L12`. */
  source: string;
}

interface Governing {
  folder: string;
  cited: Cited;
}

/** Tier 1: what the project itself says. */
export class Conventions {
  /** The nearest to the changed files first. */
  readonly files: readonly ConventionFile[];
  readonly #ranked: readonly Governing[];
  readonly #bySubject: ReadonlyMap<string | null, Governing[]>;

  private constructor(files: readonly ConventionFile[]) {
    this.files = files;
    this.#ranked = files.flatMap(({ path, folder, statements }) =>
      statements
        .toSorted((a, b) => b.only.length - a.only.length)
        .map((statement) => ({ folder, cited: { ...statement, source: `${path}:L${statement.line}` } })),
    );
    this.#bySubject = groupBy(this.#ranked, ({ cited: { demand } }) =>
      demand.kind === "limit" ? demand.subject : demand.kind === "casing" ? null : demand.rule,
    );
  }

  /** `sent` takes the place of the repository's own CLAUDE.md. */
  static async read(
    paths: readonly string[],
    sent: string | null,
    read: (path: string) => Promise<string | null>,
    topics: readonly FiledTopic[],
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
      topics,
      cache,
    );
    return new Conventions(found.map((file, at) => ({ ...file, statements: statements[at] ?? [] })));
  }

  /** The statements that hold for a file. The first on a subject wins: the nearest file's, and the most specific. */
  of(file: ChangedFile): readonly Cited[] {
    return this.#ranked.filter((one) => holdsFor(one, file)).map(({ cited }) => cited);
  }

  /** The statement that decides how a rule applies to a file. */
  on(rule: string, file: ChangedFile): Cited | undefined {
    return this.#bySubject.get(rule)?.find((one) => holdsFor(one, file))?.cited;
  }
}

function holdsFor({ folder, cited: { languages, only, except } }: Governing, file: ChangedFile): boolean {
  if (folder !== "" && !file.path.startsWith(`${folder}/`)) return false;
  const inner = folder === "" ? file.path : file.path.slice(folder.length + 1);
  const isIn = (place: string): boolean =>
    place === file.role || (/[/*]/.test(place) && [inner, file.path].some((path) => matchesPath(place, path)));
  return (
    (languages.length === 0 || languages.includes(file.language ?? "")) &&
    (only.length === 0 || only.some(isIn)) &&
    !except.some(isIn)
  );
}
