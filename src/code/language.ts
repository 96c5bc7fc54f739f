/** A language as the parser, the rules and the graph see it. `src/languages` makes these from its records. */
import type { FileRole } from "../shared/paths.ts";
import type { FlowTable } from "./flow/table.ts";
import type { Completer } from "./fragments/table.ts";
import type { NameTable } from "./names/table.ts";
import type { DeclarationTraits } from "./syntax/declarations.ts";
import type { Idioms } from "./syntax/idioms.ts";
import type { LibraryTable } from "./syntax/library.ts";
import type { LoweringTable } from "./syntax/lowering.ts";
import type { Refusals } from "./syntax/refusals.ts";
import type { RegionReader } from "./syntax/regions.ts";
import type { LayoutTable, StyleTable } from "./syntax/style.ts";
import type { Scoping } from "./syntax/variables.ts";
import type { Traits } from "./traits.ts";

export interface SyntaxTables {
  /** Rewrites what the grammar reads badly, keeping every offset. Names are still taken from the original text. */
  prepare?(text: string): string;
  lowering: LoweringTable;
  /** Makes a hunk parse without the rest of its file. */
  completer: Completer;
  scoping: Scoping;
  declarations: DeclarationTraits;
  library: LibraryTable;
  idioms: Idioms;
  style: StyleTable;
  layout: LayoutTable;
  /** Without it, no name is ever said to be missing. */
  names?: NameTable;
  refusals?: Refusals;
}

export interface ParsedLanguage extends SyntaxTables {
  traits: Traits;
  flow: FlowTable;
  /** Takes its code out of a file of another format. */
  regions?: RegionReader;
}

/** A language with one of its grammars. */
export interface Dialect {
  language: string;
  /** Languages of one family call each other's code. */
  family: string;
  traits: Traits;
  /** The format that holds its code, if that is not all of a file. */
  host?: string;
  /** The grammar's Wasm file, as a package would import it. */
  grammar: string;
  load(): Promise<ParsedLanguage>;
}

/** What the graph needs to know about a path. */
export interface PathKinds {
  dialectOf(path: string): Dialect | null;
  roleOf(path: string): FileRole;
  /** It is part of the graph. */
  isSourcePath(path: string): boolean;
  /** It is code or a template that the graph does not read, and may call what the graph holds. */
  mayNameCode(path: string): boolean;
  /** A module system reads it. */
  isModuleConfig(path: string): boolean;
}
