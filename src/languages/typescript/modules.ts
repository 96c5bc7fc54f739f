import type { SearchScope } from "../../code/graph/corpus.ts";
import { Flag, type ImportFact } from "../../code/graph/facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../../code/graph/file.ts";
import { declaredAfter, ModuleSystem, moduleMeaning } from "../../code/graph/modules/system.ts";
import {
  firstFound,
  foreign,
  isFound,
  type Meaning,
  MISSING,
  type Module,
  named,
  PERHAPS_MISSING,
  UNKNOWN,
  type Want,
} from "../../code/graph/resolve/meaning.ts";
import { addTo } from "../../shared/collections.ts";
import { baseName, folderOf } from "../../shared/paths.ts";
import { memberTable } from "./members.ts";
import { PACKAGE_JSON, Specifiers } from "./specifiers.ts";

const isExportedHere = declaredAfter(/\bexport\b[^;=(]*$/, 4000);
const mayExportAny = (text: string): boolean =>
  (text.includes("exports") && /\bexports\b\s*[.=]/.test(text)) || /export(?<!\wexport)\s+(type\s+)?\*/.test(text);

const declaresGlobal = declaredAfter(/\b(function|class|var|let|const)\s+$/);

const mayHang: SearchScope["mayDeclare"] = (text, name) => text.includes(`.${name} =`) || text.includes(`.${name}=`);

/** A field or method that happens to be named `default` is no export. */
function defaultExportsOf(file: GraphFile): CodeSymbol[] {
  return file.flagged(Flag.Default).filter(({ name, parent }) => name !== "default" || !parent || parent.isCallable);
}

/** What a file exports beside its own definitions. */
interface Exports {
  defaults: CodeSymbol[];
  /** By the name that they go out under. */
  passed: Map<string | null, ImportFact>;
  wildcards: ImportFact[];
}

function exportsOf(file: GraphFile): Exports {
  const passed = file.facts.imports.filter(({ modifiers }) => modifiers.includes("export"));
  return {
    defaults: defaultExportsOf(file),
    passed: new Map(passed.toReversed().map((fact) => [fact.alias, fact])),
    wildcards: passed.filter(({ wildcard }) => wildcard),
  };
}

/** The files behind a file's `export *`, and which of the loaded ones may export a name that they do not define. */
interface Barrel {
  paths: string[];
  generation: number;
  positions: Map<GraphFile, number>;
  mayPassAny: GraphFile[];
  passing: Map<string | null, GraphFile[]>;
}

/** ES modules and CommonJS. */
export class TypeScriptModules extends ModuleSystem {
  override readonly memberTable = memberTable;
  override readonly cycles = "hazard";
  override readonly checksArguments: ModuleSystem["checksArguments"] = "both";
  override readonly universalMethods = /^(toString|toLocaleString|valueOf|hasOwnProperty)$/;
  protected override readonly builtins =
    /^(fetch|structuredClone|queueMicrotask|set(Timeout|Interval|Immediate)|atob|btoa|parseInt|parseFloat|isNaN|isFinite|(en|de)codeURI(Component)?|escape|unescape|require|expect|describe|it|test|(before|after)(Each|All)?|String|Number|Boolean|BigInt|\w+Array|ArrayBuffer|Proxy|clear(Timeout|Interval|Immediate)|(request|cancel)(AnimationFrame|IdleCallback)|alert|confirm|prompt|\w+Event|\w+Observer|(Weak)?(Map|Set|Ref)|Object|Array|Promise|Symbol|Date|RegExp|Function|(Type|Range|Syntax|Aggregate)?Error|URL(SearchParams)?|Request|Response|Headers|Blob|File|FormData|DOM\w+|File(Reader|List)|Message(Channel|Port)|Worker|Buffer|Event(Target)?|Abort\w+|Text(En|De)coder|\w+Stream|WebSocket|Record|Partial|Omit|Pick|Awaited|Element|Node|Window|Document|crypto|performance|process|console|window|document|navigator)$/;
  readonly #specifiers = new Specifiers(this.resolver.side, this.resolver.project);
  /** The look-ups under way, since barrels may re-export each other. */
  readonly #asking = new Set<string>();
  readonly #barrels = new Map<GraphFile, Barrel>();
  readonly #exports = new Map<GraphFile, Exports>();

  moduleOf(file: GraphFile, { module }: ImportFact): Meaning {
    if (module === null) return UNKNOWN;
    const path = this.#specifiers.resolve(file.path, module);
    if (path !== null) return moduleMeaning(this.#module(path));
    const isOwnCode =
      module.startsWith(".") &&
      !/\.(?![cm]?[jt]sx?$)(json|css|scss|svg|png|vue|svelte|wasm|md|node|html)$/.test(module);
    return isOwnCode ? MISSING : foreign("");
  }

  override imported(file: GraphFile, fact: ImportFact, want: Want): Meaning {
    // `export { a as b }` passes on a name of the file's own.
    if (fact.module === null) return this.lookUp(file, null, fact.name ?? "", want);
    const module = this.moduleOf(file, fact);
    if (module.is === "missing") return module;
    if (module.is !== "module")
      return foreign(fact.name === "default" || fact.name === "*" ? (fact.alias ?? "") : (fact.name ?? ""));
    if (fact.name !== "*" && fact.name !== "default") return module.module.member(fact.name ?? "", want);
    // `require` gives what `module.exports` was set to, and a default import of CommonJS does too.
    const main =
      fact.name === "default" || fact.modifiers.includes("require") ? module.module.member("default", want) : UNKNOWN;
    const isWhole =
      main.is === "named" && (fact.name === "default" || main.symbols[0]?.kind !== "variable" || want === "call");
    return isWhole ? main : module;
  }

  lookUp(file: GraphFile, _scope: CodeSymbol | null, name: string, want: Want): Meaning {
    const own = named(file.childrenNamed(null, name), want);
    if (own) return own;
    if (name === "exports") return moduleMeaning(this.#module(file.path));
    const fact = file.facts.imports.find((one) => one.alias === name && !one.modifiers.includes("export"));
    if (fact) return this.resolver.imported(file, fact, want);
    return (file.isScript && !this.isBuiltin(name) && this.#global(file, name, want)) || this.undeclared(name);
  }

  /** Scripts share their top-level names. Only those in one folder are taken to be loaded together. */
  #global(file: GraphFile, name: string, want: Want): Meaning | null {
    const { side } = this.resolver;
    const folder = folderOf(file.path);
    const scope = { key: `scripts ${folder}`, paths: side.inFolder(folder), mayDeclare: declaresGlobal };
    const isShared = (one: CodeSymbol): boolean =>
      !one.parent && folderOf(one.file.path) === folder && one.file.isScript;
    return named(side.definitions(name, file.family, scope).filter(isShared), want);
  }

  /** Interfaces of one name merge, also with a class. */
  override partsOf(type: CodeSymbol): readonly CodeSymbol[] {
    const others = type.name === "" ? [] : type.file.childrenNamed(type.parent, type.name);
    return [
      type,
      ...others.filter((one) => one !== type && one.isType && (one.kind === "interface" || type.kind === "interface")),
    ];
  }

  override sharersOf(object: CodeSymbol, name: string): readonly CodeSymbol[] {
    const home = object.has(Flag.Shared) ? this.#homeOf(object) : object;
    if (!home?.definition.lentTo) return [];
    const { side } = this.resolver;
    const paths = this.borrowersOf(home);
    side.corpus.probe(name, {
      key: `sharers ${home.file.path} ${home.name} ${paths.length}`,
      paths,
      mayDeclare: mayHang,
    });
    return [home, ...paths.flatMap((path) => side.loaded(path)?.flagged(Flag.Shared) ?? [])];
  }

  override borrowersOf({ file, definition }: CodeSymbol): string[] {
    const modules = definition.lentTo?.map((number) => file.facts.imports[number]?.module ?? "") ?? [];
    return modules.flatMap((module) => this.#specifiers.resolve(file.path, module) ?? []);
  }

  /** The object that is handed to a file. It is looked for in `user/index.js` and `user.js`, for `user/bans.js`. */
  #homeOf({ file: { path } }: CodeSymbol): CodeSymbol | undefined {
    const homes = ["./index", `../${baseName(folderOf(path))}`].flatMap((specifier) => {
      const home = this.#specifiers.resolve(path, specifier);
      return (home && this.resolver.side.file(home)) || [];
    });
    return homes.flatMap((home) => home.symbols()).find((one) => this.borrowersOf(one).includes(path));
  }

  isPublished(symbol: CodeSymbol): boolean {
    const path = this.resolver.project.nearest(symbol.file.path, /^package\.json$/);
    const manifest = this.resolver.project.manifest(PACKAGE_JSON, path);
    if (!path || !manifest?.name || manifest.private || !(manifest.exports ?? manifest.main ?? manifest.module))
      return false;
    let top = symbol;
    while (top.parent && top.has(Flag.Public)) top = top.parent;
    if (top.parent) return false;
    return this.#specifiers.entriesOf(path).some((entry) => {
      const exported = this.#module(entry).member(
        top.has(Flag.Default) ? "default" : top.name,
        top.isType ? "type" : "call",
      );
      return exported.is === "named" && exported.symbols.includes(top);
    });
  }

  #module(path: string): Module {
    const member = (name: string, want: Want): Meaning => {
      const file = this.resolver.side.file(path);
      const key = `${path} ${name}`;
      if (!file || this.#asking.has(key)) return file ? MISSING : UNKNOWN;
      this.#asking.add(key);
      try {
        return this.#exported(file, name, want);
      } finally {
        this.#asking.delete(key);
      }
    };
    return { key: path, paths: [path], member };
  }

  #exported(file: GraphFile, name: string, want: Want): Meaning {
    const { defaults, passed, wildcards } = this.#exportsOf(file);
    const tops = name === "default" ? defaults : file.childrenNamed(null, name);
    const own = named(
      tops.filter((one) => name === "default" || (one.has(Flag.Public) && !one.has(Flag.Default))),
      want,
    );
    if (own) return this.#throughAlias(own);
    const fact = passed.get(name);
    if (fact) return this.passedOn(file, fact, want);
    if (name === "default") return MISSING;
    const fromBarrels = this.#fromBarrels(file, wildcards, name, want);
    if (isFound(fromBarrels)) return fromBarrels;
    const main = named(defaults, "value");
    const entry = main && this.resolver.member(main, name, want, file);
    if (entry && isFound(entry)) return this.#throughAlias(entry);
    // CommonJS can export in ways that facts do not show.
    const isCommonJs =
      this.resolver.systemOf(file).isDynamic && !file.symbols().some((one) => !one.parent && one.has(Flag.Public));
    const isComputed = main?.symbols.some(
      (one) => one.kind === "variable" && (one.definition.bases || one.has(Flag.Open)),
    );
    return file.facts.damaged || isCommonJs || isComputed || entry?.is === "unknown" ? PERHAPS_MISSING : fromBarrels;
  }

  /** `export default f` and `exports.f = f` stand for `f` itself. */
  #throughAlias(meaning: Meaning): Meaning {
    const value = this.resolver.valueOf(meaning);
    return value.is === "named" || value.is === "module" ? value : meaning;
  }

  /** Only the files that may export the name are loaded, since a barrel can have hundreds. */
  #fromBarrels(file: GraphFile, facts: readonly ImportFact[], name: string, want: Want): Meaning {
    if (facts.length === 0) return MISSING;
    const { side } = this.resolver;
    const { paths, positions, mayPassAny, passing } = this.#barrelOf(file, facts);
    side.corpus.probe(name, {
      key: `barrel ${file.path} ${paths.length}`,
      paths,
      mayDeclare: isExportedHere,
      mayDeclareAny: mayExportAny,
    });
    const declarers = side
      .definitions(name, file.family)
      .map((symbol) => symbol.file)
      .filter((one) => positions.has(one));
    const candidates = [...new Set([...declarers, ...mayPassAny, ...(passing.get(name) ?? [])])];
    candidates.sort((a, b) => (positions.get(a) ?? 0) - (positions.get(b) ?? 0));
    const found = firstFound(
      candidates.map(
        ({ path }) =>
          () =>
            this.#module(path).member(name, want),
      ),
    );
    return isFound(found) ? found : paths.length < facts.length ? PERHAPS_MISSING : MISSING;
  }

  #barrelOf(file: GraphFile, facts: readonly ImportFact[]): Barrel {
    const { side } = this.resolver;
    const { generation } = side.corpus;
    const known = this.#barrels.get(file);
    if (known?.generation === generation) return known;
    const paths =
      known?.paths ?? facts.flatMap(({ module }) => this.#specifiers.resolve(file.path, module ?? "") ?? []);
    const barrel: Barrel = { paths, generation, positions: new Map(), mayPassAny: [], passing: new Map() };
    for (const target of new Set(paths.flatMap((path) => side.loaded(path) ?? []))) {
      const { defaults, passed, wildcards } = this.#exportsOf(target);
      barrel.positions.set(target, barrel.positions.size);
      if (defaults.length > 0 || wildcards.length > 0) barrel.mayPassAny.push(target);
      for (const name of passed.keys()) addTo(barrel.passing, name, target);
    }
    this.#barrels.set(file, barrel);
    return barrel;
  }

  #exportsOf(file: GraphFile): Exports {
    const exports = this.#exports.get(file) ?? exportsOf(file);
    this.#exports.set(file, exports);
    return exports;
  }
}

export class JavaScriptModules extends TypeScriptModules {
  override readonly checksArguments = "none";
  override readonly isDynamic = true;
}
