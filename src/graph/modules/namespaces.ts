/** Languages in which a type is found by its namespace, whatever file it is in: Java, C# and PHP. */
import { folderOf } from "../../core/paths.ts";
import type { Scope } from "../corpus.ts";
import { Flag, type ImportFact } from "../facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../file.ts";
import {
  firstFound,
  foreign,
  isFound,
  type Meaning,
  MISSING,
  type Module,
  named,
  type Want,
} from "../resolve/meaning.ts";
import { joinPath } from "./project.ts";
import { declaredAfter, ModuleSystem, moduleMeaning } from "./system.ts";

const join = (...parts: string[]): string => parts.filter((part) => part !== "").join(".");

/** The namespace that a definition, or code inside it, belongs to. */
function namespaceAround(file: GraphFile, symbol: CodeSymbol | null): string {
  const inner: string[] = [];
  for (let above = symbol; above; above = above.parent) if (above.kind === "namespace") inner.unshift(above.name);
  return join(file.facts.package, ...inner);
}

function isPublicThroughout(symbol: CodeSymbol): boolean {
  for (let above: CodeSymbol | null = symbol; above && above.kind !== "namespace"; above = above.parent) {
    if (!above.has(Flag.Public)) return false;
  }
  return !/(^|[./])(internal|impl)([./]|$)/i.test(namespaceAround(symbol.file, symbol));
}

abstract class NamespaceModules extends ModuleSystem {
  override readonly guessesNamespaces = true;
  protected abstract readonly language: string;

  moduleOf(file: GraphFile, { module }: ImportFact): Meaning {
    // Each part is a namespace until one is a type, as in `import static a.b.C.*`.
    const root = moduleMeaning(this.space(""));
    return (module ?? "")
      .split(".")
      .filter(Boolean)
      .reduce((meaning, part) => this.resolver.member(meaning, part, "type", file), root);
  }

  override imported(file: GraphFile, fact: ImportFact, want: Want): Meaning {
    const meaning = super.imported(file, fact, want);
    if (meaning.is !== "module" || fact.wildcard) return meaning;
    // The last name of an import is a type. If the repository lacks it, it is a library's, or else it is gone.
    const name = fact.name === "*" ? (fact.alias ?? "") : (fact.name ?? "");
    return this.isOwnNamespace(meaning.module.key)
      ? meaning
      : this.isOwnNamespace(fact.module ?? "")
        ? MISSING
        : foreign(name);
  }

  /** Judged by folders, which is enough to tell the repository's namespaces from a library's. */
  protected isOwnNamespace(namespace: string): boolean {
    return this.foldersOf(namespace).length > 0;
  }

  protected abstract foldersOf(namespace: string): string[];

  /** Where a type of that namespace may be declared. */
  protected abstract scopeOf(namespace: string): Scope;

  protected declaredIn(namespace: string, name: string, want: Want): Meaning {
    const all = this.resolver.side.definitions(name, this.language, this.scopeOf(namespace));
    const isTop = (one: CodeSymbol): boolean =>
      one.kind !== "namespace" && (one.parent === null || one.parent.kind === "namespace");
    return (
      named(
        all.filter((one) => isTop(one) && namespaceAround(one.file, one.parent) === namespace),
        want,
      ) ?? MISSING
    );
  }

  /** Whatever is not a type in it is taken for a namespace inside it. */
  protected space(namespace: string): Module {
    const member = (name: string, want: Want): Meaning => {
      const declared = this.declaredIn(namespace, name, want);
      if (isFound(declared)) return declared;
      if (want !== "call") return moduleMeaning(this.space(join(namespace, name)));
      return this.isOwnNamespace(namespace) ? MISSING : foreign(name);
    };
    return { key: namespace, paths: [], member };
  }

