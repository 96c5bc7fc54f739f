/** What a language says about which imports can be loaded. */
import type { ImportFact } from "../graph/facts/facts.ts";
import type { GraphFile } from "../graph/file.ts";
import type { NameResolver } from "../graph/modules/system.ts";
import type { Source } from "../syntax/source.ts";
import type { Repository } from "./table.ts";

export type ImportCheckerClass = new (resolver: NameResolver, repository: Repository) => ImportChecker;

/** Each method answers only where it is certain. */
export interface ImportChecker {
  /** The paths of which one must exist, the likeliest first; none if the import does not name a file of the project. */
  targetsOf(file: GraphFile, fact: ImportFact): Promise<string[]>;
  /** Where code may name a module in place, with no statement: each such name as the import that it amounts to. */
  inlineIn?(tree: Source, file: GraphFile): ImportFact[];
  /** A file declares where it lives, and its path says otherwise, so that nothing can load it. */
  misplaced?(tree: Source, file: GraphFile): Promise<{ line: number; declared: string; expected: string } | null>;
  /** The module that an import takes its name from, if that does not offer the name. */
  lackingModule?(file: GraphFile, fact: ImportFact, isUnresolved: boolean): Promise<string | null>;
  /** The package that an import loads, if the manifest that would have to declare it does not. */
  undeclared?(file: GraphFile, fact: ImportFact): Promise<{ name: string; manifest: string } | null>;
}

/** Folders that a build or an installation fills. */
export const NEVER_IN_SOURCE =
  /(^|\/)((?<!^packages\/)node_modules|dist|build|out|target|pkg|vendor|\.[a-z][\w-]*)(\/|$)/;
