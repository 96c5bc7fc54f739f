/** Tables that know nothing, so that a language can begin with its lowering alone and fill in the rest later. */
import type { FlowTable } from "../code/flow/table.ts";
import type { Language, LanguageDefinition, Scoping } from "../code/language.ts";
import type { LibraryTable } from "../code/syntax/library.ts";
import type { StyleTable } from "../code/syntax/style.ts";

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

export function withDefaults(definition: LanguageDefinition): Language {
  return {
    completer: () => [{ prefix: "", suffix: "\n" }],
    ...definition,
    scoping: { ...SCOPING, ...definition.scoping },
    flow: { ...FLOW, ...definition.flow },
    library: { ...LIBRARY, ...definition.library },
    style: { ...STYLE, ...definition.style },
  };
}
