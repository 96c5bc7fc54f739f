/** Tables that know nothing, so that a language can begin with its lowering alone and fill in the rest later. */
import type { FlowTable } from "../code/flow/table.ts";
import type { ParsedLanguage } from "../code/language.ts";
import { type DeclarationTraits, hasModifier } from "../code/syntax/declarations.ts";
import type { LibraryTable } from "../code/syntax/library.ts";
import type { StyleTable } from "../code/syntax/style.ts";
import type { Scoping } from "../code/syntax/variables.ts";
import type { Language, SyntaxDefinition } from "./language.ts";

const NEVER = /(?!)/;

const SCOPING: Scoping = { variables: "block", implicitThis: false, implicitReturn: false, selfNames: [] };

const FLOW: FlowTable = {
  sources: [],
  localSources: [],
  inputParameters: {},
  safeTypes: NEVER,
  safeCalls: [],
  sanitisers: {},
  normalisers: NEVER,
  formatters: NEVER,
  carriers: [],
  launchers: NEVER,
  loggers: NEVER,
  sinks: {},
  switches: [],
};

const LIBRARY: LibraryTable = {
  errors: {},
  resources: { opened: [] },
  comparers: NEVER,
  queries: { reads: [], writes: [], inMemory: NEVER },
  reads: { drains: [], tables: [] },
  timeouts: { waits: [] },
  tests: { skip: NEVER },
};

const STYLE: StyleTable = { naming: {}, docComment: NEVER, environmentRead: NEVER };

const DECLARATIONS: DeclarationTraits = { visibility: (node) => (hasModifier(node, "private") ? "private" : "public") };

export async function loadTables({ traits = {}, flow }: Language, syntax: SyntaxDefinition): Promise<ParsedLanguage> {
  return {
    completer: () => [{ prefix: "", suffix: "\n" }],
    layout: {},
    ...syntax,
    traits,
    scoping: { ...SCOPING, ...syntax.scoping },
    declarations: { ...DECLARATIONS, ...syntax.declarations },
    library: { ...LIBRARY, ...syntax.library },
    style: { ...STYLE, ...syntax.style },
    flow: { ...FLOW, ...(await flow?.()) },
  };
}