  protected throughWildcards(
    file: GraphFile,
    facts: readonly ImportFact[],
    name: string,
    want: Want,
  ): Array<() => Meaning> {
    return facts.map((fact) => () => {
      if (!fact.modifiers.includes("static")) return this.declaredIn(fact.module ?? "", name, want);
      const type = this.moduleOf(file, fact);
      return type.is === "named" ? this.resolver.member(type, name, want, file) : { is: "missing", certain: false };
    });
  }

  /** A name that nothing declares: a library's type, the start of a qualified name, or a method that is not there. */
  protected unclaimed(name: string, want: Want, otherwise: Meaning): Meaning {
    if (want === "call") return this.undeclared(name, otherwise);
    return this.isOwnNamespace(name) || /^[a-z]*$/.test(name) ? moduleMeaning(this.space(name)) : foreign(name);
  }

  #folders: string[] | undefined;

  protected allFolders(): string[] {
    this.#folders ??= [...new Set(this.resolver.side.ofFamily(this.language).map(folderOf))];
    return this.#folders;
  }
}

export class JavaModules extends NamespaceModules {
  protected readonly language = "java";
  override readonly implicitThis = true;
  override readonly overloads = true;
  protected override readonly builtins =
    /^(toString|equals|hashCode|getClass|clone|name|ordinal|values|valueOf|[A-Z]\w*(Exception|Error))$/;
  readonly #scopes = new Map<string, Scope & { folders: string[] }>();

  lookUp(file: GraphFile, _scope: CodeSymbol | null, name: string, want: Want): Meaning {
    const { imports } = file.facts;
    const single = imports
      .filter(({ alias }) => alias === name)
      .map((fact) => () => this.resolver.imported(file, fact, want));
    const inFile = (): Meaning => named(file.childrenNamed(null, name), want) ?? MISSING;
    const wildcards = this.throughWildcards(
      file,
      imports.filter(({ wildcard }) => wildcard),
      name,
      want,
    );
    const meaning = firstFound([
      inFile,
      ...single,
      () => this.declaredIn(file.facts.package, name, want),
      ...wildcards,
    ]);
    return isFound(meaning) ? meaning : this.unclaimed(name, want, meaning);
  }

  isPublished(symbol: CodeSymbol): boolean {
    const { project } = this.resolver;
    const publishes = project
      .named(/^(pom\.xml|build\.gradle(\.kts)?)$/)
      .some((path) =>
        /<distributionManagement|maven-gpg-plugin|maven-publish|java-library/.test(project.text(path) ?? ""),
      );
    return publishes && isPublicThroughout(symbol);
  }

  protected foldersOf(namespace: string): string[] {
    return namespace === "" ? [] : this.scopeOf(namespace).folders;
  }

  protected scopeOf(namespace: string): Scope & { folders: string[] } {
    let scope = this.#scopes.get(namespace);
    if (!scope) {
      const tail = `/${namespace.replaceAll(".", "/")}`;
      const folders = this.allFolders().filter((folder) => `/${folder}`.endsWith(tail));
      // Files in the default package, or in folders that are not named after theirs, could be anywhere.
      const isFlat = namespace === "" || this.resolver.side.corpus.ofFamily("java").length < 50;
      const paths = isFlat
        ? this.resolver.side.ofFamily("java")
        : folders.flatMap((folder) => this.resolver.side.inFolder(folder));
      scope = {
        key: `java ${isFlat ? "" : namespace}`,
        paths,
        folders,
        mayDeclare: declaredAfter(/\b(class|interface|enum|record)\s+$/),
      };
      this.#scopes.set(namespace, scope);
    }
    return scope;
  }
}

export class CSharpModules extends NamespaceModules {
  protected readonly language = "csharp";
  override readonly implicitThis = true;
  override readonly overloads = true;
  protected override readonly builtins = /^(ToString|Equals|GetHashCode|GetType|ReferenceEquals|nameof|\w*Exception)$/;
  readonly #everywhere = this.resolver.side.corpus.ofFamily("csharp");

