import type { FlowTable } from "../code/flow/table.ts";
import type { ModuleSystemClass } from "../code/graph/modules/system.ts";
import type { Dialect, ParsedLanguage, PathKinds } from "../code/language.ts";
import { type DeclarationTraits, hasModifier } from "../code/syntax/declarations.ts";
import type { LibraryTable } from "../code/syntax/library.ts";
import type { StyleTable } from "../code/syntax/style.ts";
import type { Scoping } from "../code/syntax/variables.ts";
import { groupBy } from "../shared/collections.ts";
import { type FileRole, isWorkflow } from "../shared/paths.ts";
import type { Language, SyntaxDefinition } from "./language.ts";
import {
  formatOf,
  isMigration,
  isUsualTop,
  originClaimOf,
  type PathMatcher,
  roleClaimOf,
  type Unreviewable,
} from "./paths.ts";

// Tables that know nothing, so that a language can begin with its lowering alone and fill in the rest later.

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

async function loadTables({ traits = {}, flow }: Language, syntax: SyntaxDefinition): Promise<ParsedLanguage> {
  return {
    completer: () => [{ prefix: "", suffix: "\n" }],
    layout: {},
    idioms: {},
    ...syntax,
    traits,
    scoping: { ...SCOPING, ...syntax.scoping },
    declarations: { ...DECLARATIONS, ...syntax.declarations },
    library: { ...LIBRARY, ...syntax.library },
    style: { ...STYLE, ...syntax.style },
    flow: { ...FLOW, ...(await flow?.()) },
  };
}

/** By extension. None for a language that stops at the text tier. */
function dialectsOf(language: Language): Array<[string, Dialect]> {
  const { name, family = name, traits = {}, text, syntax } = language;
  if (!syntax) return [];
  let tables: Promise<ParsedLanguage> | undefined;
  const load = (): Promise<ParsedLanguage> => (tables ??= syntax.load().then((own) => loadTables(language, own)));
  return text.extensions.map((extension) => {
    const grammar = syntax.grammarByExtension?.[extension] ?? syntax.grammar;
    return [extension, { language: name, family, traits, grammar, load }];
  });
}

/** These start programs, and call no function of another language. */
const CALLS_NO_CODE =
  /\.(sh|bash|zsh|fish|psm?1|bat|cmd|awk|mk|cmake|nix|bzl|tf|hcl|bicep|gradle)$|(^|\/)(Docker|Container|Make|Jenkins|Vagrant)file[^/]*$/i;

interface Hosted {
  extension: string;
  paths: RegExp | undefined;
  dialect: Dialect;
}

function hostedOf({ hosts = [] }: Language, own: Dialect): Hosted[] {
  return hosts.flatMap(({ name, extensions, paths, grammar = own.grammar, traits: added, load: loadReader }) => {
    const traits = { ...own.traits, ...added };
    let tables: Promise<ParsedLanguage> | undefined;
    const load = (): Promise<ParsedLanguage> =>
      (tables ??= Promise.all([own.load(), loadReader()]).then(([all, regions]) => ({ ...all, traits, regions })));
    return extensions.map((extension) => ({
      extension,
      paths,
      dialect: { ...own, host: name, grammar, traits, load },
    }));
  });
}

/** One pattern for each set of flags, which is quicker to try than one for each language. */
function joined(patterns: readonly RegExp[]): RegExp[] {
  // Joining would give a group another number.
  const isApart = ({ source }: RegExp): boolean => /\\[1-9k]/.test(source);
  const byFlags = groupBy(
    patterns.filter((one) => !isApart(one)),
    ({ flags }) => flags,
  );
  return [...byFlags]
    .map(([flags, all]) => new RegExp(all.map(({ source }) => source).join("|"), flags))
    .concat(patterns.filter(isApart));
}

function extensionOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("."), path.lastIndexOf("/")) + 1).toLowerCase();
}

/** Answers questions about a set of languages. Its arrow functions may be passed around on their own. */
export class Registry implements PathKinds {
  readonly #languages: readonly Language[];
  readonly #dialects: ReadonlyMap<string, Dialect>;
  /** By extension, a server's template before the scripts of the page that it makes. */
  readonly #hosted: ReadonlyMap<string, Hosted[]>;
  readonly #patterns = new Map<string, RegExp[]>();
  readonly #byName: ReadonlyMap<string | null | undefined, Language>;

