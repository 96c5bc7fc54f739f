import type { FlowTable } from "./flow/table.ts";
import type { Completer } from "./fragments/completion.ts";
import type { LibraryTable } from "./syntax/library.ts";
import type { LoweringTable } from "./syntax/lowering.ts";
import type { StyleTable } from "./syntax/style.ts";

/** All that the product knows about one language. */
export interface Language {
  /** Also the name of its profile. */
  name: string;
  /** As people write it, such as `C#`. A project's conventions name the language by it. */
  title: string;
  /** Each file extension, with the grammar that reads it. */
  grammars: Readonly<Record<string, string>>;
  /** Rewrites what the grammar reads badly, keeping every offset. Names are still taken from the original text. */
  prepare?(text: string): string;
  lowering: LoweringTable;
  /** Makes a hunk parse without the rest of its file. */
  completer: Completer;
  scoping: Scoping;
  flow: FlowTable;
  library: LibraryTable;
  style: StyleTable;
}

type TableName = "scoping" | "flow" | "library" | "style";

/** What a language's folder exports. Any table, or row of one, that it leaves out is empty. */
export type LanguageDefinition = Omit<Language, TableName | "completer"> &
  Partial<Pick<Language, "completer">> & { [Table in TableName]?: Partial<Language[Table]> };

export interface Scoping {
  /** `block`: variables are declared and live in their block. `function`: the first assignment makes one. */
  variables: "block" | "function";
  /** A bare name in a method may be a field or method of its class. */
  implicitThis: boolean;
  /** A function's last expression is its result. */
  implicitReturn: boolean;
  /** Ordinary names that stand for the current object or class by convention. */
  selfNames: readonly string[];
}