  lookUp(file: GraphFile, scope: CodeSymbol | null, name: string, want: Want): Meaning {
    const parts = namespaceAround(file, scope).split(".");
    const outward = [...parts.map((_, at) => parts.slice(0, parts.length - at).join(".")), ""];
    const aliases = file.facts.imports
      .filter(({ alias }) => alias === name)
      .map((fact) => () => this.resolver.imported(file, fact, want));
    const own = [...outward.map((namespace) => () => this.declaredIn(namespace, name, want)), ...aliases];
    const meaning = firstFound([
      ...own,
      ...this.throughWildcards(
        file,
        file.facts.imports.filter(({ wildcard }) => wildcard),
        name,
        want,
      ),
      () => this.#global(file, name, want),
    ]);
    return isFound(meaning) ? meaning : this.unclaimed(name, want, meaning);
  }

  /** Through `global using` directives, and the `<Using>` items of project files, in the file's own project. */
  #global(file: GraphFile, name: string, want: Want): Meaning {
    const { side, project } = this.resolver;
    const manifest = project.nearest(file.path, /\.csproj$/);
    const folder = folderOf(manifest ?? "");
    side.corpus.probe("using", {
      key: "global usings",
      paths: this.#everywhere,
      mayDeclare: (text) => /^\s*global\s+using\b/m.test(text),
    });
    const items = [...(project.text(manifest ?? "") ?? "").matchAll(/<Using\s+Include="([\w.]+)"([^>]*)/g)];
    const fromProject = items.map(
      ([, module = "", rest = ""]): ImportFact => ({
        module,
        name: null,
        alias: null,
        wildcard: true,
        modifiers: /Static/.test(rest) ? ["static"] : [],
        line: 1,
        scope: -1,
      }),
    );
    const written = this.#globalUsings()
      .filter(({ path }) => path.startsWith(folder))
      .map(({ fact }) => fact);
    const found = firstFound(this.throughWildcards(file, [...written, ...fromProject], name, want));
    if (isFound(found) || want === "call") return found;
    // Usings also come from build files that are not read here. A name that only one type has can mean no other.
    const types = side
      .definitions(name, "csharp", this.scopeOf())
      .filter((one) => one.isType && !one.parent?.isType && (file.isTest || !one.isTest));
    return new Set(types.map((one) => namespaceAround(one.file, one.parent))).size === 1
      ? (named(types, want) ?? found)
      : found;
  }

  #usings: { generation: number; all: Array<{ path: string; fact: ImportFact }> } | undefined;

  #globalUsings(): Array<{ path: string; fact: ImportFact }> {
    const { side } = this.resolver;
    if (this.#usings?.generation !== side.corpus.generation) {
      const isGlobal = ({ wildcard, modifiers }: ImportFact): boolean => wildcard && modifiers.includes("global");
      const all = side
        .ofFamily("csharp")
        .flatMap((path) => (side.loaded(path)?.facts.imports.filter(isGlobal) ?? []).map((fact) => ({ path, fact })));
      this.#usings = { generation: side.corpus.generation, all };
    }
    return this.#usings.all;
  }

  override partsOf(type: CodeSymbol): readonly CodeSymbol[] {
    const namespace = namespaceAround(type.file, null);
    const isPart = (one: CodeSymbol): boolean =>
      one !== type &&
      one.isType &&
      join(namespaceAround(one.file, null), one.path) === join(namespace, type.path) &&
      one.definition.generics?.length === type.definition.generics?.length;
    return type.name === ""
      ? [type]
      : [type, ...this.resolver.side.definitions(type.name, "csharp", this.scopeOf()).filter(isPart)];
  }

  override extensionScope(): Scope {
    return {
      key: "extensions",
      paths: this.#everywhere,
      mayDeclare: (text, name) => /\(\s*this\s/.test(text) && text.includes(` ${name}`),
    };
  }

  isPublished(symbol: CodeSymbol): boolean {
    const { project } = this.resolver;
    const manifest = project.text(project.nearest(symbol.file.path, /\.csproj$/) ?? "") ?? "";
    return (
      /<(PackageId|PackageTags|PackageReadmeFile|GeneratePackageOnBuild)>|<IsPackable>true/.test(manifest) &&
      isPublicThroughout(symbol)
    );
  }

  protected foldersOf(namespace: string): string[] {
    const tail = `/${namespace.replaceAll(".", "/")}`;
    return namespace === ""
      ? []
      : this.allFolders().filter((folder) => `/${folder.replaceAll(".", "/")}`.endsWith(tail));
  }

  protected scopeOf(): Scope {
    return {
      key: "csharp types",
      paths: this.#everywhere,
      mayDeclare: declaredAfter(/\b(class|interface|enum|record|struct)\s+$/),
    };
  }
}