  constructor(languages: readonly Language[]) {
    this.#languages = languages;
    this.#byName = new Map(languages.map((language) => [language.name, language]));
    this.#dialects = new Map(languages.flatMap(dialectsOf));
    const hosted = languages.flatMap((language) => {
      const own = this.dialectNamed(language.name);
      return own ? hostedOf(language, own) : [];
    });
    const order = ({ dialect }: Hosted): number => (dialect.traits.isTemplate ? 0 : 1);
    this.#hosted = groupBy(
      hosted.toSorted((a, b) => order(a) - order(b)),
      ({ extension }) => extension,
    );
  }

  named(name: string | null | undefined): Language | undefined {
    return this.#byName.get(name);
  }

  dialectNamed(name: string): Dialect | null {
    for (const dialect of this.#dialects.values()) if (dialect.language === name) return dialect;
    return null;
  }

  /** How a file is parsed, by its extension or, for names such as `Rakefile`, by its whole name. */
  readonly dialectOf = (path: string): Dialect | null => {
    const extension = extensionOf(path);
    const hosted = this.#hosted.get(extension)?.find(({ paths }) => paths?.test(path) ?? true);
    return hosted?.dialect ?? this.#dialects.get(extension) ?? null;
  };

  /** The other languages in a file, such as the scripts of a template. */
  otherDialectsOf(path: string): Dialect[] {
    const hosted = this.#hosted.get(extensionOf(path))?.filter(({ paths }) => paths?.test(path) ?? true);
    return hosted?.slice(1).map(({ dialect }) => dialect) ?? [];
  }

  /** Its name does not tell its language, but its first line may. */
  isToldByStart(path: string): boolean {
    return (/\.(inc|f?cgi)$/.test(path) || formatOf(path) === "unknown") && this.languageOf(path) === undefined;
  }

  /** The language of a file that is not parsed. */
  textLanguageOf(path: string): Language | undefined {
    const extension = /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
    return (
      this.#languages.find(({ syntax, text }) => !syntax && text.extensions.includes(extension)) ??
      this.#languages.find(({ text }) => text.fileNames?.test(path) && !isWorkflow(path))
    );
  }

  /** The language of a file in a format that many share, such as YAML. The text is read only for such a file. */
  languageByContent(path: string, read: () => string): Language | undefined {
    const possible = this.#languages.filter(({ text }) => text.content?.paths.test(path));
    const content = possible.length > 0 && !isWorkflow(path) && !this.isNeverReviewed(path) ? read() : "";
    return possible.find(({ text }) => text.content?.sign.test(content));
  }

  readonly matches: PathMatcher = (kind, path) => {
    const patterns =
      this.#patterns.get(kind) ?? joined(this.#languages.flatMap(({ text }) => text.paths?.[kind] ?? []));
    this.#patterns.set(kind, patterns);
    for (const pattern of patterns) if (pattern.test(path)) return true;
    return false;
  };
  /** A guess from the path, good for putting files in order. How a file is reviewed is for `Roles` to say. */
  readonly roleOf = (path: string): FileRole => {
    const claim = roleClaimOf(path, this.matches, isUsualTop);
    return claim && claim.strength !== "loose" ? claim.kind : "source";
  };
  readonly isMigration = (path: string): boolean => isMigration(path, this.matches);
  /** Likewise a guess. */
  readonly unreviewableByName = (path: string): Unreviewable | null => {
    const claim = originClaimOf(path, this.matches, isUsualTop);
    return claim && claim.strength !== "loose" ? claim.kind : null;
  };
  /** A lock file, an installed package or the like, whatever it holds. */
  readonly isNeverReviewed = (path: string): boolean =>
    originClaimOf(path, this.matches, isUsualTop)?.strength === "certain";
  /** It runs in a browser, where a lost error or a stalled request costs one page. */
  readonly isPageScript = (path: string): boolean => this.matches("pageScript", path);

  readonly mayNameCode = (path: string): boolean =>
    (formatOf(path) === "code" || /\.(xaml|mdx|gsp|gjs|gts)$/.test(path)) &&
    !CALLS_NO_CODE.test(path) &&
    !this.isNeverReviewed(path) &&
    !this.isSourcePath(path);

  readonly isModuleConfig = (path: string): boolean =>
    this.matches("moduleConfig", path) && this.unreviewableByName(path) === null;

  readonly isSourcePath = (path: string): boolean => this.named(this.dialectOf(path)?.language)?.graph !== undefined;

  /** `start` is the start of the file's text, which tells the language where its name does not. */
  languageOf(path: string, start = ""): Language | undefined {
    const byName = this.named(this.dialectOf(path)?.language) ?? this.textLanguageOf(path);
    if (byName || start === "" || !this.isToldByStart(path)) return byName;
    const line = start.slice(0, 200).split("\n", 1).join();
    return this.#languages.find(({ text }) => (line.startsWith("#!") ? text.interpreter : text.opening)?.test(line));
  }

  async loadModuleSystems(): Promise<Map<string, ModuleSystemClass>> {
    const systems = new Map<string, ModuleSystemClass>();
    for (const { name, graph } of this.#languages) if (graph) systems.set(name, await graph());
    return systems;
  }
}
