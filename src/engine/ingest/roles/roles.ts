/** The one place that decides what each file is for. A change can make its own review stricter, and never laxer. */
import type { Dialect, PathKinds } from "../../../code/language.ts";
import { registry } from "../../../languages/index.ts";
import { UNREVIEWABLE } from "../../../languages/paths.ts";
import type { Pace } from "../../../shared/budget.ts";
import { matchesPath } from "../../../shared/globs.ts";
import { FILE_ROLES, type FileRole } from "../../../shared/paths.ts";
import { decodeText } from "../../../shared/text.ts";
import type { ChangedFile } from "../changed-file.ts";
import type { Side } from "../diff/types.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { ClaimedModules, relativeImportsOf, wordFor } from "./imports.ts";
import { type FileText, isCode, isMarked, originFrom, roleFrom, type Standing, serves } from "./judge.ts";
import { Layout, readTestFolders } from "./layout.ts";
import { type Stated, type StatedRole, statedByAttributes } from "./stated.ts";

export interface RolesInput {
  /** Only their texts are used. */
  files: readonly ChangedFile[];
  snapshot: Snapshot | null;
  /** False for files that are reviewed whole, which then speak for themselves. */
  hasOldSide: boolean;
  oldText(path: string): Promise<string | null>;
  configured(path: string): StatedRole | undefined;
  pace: Pace;
}

/** Files that start a service, and the lines of theirs that do. */
const LAUNCHERS = ["package.json", "Procfile", "Dockerfile"];
const LAUNCH = /^[ \t]*("(start|main)":|web:|worker:|CMD\b|ENTRYPOINT\b).*/gm;

/** A runtime takes a file of any other name for code. */
const LOADED_AS_DATA = /\.(json|mdx?|ya?ml|s?css|svg)$/;

const NOTHING: FileText = { text: "", isWhole: false, hasTop: false };

function textOf(file: ChangedFile, side: Side): FileText {
  const excerpts = file.excerpts(side);
  return {
    // Git's heading of a hunk often names the test that it lies in.
    text: excerpts
      .flatMap(({ firstLine, section, lines }) => (section && firstLine > 1 ? [section, ...lines] : lines))
      .join("\n"),
    isWhole: file.whole || file.diff.status === "deleted",
    hasTop: excerpts[0]?.firstLine === 1,
  };
}

/** Lower for a file that is held to more. */
export function laxityOf({ role, origin }: Standing): number {
  return origin ? FILE_ROLES.length : FILE_ROLES.indexOf(role);
}

export class Roles implements PathKinds {
  readonly mayNameCode = registry.mayNameCode;
  readonly isModuleConfig = registry.isModuleConfig;
  readonly #input: RolesInput;
  readonly #changed: ReadonlyMap<string, ChangedFile>;
  readonly #stated: readonly Stated[];
  readonly #layout: Layout;
  readonly #paths: readonly string[];
  /** Of the files whose names do not tell their language. */
  readonly #scriptDialects = new Map<string, Dialect | null>();
  readonly #standings = new Map<string, Standing>();
  /** Files that real code imports or starts, whatever they are called. */
  readonly #live = new Set<string>();
  /** Helpers in a folder called after tests, which tests import. */
  readonly #helpers = new Set<string>();
  /** Handlers that the change makes real code load, and that were not reviewed as real code. */
  readonly putToUse = new Set<string>();