export class PhpModules extends NamespaceModules {
  protected readonly language = "php";
  override readonly checksArguments = "too-few";
  protected override readonly builtins = /^(str|array_|is_|mb_|json_|preg_)\w*$/;
  /** Composer's PSR-4 prefixes, each with a folder that holds its classes. */
  readonly #prefixes = this.resolver.project.named(/^composer\.json$/).flatMap((path) => {
    const manifest = this.resolver.project.manifest("composer", path);
    const entries = [manifest?.autoload, manifest?.["autoload-dev"]].flatMap((section) =>
      Object.entries(section?.["psr-4"] ?? {}),
    );
    return entries.flatMap(([prefix, folders]) =>
      folders.map((folder) => ({ prefix: prefix.replaceAll("\\", "."), folder: joinPath(folderOf(path), folder) })),
    );
  });

  lookUp(file: GraphFile, scope: CodeSymbol | null, name: string, want: Want): Meaning {
    if (name === "") return moduleMeaning(this.space(""));
    const namespace = namespaceAround(file, scope);
    const uses = file.facts.imports
      .filter(({ alias }) => alias === name)
      .map((fact) => () => this.resolver.imported(file, fact, want));
    const meaning = firstFound([
      ...uses,
      () => this.declaredIn(namespace, name, want),
      () => this.declaredIn("", name, want),
    ]);
    if (isFound(meaning)) return meaning;
    return want !== "call" && this.isOwnNamespace(join(namespace, name))
      ? moduleMeaning(this.space(join(namespace, name)))
      : this.unclaimed(name, want, meaning);
  }

  protected override declaredIn(namespace: string, name: string, want: Want): Meaning {
    // Where the autoloader would look, which spares a search and settles between classes of the same name.
    const paths = this.foldersOf(namespace).map((folder) => joinPath(folder, `${name}.php`));
    const autoloaded = paths.flatMap(
      (path) =>
        this.resolver.side
          .file(path)
          ?.named(name)
          .filter(({ isType }) => isType) ?? [],
    );
    return (
      named(autoloaded, want) ??
      (paths.some((path) => this.resolver.side.has(path)) ? MISSING : super.declaredIn(namespace, name, want))
    );
  }

  isPublished(symbol: CodeSymbol): boolean {
    const manifest = this.resolver.project.manifest(
      "composer",
      this.resolver.project.nearest(symbol.file.path, /^composer\.json$/),
    );
    return manifest?.name !== undefined && (manifest.type ?? "library") === "library" && isPublicThroughout(symbol);
  }

  protected foldersOf(namespace: string): string[] {
    const matching = this.#prefixes.filter(({ prefix }) => `${namespace}.`.startsWith(prefix));
    const folders = matching.map(({ prefix, folder }) =>
      joinPath(folder, namespace.slice(prefix.length).replaceAll(".", "/")),
    );
    return folders.filter((folder) => this.resolver.side.inFolder(folder).length > 0);
  }

  protected scopeOf(): Scope {
    return {
      key: "php",
      paths: this.resolver.side.corpus.ofFamily("php"),
      mayDeclare: declaredAfter(/\b(class|interface|enum|trait|const)\s+$|\n {0,4}function\s+&?$/),
    };
  }
}
