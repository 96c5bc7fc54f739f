import { LANGUAGES, PACKAGE_ROOT, registry } from "../../../languages/index.ts";
import { captured } from "../../../languages/language.ts";
import {
  type Claim,
  type IsTop,
  isUsualTop,
  originClaimOf,
  roleClaimOf,
  type Unreviewable,
} from "../../../languages/paths.ts";
import { groupBy } from "../../../shared/collections.ts";
import { baseName, type FileRole, folderOf } from "../../../shared/paths.ts";

const LICENCE_FILE = /^(LICEN[CS]E|COPYING)/i;
/** A generator's folder shows itself in its first few files. */
const NEIGHBOURS_READ = 5;

/** The folders that the project's test settings name. */
export async function readTestFolders(oldText: (path: string) => Promise<string | null>): Promise<Set<string>> {
  const folders = new Set<string>();
  for (const [path, pattern] of LANGUAGES.flatMap(({ text }) => Object.entries(text.signs?.testSettings ?? {}))) {
    const listed = captured((await oldText(path)) ?? "", pattern).join(" ");
    for (const word of listed.match(/[\w./*-]+/g) ?? []) folders.add(word.replace(/^\.?\/|\/(\*.*)?$/g, ""));
  }
  return folders;
}

export interface LayoutInput {
  /** The files that are known to have been there before the change. */
  oldPaths: readonly string[];
  /** Those, and the change's own. */
  paths: readonly string[];
  testFolders: ReadonlySet<string>;
  wasMarked(path: string): boolean;
}

/** What the folders of a repository show. Whatever could excuse a file is taken from the old side. */
export class Layout {
  readonly #input: LayoutInput;
  readonly #oldFiles: ReadonlyMap<string, string[]>;
  readonly #isTop: IsTop;
  readonly #claims = new Map<string, Claim<FileRole> | null>();
  #foldersWithTests: Set<string> | undefined;

  constructor(input: LayoutInput) {
    this.#input = input;
    this.#oldFiles = groupBy(input.oldPaths, folderOf);
    const packages = new Set(input.oldPaths.filter((path) => PACKAGE_ROOT.test(baseName(path))).map(folderOf));
    this.#isTop = (folder) => packages.has(folder) || isUsualTop(folder);
  }

  roleClaimOf(path: string): Claim<FileRole> | null {
    if (!this.#claims.has(path)) {
      const claim = roleClaimOf(path, registry.matches, this.#isTop);
      // Settings may name all of `src`, so they only confirm a folder that is called after tests.
      const isSet = claim?.kind === "test" && claim.folder !== null && this.#input.testFolders.has(claim.folder);
      this.#claims.set(path, isSet ? { ...claim, strength: "layout" } : claim);
    }
    return this.#claims.get(path) ?? null;
  }

  originClaimOf(path: string): Claim<Unreviewable> | null {
    return originClaimOf(path, registry.matches, this.#isTop);
  }

  /** The folder above a file that is called after tests. */
  testFolderOf(path: string): string | null {
    const claim = this.roleClaimOf(`${folderOf(path)}/_`);
    return claim?.kind === "test" && claim.strength !== "loose" ? claim.folder : null;
  }

  holdsTests(folder: string): boolean {
    this.#foldersWithTests ??= new Set(
      this.#input.paths.flatMap((path) =>
        registry.matches("test", path) || registry.matches("testOnly", path) ? (this.testFolderOf(path) ?? []) : [],
      ),
    );
    return this.#foldersWithTests.has(folder);
  }

  /** The folder had files before the change, and has no test. */
  wasReal(folder: string | null): boolean {
    return folder !== null && this.#oldFiles.has(folder) && !this.holdsTests(folder);
  }

  /** A licence lay between the file and the folder of vendored code that it is in. */
  hadLicence(path: string, top: string): boolean {
    for (let folder = folderOf(path); folder.length >= top.length; folder = folderOf(folder))
      if (this.#oldFiles.get(folder)?.some((one) => LICENCE_FILE.test(baseName(one)))) return true;
    return false;
  }

  /** A package manager kept its own records in the folder, and the file lies in a package below them. */
  isInstalled(path: string, top: string): boolean {
    return (
      folderOf(path) !== top && (this.#oldFiles.get(top)?.some((one) => registry.matches("installed", one)) ?? false)
    );
  }

  /** The file's folder held a generator's output. */
  heldOutput(path: string): boolean {
    return (this.#oldFiles.get(folderOf(path)) ?? []).slice(0, NEIGHBOURS_READ).some(this.#input.wasMarked);
  }
}
