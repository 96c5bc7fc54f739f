import type { SearchScope } from "../../code/graph/corpus.ts";
import { Flag, type ImportFact, NONE } from "../../code/graph/facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../../code/graph/file.ts";
import { isPublicThroughout, join, NamespaceModules, namespaceAround } from "../../code/graph/modules/namespaces.ts";
import { declaredAfter, moduleMeaning } from "../../code/graph/modules/system.ts";
import { firstFound, isFound, type Meaning, type Module, named, type Want } from "../../code/graph/resolve/meaning.ts";
import { folderOf } from "../../shared/paths.ts";
import { memberTable } from "./members.ts";

export class CSharpModules extends NamespaceModules {
  override readonly memberTable = memberTable;
  protected readonly family = "csharp";
  override readonly implicitThis = true;
  override readonly overloads = true;
  override readonly typesDifferByArity = true;
  override readonly universalMethods = /^(ToString|Equals|GetHashCode|GetType|Deconstruct)$/;
  protected override readonly builtins =
    /^(ToString|Equals|GetHashCode|GetType|ReferenceEquals|nameof|Action|Func|Lazy|Index|Range|Lock|(Date|Time)Only|TimeProvider|PriorityQueue|HashCode|\w*Exception)$/;
  readonly #everywhere = this.resolver.side.corpus.ofFamily("csharp");
  readonly #components = new Map(
    this.#everywhere
      .filter((path) => path.endsWith(".razor"))
      .map((path) => [path.replace(/^.*\/|\.razor$/g, ""), path]),
  );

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
    if (isFound(meaning)) return meaning;
    // Folders need not follow namespaces, so any unknown name may start a qualified type.
    const unclaimed = want === "type" ? moduleMeaning(this.space(name)) : this.unclaimed(name, want, meaning);
    return unclaimed.is === "module" ? this.#relative(unclaimed.module, outward) : unclaimed;
  }

  /** A qualified name may start in any namespace around the code. */
  #relative(space: Module, outward: readonly string[]): Meaning {
    const member = (name: string, want: Want): Meaning => {
      const type = firstFound(outward.map((outer) => () => this.declaredIn(join(outer, space.key), name, want)));
      return isFound(type) ? type : space.member(name, want);
    };
    return moduleMeaning({ ...space, member });
  }

  /** Through `global using` directives, and the `<Using>` items of project files, in the file's own project. */
  #global(file: GraphFile, name: string, want: Want): Meaning {
    const { side, project } = this.resolver;
    const manifest = project.nearest(file.path, /\.csproj$/);
    const folder = folderOf(manifest ?? "");
    side.corpus.probe("using", {
      key: "global usings",
      paths: this.#everywhere,
      mayDeclare: (text) => /^[^\S\r\n]*global\s+using\b/m.test(text),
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
        scope: NONE,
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
    // A component is a type too, named by its file.
    const component = this.#components.get(name);
    if (component && types.some((one) => !one.file.path.startsWith(component))) return found;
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
    return !type.has(Flag.Partial)
      ? [type]
      : [type, ...this.resolver.side.definitions(type.name, "csharp", this.scopeOf()).filter(isPart)];
  }

  override extensionScope(): SearchScope {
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

  protected scopeOf(): SearchScope {
    return {
      key: "csharp types",
      paths: this.#everywhere,
      mayDeclare: declaredAfter(/\b(class|interface|enum|record|struct)\s+$/),
    };
  }
}
