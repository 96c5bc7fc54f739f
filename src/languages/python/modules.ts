import { Flag, type ImportFact } from "../../code/graph/facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../../code/graph/file.ts";
import { foldersUp, joinPath } from "../../code/graph/modules/project.ts";
import { ModuleSystem, moduleMeaning } from "../../code/graph/modules/system.ts";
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
import { baseName, folderOf } from "../../shared/paths.ts";
import { memberTable } from "./members.ts";

export class PythonModules extends ModuleSystem {
  override readonly memberTable = memberTable;
  override readonly cycles = "hazard";
  override readonly inheritance = "multiple";
  override readonly bodySeesMembers = true;
  override readonly isDynamic = true;
  override readonly decoratorsWrap = true;
  override readonly exportsImports = true;
  /** A class as a value has its instances' members. */
  override readonly unions = /^(\||Union|Optional|type|Type)$/;
  override readonly universalMethods = /^__\w+__$/;
  protected override readonly builtins =
    /^(abs|aiter|all|anext|any|ascii|bin|breakpoint|bytearray|chr|compile|delattr|divmod|eval|exec|exit|globals|hasattr|help|hex|issubclass|locals|oct|ord|pow|property|setattr|slice|vars|bool|bytes|callable|dict|dir|enumerate|filter|float|format|frozenset|getattr|hash|id|input|int|isinstance|iter|len|list|map|max|min|next|object|open|print|range|repr|reversed|round|set|sorted|str|sum|tuple|type|zip|\w*(Error|Exception|Warning))$/;
  readonly #asking = new Set<string>();
  readonly #located = new Map<string, string | null>();
  #folders: Set<string> | undefined;
  #roots: string[] | undefined;

  moduleOf(file: GraphFile, { module, modifiers }: ImportFact): Meaning {
    const [, dots = "", dotted = ""] = /^(\.*)(.*)$/s.exec(module ?? "") ?? [];
    const relative = (modifiers.includes("root") ? dotted.split(".", 1).join() : dotted).replaceAll(".", "/");
    const base = dots
      ? joinPath(folderOf(file.path), `${"../".repeat(dots.length - 1)}${relative}`)
      : this.#locate(file, relative);
    if (base === null) return foreign(dotted);
    return this.#exists(base) ? moduleMeaning(this.#module(base)) : MISSING;
  }

  override imported(file: GraphFile, fact: ImportFact, want: Want): Meaning {
    const module = this.moduleOf(file, fact);
    return module.is === "missing" ? module : super.imported(file, fact, want);
  }

  /** A package's `__init__.py` always runs before its modules, so the order in which it hands out names is fixed. */
  override takesValueAtImport(file: GraphFile, fact: ImportFact, path: string): boolean {
    if (fact.name === null || fact.name === "*" || baseName(path) === "__init__.py") return false;
    const module = this.moduleOf(file, fact);
    return module.is === "module" && module.module.paths.includes(path);
  }

  override importedPaths(file: GraphFile, fact: ImportFact): readonly string[] {
    const module = this.moduleOf(file, { ...fact, modifiers: [] });
    if (module.is !== "module") return [];
    // `from package import module` needs only that module to have run.
    const inner = fact.name === null ? null : this.#fileOf(joinPath(module.module.key, fact.name));
    return inner ? [inner] : module.module.paths;
  }

  lookUp(file: GraphFile, _scope: CodeSymbol | null, name: string, want: Want): Meaning {
    const meaning = this.#defined(file, name, want);
    return isFound(meaning) ? meaning : this.undeclared(name, meaning);
  }

  override supplierOf(file: GraphFile, parameter: string): CodeSymbol | null {
    if (!file.isTest) return null;
    const conftests = [...foldersUp(folderOf(file.path))].map((folder) =>
      this.resolver.side.file(joinPath(folder, "conftest.py")),
    );
    return (
      [file, ...conftests]
        .flatMap((one) => one?.childrenNamed(null, parameter) ?? [])
        .find((one) => one.has(Flag.Decorated)) ?? null
    );
  }

