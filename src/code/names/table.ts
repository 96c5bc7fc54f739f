/** What a language says about which names exist. */
import { escaped } from "../../shared/text.ts";
import type { Import, Span } from "../syntax/nodes.ts";
import type { SyntaxTree } from "../syntax/tree.ts";
import type { BoundName, NameUse, Scopes } from "./scopes.ts";

export interface FileText {
  path: string;
  text: string;
}

/** The files of the new side, as far as they came. */
export interface Repository {
  /** What is not among the paths does not exist. */
  readonly isWhole: boolean;
  readonly paths: readonly string[];
  /** A folder is asked for with a `/` at its end. */
  has(path: string): boolean;
  read(path: string): Promise<string>;
  /** The files that hold a word. */
  mentioning(word: string, among?: (path: string) => boolean): AsyncIterable<FileText>;
}

/** A name that nothing in scope binds, with the signs that it is a slip. */
export interface Suspect extends FileText {
  use: NameUse;
  scopes: Scopes;
  /** The change removes what bound it. */
  wasBound: boolean;
  /** Its binding in a scope that is out of reach. */
  elsewhere: BoundName | null;
  /** A name in scope that is spelt nearly the same. */
  nearest: string | null;
}

/** `if-imported` makes it a suspect only if other files of the repository import a name like it. */
export type Suspicion = "none" | "if-imported" | "strong";

export interface NameTable {
  scopesOf(tree: SyntaxTree): Scopes;
  /** Only imports are followed, so only a name on a removed line can be missing. */
  onlyRemoved?: boolean;
  isBuiltIn(use: NameUse, file: FileText): boolean;
  /** Judges without searching the repository, which is slow. */
  suspicionOf(suspect: Suspect, repository: Repository): Suspicion | Promise<Suspicion>;
  /** A file that holds the name may provide it without an import. The suspect's own file is asked about too. */
  supplies(file: FileText, suspect: Suspect): boolean;
  /** Finds a line that imports the name, which is given as a pattern. */
  importOf?(name: string): RegExp;
  /** An import that binds no name is removed. A use that now works only if another file loads the module first. */
  leftUnloaded?(removed: Import, tree: SyntaxTree, path: string, repository: Repository): Promise<Span | undefined>;
  /** What happens when such a name is reached, and whether the program goes on. */
  outcomeOf(use: NameUse): Outcome;
  /** Likewise for a variable that has no value yet. Absent where that is no fault, or where a compiler refuses it. */
  unset?: Outcome;
  /** A comment on a line, by which its author says that a name comes from outside. */
  excuse?: RegExp;
  /** A comment that switches the compiler's checks off for a whole file. */
  excusesFile?: RegExp;
}

export interface Outcome {
  /** A clause such as "it raises `NameError`". */
  text: string;
  isFatal: boolean;
}

/** A name as part of a regular expression, where it matches only as a whole word. */
export function wordPattern(name: string): string {
  return `(?<![\\w$])${escaped(name)}(?![\\w$])`;
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
