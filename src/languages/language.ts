import type { FlowTable } from "../code/flow/table.ts";
import type { ModuleSystemClass } from "../code/graph/modules/system.ts";
import type { SyntaxTables } from "../code/language.ts";
import type { ImportCheckerClass } from "../code/names/imports.ts";
import type { RegionReader } from "../code/syntax/regions.ts";
import type { Traits } from "../code/traits.ts";
import type { Companions } from "./companions.ts";
import type { FaultFinder } from "./faults.ts";
import type { Ecosystem } from "./manifests.ts";

/**
 * All that the product knows about one language, in four tiers. It may stop at any of them. The tiers above `text`
 * are loaded when they are first needed, so that reading the registry costs next to nothing.
 */
export interface Language {
  /** Also the name of its profile. */
  name: string;
  /** As people write it, such as `C#`. */
  title: string;
  /** The name of a language whose code it calls as its own. */
  family?: string;
  traits?: Traits;
  /** Its files get a profile, the rules that read lines, and colours on the page. */
  text: TextTier;
  /** Its files are parsed, for the rules that read the common tree. */
  syntax?: SyntaxTier;
  /** Other formats that hold its code. Needs `syntax`. */
  hosts?: readonly Host[];
  /** Names are followed across its files. Needs `syntax`. */
  graph?(): Promise<ModuleSystemClass>;
  /** Imports that lead nowhere are reported. Needs `graph`. */
  imports?(): Promise<ImportCheckerClass>;
  /** Input is traced to dangerous calls. Needs `syntax`. */
  flow?(): Promise<Partial<FlowTable>>;
}

/** A format, such as a template, in which a language's code stands. Its files get that language's profile. */
export interface Host {
  name: string;
  extensions: readonly string[];
  /** Which files with those extensions, if not all. */
  paths?: RegExp;
  /** In place of the language's own. */
  grammar?: string;
  /** Added to the language's own. */
  traits: Traits;
  load(): Promise<RegionReader>;
}

interface TextTier {
  /** In lower case. A language with a grammar may also list whole names, such as `rakefile`. */
  extensions: readonly string[];
  /** The paths of its files that no extension tells. Only for a language with no grammar, as are the next two. */
  fileNames?: RegExp;
  /** A file with such a path is in this language if what is in view of it shows the sign. */
  content?: { paths: RegExp; sign: RegExp };
  /** Its own search for faults, in place of the rules that need a common tree. */
  faults?(): Promise<FaultFinder>;
  /** The program that a `#!` line names, in a file whose name does not tell its language. */
  interpreter?: RegExp;
  /** How else such a file may start. */
  opening?: RegExp;
  /** The module of `refractor` that colours it. */
  highlighter?: string;
  /** How a project's conventions name it, where its title alone would miss it or be found in ordinary prose. */
  inProse?: RegExp;
  paths?: PathPatterns;
  signs?: RoleSigns;
  /** Its linters' settings at the root of a repository. */
  linterConfigs?: readonly string[];
  packages?: Ecosystem;
  companions?: Companions;
  /** A literal at one of these places is a credential. Keyword arguments are known by their names, and need no row. */
  credentialCalls?: readonly CredentialCall[];
}

/** A `login` is `user:password` in one text, `signing` is the key of tokens or sessions, and `key` a cipher's or a MAC's. */
export type CredentialUse = "password" | "login" | "signing" | "key";

/** What stands before the opening bracket, and the arguments that hold the credential, counted from 0. */
export type CredentialCall = readonly [callee: RegExp, use: CredentialUse, ...positions: number[]];

/** Each is tried on every path, whatever the file's own language. */
export interface PathPatterns {
  /** Files that its test runners collect. */
  test?: RegExp;
  /** Those of them whose name real code never has. */
  plainTest?: RegExp;
  /** Files that its toolchain builds into tests and nothing else. */
  testOnly?: RegExp;
  /** The end of the path of a folder that its projects keep tests in, wherever that lies. */
  testFolder?: RegExp;
  /** Files that are built or served for where they lie, whatever they are called. */
  shipped?: RegExp;
  /** What its generators call their output. */
  generated?: RegExp;
  /** What its package managers install. */
  installed?: RegExp;
  /** Build and maintenance scripts. */
  script?: RegExp;
  /** Code that runs in a browser. */
  pageScript?: RegExp;
  /** Files that a bundler may have written. */
  bundle?: RegExp;
  migration?: RegExp;
  lockFile?: RegExp;
  /** Files that its module system reads. */
  moduleConfig?: RegExp;
  /** Base names of project settings, which a snapshot keeps before other files. */
  settings?: RegExp;
  /** Files at the root that only an application has, and no library. */
  application?: RegExp;
  /** Base names that mark the top folder of a package. */
  packageRoot?: RegExp;
}

/** What a file's text shows of its role. They are tried on whole files and on hunks, so none needs a syntax tree. */
export interface RoleSigns {
  /** Independent signs of a test: a framework's import, a test's declaration, an assertion. */
  test: readonly RegExp[];
  /** It takes requests or messages from outside, as no build script and no helper of a test does. */
  serves: RegExp;
  /** The modules that a text imports, with `/` between names, and with `./` or `../` first if they are relative. */
  imports?(text: string): string[];
  /** Settings at the root of a repository, each with a global pattern whose first group lists folders of tests. */
  testSettings?: Readonly<Record<string, RegExp>>;
}

/** The first group of each match of a global pattern. */
export function captured(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), (match) => match[1] ?? "");
}

interface SyntaxTier {
  /** A Wasm file in an installed package, such as `tree-sitter-c/tree-sitter-c.wasm`. */
  grammar: string;
  grammarByExtension?: Readonly<Record<string, string>>;
  load(): Promise<SyntaxDefinition>;
}

/** Any table but the lowering may be left out, as may any row of one; `registry.ts` fills them in. */
export type SyntaxDefinition = Pick<SyntaxTables, "prepare" | "lowering" | "names" | "refusals"> &
  Partial<Pick<SyntaxTables, "completer">> & {
    [Table in "scoping" | "declarations" | "library" | "idioms" | "style" | "layout"]?: Partial<SyntaxTables[Table]>;
  };

export function vscodeGrammar(name: string): string {
  return `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`;
}