  static async read(input: RolesInput): Promise<Roles> {
    const stated = statedByAttributes(await input.oldText(".gitattributes"));
    const roles = new Roles(input, stated, await readTestFolders(input.oldText));
    const modules = new ClaimedModules(roles.#paths, roles.#layout);
    await roles.#findLive(modules);
    await roles.#findHelpers(modules);
    return roles;
  }

  private constructor(input: RolesInput, stated: readonly Stated[], testFolders: ReadonlySet<string>) {
    this.#input = input;
    this.#stated = stated;
    this.#changed = new Map(input.files.map((file) => [file.path, file]));
    this.#paths = [...new Set([...(input.snapshot?.list() ?? []), ...this.#changed.keys()])];
    const wasThere = (path: string): boolean =>
      !input.hasOldSide || /^(modified|deleted)$/.test(this.#changed.get(path)?.diff.status ?? "modified");
    this.#layout = new Layout({
      paths: this.#paths,
      oldPaths: this.#paths.filter(wasThere),
      testFolders,
      wasMarked: (path) => isMarked(this.#text(path, "old")),
    });
  }

  readonly dialectOf = (path: string): Dialect | null => {
    const known = registry.dialectOf(path) ?? this.#scriptDialects.get(path);
    if (known !== undefined) return known;
    const start = registry.isToldByStart(path) ? this.#text(path, "new").text : "";
    const dialect =
      this.#changed.get(path)?.dialect ?? registry.dialectNamed(registry.languageOf(path, start)?.name ?? "");
    this.#scriptDialects.set(path, dialect);
    return dialect;
  };

  /** Of a file on the new side, changed or not. */
  of(path: string): Standing {
    const standing = this.#standings.get(path) ?? this.#judge(path);
    this.#standings.set(path, standing);
    return standing;
  }

  /** Of a changed file before the change; null if it is new. */
  before(file: ChangedFile): Standing | null {
    const old = this.#oldSideOf(file.path);
    return old && this.#weigh(file.diff.oldPath ?? file.path, old, () => old);
  }

  /** The old name alone would have excused the file, whether or not it did, and the new one would not. */
  losesClaim(from: string, to: string): boolean {
    const claims = (path: string): boolean =>
      [this.#layout.roleClaimOf(path), this.#layout.originClaimOf(path)].some((one) => one && one.strength !== "loose");
    return claims(from) && !claims(to);
  }

  readonly roleOf = (path: string): FileRole =>
    this.#changed.has(path) ? this.of(path).role : this.#roleOf(path, () => this.#text(path, "new"));

  /** Real code calls generated code, so that stays in the graph unless it is a build's copy of the source. */
  readonly isSourcePath = (path: string): boolean => {
    if (!registry.named(this.dialectOf(path)?.language)?.graph) return false;
    const claim = this.#layout.originClaimOf(path);
    if (!claim && !this.#statedFor(path)) return true;
    const kind = claim?.strength === "certain" && !this.#statedFor(path) ? claim.kind : this.of(path).origin?.kind;
    return kind === undefined || (kind === "generated" && claim?.strength !== "layout");
  };

  #judge(path: string): Standing {
    const file = this.#changed.get(path);
    const side = file?.diff.status === "deleted" ? "old" : "new";
    const now = this.#weigh(path, this.#oldSideOf(path), () => this.#text(path, side));
    const before = file && laxityOf(now) > 0 ? this.before(file) : null;
    return before && laxityOf(before) < laxityOf(now) ? before : now;
  }

  #weigh(path: string, before: FileText | null, read: () => FileText): Standing {
    const stated = this.#statedFor(path);
    const kind = UNREVIEWABLE.find((one) => one === stated);
    const after = read();
    const role = this.#roleOf(path, () => after);
    if (stated) return { role, origin: kind ? { kind, saidBy: "project" } : null };
    return { role, origin: originFrom(path, before, after, this.#layout) };
  }

  #roleOf(path: string, read: () => FileText): FileRole {
    const stated = this.#statedFor(path);
    const role = FILE_ROLES.find((one) => one === stated);
    if (role) return role;
    if (this.#live.has(path)) return "source";
    return this.#helpers.has(path) ? "test" : roleFrom(path, read, this.#layout);
  }

  #statedFor(path: string): StatedRole | null {
    return (
      this.#input.configured(path) ?? this.#stated.findLast(([pattern]) => matchesPath(pattern, path))?.[1] ?? null
    );
  }

  #oldSideOf(path: string): FileText | null {
    const diff = this.#changed.get(path)?.diff;
    if (!diff || !this.#input.hasOldSide) return this.#text(path, "new");
    return diff.status === "added" || diff.isOldSideUnknown ? null : this.#text(path, "old");
  }

  #text(path: string, side: Side): FileText {
    const file = this.#changed.get(path);
    if (file) return textOf(file, this.#input.hasOldSide ? side : "new");
    const bytes = this.#input.snapshot?.bytes(path);
    return bytes ? { text: decodeText(bytes), isWhole: true, hasTop: true } : NOTHING;
  }

  /** Code that is real beyond doubt. A helper that is only real for lack of evidence vouches for nothing. */
  #isRealCode(path: string): boolean {
    const read = (): FileText => this.#text(path, "new");
    if (!registry.dialectOf(path) || registry.isNeverReviewed(path) || this.#roleOf(path, read) !== "source")
      return false;
    return !this.#layout.roleClaimOf(path) || serves(path, read().text);
  }

  async #findLive(modules: ClaimedModules): Promise<void> {
    const { files, snapshot, pace } = this.#input;
    const excused = files.filter(({ path }) => registry.dialectOf(path) && this.#layout.roleClaimOf(path));
    const doubted = excused.filter(({ path }) => this.#layout.roleClaimOf(path)?.strength !== "certain");
    const words = [...new Set(doubted.map(({ path }) => wordFor(path, this.#layout)))];
    const mayImport = (path: string): boolean =>
      registry.dialectOf(path) !== null && this.#layout.roleClaimOf(path)?.strength !== "layout";
    const mentions =
      snapshot && words.length > 0 ? await snapshot.search(words, mayImport) : new Map<string, string[]>();
    const queue = new Set([...mentions.keys(), ...this.#changed.keys()].filter((path) => this.#isRealCode(path)));
    const reach = (path: string): void => {
      this.#live.add(path);
      queue.add(path);
    };
    const launches = LAUNCHERS.flatMap((path) => this.#text(path, "new").text.match(LAUNCH) ?? []).join("\n");
    const launched = new Set(launches.match(/\w[\w./-]*/g));
    for (const { path } of doubted) if (launched.has(path)) reach(path);
    for (const path of queue) {
      const { text } = this.#text(path, "new");
      const imported = modules.importedBy(path, text);
      const known =
        imported.length > 0 && this.#changed.has(path)
          ? modules.importedBy(path, this.#text(path, "old").text)
          : imported;
      for (const one of imported) {
        const isNew = !known.includes(one) && !this.#changed.has(one) && this.roleOf(one) !== "source";
        if (isNew && !this.#statedFor(one) && serves(one, this.#text(one, "new").text)) this.putToUse.add(one);
        reach(one);
      }
      for (const one of relativeImportsOf(path, text)) {
        const isLoadedAsCode = this.#changed.has(one) && !isCode(one) && !LOADED_AS_DATA.test(one);
        if (isLoadedAsCode && serves(path, this.#text(one, "new").text)) this.putToUse.add(one);
      }
      await pace(text.length >> 4);
    }
  }

  async #findHelpers(modules: ClaimedModules): Promise<void> {
    const isRole = (path: string, role: FileRole): boolean =>
      registry.dialectOf(path) !== null && this.#roleOf(path, () => this.#text(path, "new")) === role;
    const doubted = new Set(
      [...this.#changed.keys()].filter(
        (path) => this.#layout.testFolderOf(path) !== null && isRole(path, "source") && !this.#isRealCode(path),
      ),
    );
    if (doubted.size === 0) return;
    const words = [...doubted].map((path) => wordFor(path, this.#layout));
    const mentions = await this.#input.snapshot?.search(
      words,
      (path) => this.#layout.roleClaimOf(path)?.kind === "test",
    );
    const tests = [...new Set([...(mentions?.keys() ?? []), ...this.#changed.keys()])].filter((path) =>
      isRole(path, "test"),
    );
    for (const path of tests)
      for (const one of modules.importedBy(path, this.#text(path, "new").text))
        if (doubted.has(one)) this.#helpers.add(one);
  }
}