  isPublished(symbol: CodeSymbol): boolean {
    const { project } = this.resolver;
    const manifest = project.nearest(symbol.file.path, /^(pyproject\.toml|setup\.py)$/);
    if (!manifest || !/\[build-system\]|\bsetup\(/.test(project.text(manifest) ?? "")) return false;
    let top = symbol;
    while (top.parent?.isType && top.has(Flag.Public)) top = top.parent;
    if (top.parent || !top.has(Flag.Public)) return false;
    // Any name can be imported, so only what a package's `__init__` offers counts as its interface.
    return [...foldersUp(folderOf(symbol.file.path))].some((folder) => {
      const offered =
        this.resolver.side.has(joinPath(folder, "__init__.py")) && !/(^|\/)_/.test(folder)
          ? this.#module(folder).member(top.name, "call")
          : UNKNOWN;
      return offered.is === "named" && offered.symbols.includes(top);
    });
  }

  #fileOf(base: string): string | undefined {
    return [joinPath(base, "__init__.py"), `${base}.py`, `${base}.pyi`].find((path) => this.resolver.side.has(path));
  }

  #exists(base: string): boolean {
    this.#folders ??= new Set(this.resolver.side.ofFamily("python").flatMap((path) => [...foldersUp(folderOf(path))]));
    return this.#fileOf(base) !== undefined || this.#folders.has(base);
  }

  /** Where an absolute import leads: under a folder above the file that is no package, or under any source root. */
  #locate(file: GraphFile, relative: string): string | null {
    const key = `${folderOf(file.path)}\n${relative}`;
    if (!this.#located.has(key)) {
      const { side } = this.resolver;
      const isPackage = (folder: string): boolean => side.has(joinPath(folder, "__init__.py"));
      this.#roots ??= [
        ...new Set([
          "src",
          ...side
            .ofFamily("python")
            .filter((path) => path.endsWith("/__init__.py"))
            .map((path) => folderOf(folderOf(path))),
        ]),
      ].filter((folder) => !isPackage(folder));
      const top = relative.split("/", 1).join();
      const near = [...foldersUp(folderOf(file.path))].filter((folder) => folder === "" || !isPackage(folder));
      const root =
        near.find((folder) => this.#fileOf(joinPath(folder, top))) ??
        this.#roots.find(
          (folder) => isPackage(joinPath(folder, top)) || (folder === "src" && this.#fileOf(joinPath(folder, top))),
        ) ??
        [...near, "src"].find(
          (folder) => this.#exists(joinPath(folder, relative)) && (relative !== top || folder === ""),
        );
      this.#located.set(key, root === undefined ? null : joinPath(root, relative));
    }
    return this.#located.get(key) ?? null;
  }

  #module(base: string): Module {
    const path = this.#fileOf(base);
    const member = (name: string, want: Want): Meaning => {
      const file = path === undefined ? null : this.resolver.side.file(path);
      const own = file ? this.#defined(file, name, want) : path ? UNKNOWN : MISSING;
      if (isFound(own)) return own;
      if (this.#exists(joinPath(base, name))) return moduleMeaning(this.#module(joinPath(base, name)));
      return file && (file.facts.damaged || file.childrenNamed(null, "__getattr__").length > 0) ? PERHAPS_MISSING : own;
    };
    return { key: base, paths: path ? [path] : [], member };
  }

  #defined(file: GraphFile, name: string, want: Want): Meaning {
    const own = named(file.childrenNamed(null, name), want);
    const key = `${file.path} ${name}`;
    if (own || this.#asking.has(key)) return own ?? MISSING;
    this.#asking.add(key);
    try {
      const facts = file.facts.imports.filter(({ alias, scope }) => alias === name && !file.symbol(scope));
      return firstFound([
        ...facts.map((fact) => () => this.passedOn(file, fact, want)),
        ...this.wildcardLookUps(file, name, want),
      ]);
    } finally {
      this.#asking.delete(key);
    }
  }
}
