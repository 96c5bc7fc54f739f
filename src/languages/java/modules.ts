import type { SearchScope } from "../../code/graph/corpus.ts";
import { Flag } from "../../code/graph/facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../../code/graph/file.ts";
import { isPublicThroughout, NamespaceModules } from "../../code/graph/modules/namespaces.ts";
import { declaredAfter, moduleMeaning } from "../../code/graph/modules/system.ts";
import { firstFound, isFound, type Meaning, MISSING, named, type Want } from "../../code/graph/resolve/meaning.ts";
import { baseName } from "../../shared/paths.ts";
import { memberTable } from "./members.ts";
import { accessorOf, propertyOf } from "./properties.ts";

const isKotlin = (path: string): boolean => /\.kts?$/i.test(path);
const isProperty = (one: CodeSymbol): boolean =>
  isKotlin(one.file.path) && (one.kind === "variable" || one.has(Flag.Accessor));

export class JavaModules extends NamespaceModules {
  override readonly memberTable = memberTable;
  protected readonly family = "java";
  override readonly implicitThis = true;
  override readonly overloads = true;
  override readonly confinesPrivate = true;
  override readonly callsSkipFields: boolean = true;
  override readonly universalMethods = /^(toString|equals|hashCode|clone|finalize|values|valueOf|name)$/;
  protected override readonly builtins =
    /^(toString|equals|hashCode|getClass|clone|name|ordinal|values|valueOf|String(Builder|Buffer)?|Math|Thread(Local)?|Record|Module|Process|Runnable|Iterable|Comparable|AutoCloseable|[A-Z]\w*(Exception|Error))$/;
  readonly #scopes = new Map<string, SearchScope & { folders: string[] }>();
  #kotlin: SearchScope | undefined;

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

  /** Kotlin's properties are accessors here, and its objects and files are classes. */
  override memberSeenFrom(file: GraphFile, object: Meaning, name: string, want: Want, found: Meaning): Meaning {
    if (found.is !== "missing" || this.#kotlinFiles.paths.length === 0) return found;
    const [type] = object.is === "named" ? object.symbols : [];
    if (type?.has(Flag.Mixin)) return this.#inFacade(type.file.facts.package, name, want);
    if (type?.isType && isKotlin(type.file.path) && (name === "INSTANCE" || name === "Companion")) return object;
    const property = want === "call" ? propertyOf(name) : undefined;
    const member = property === undefined ? found : this.resolver.member(object, property, "value", file);
    return member.is === "named" && member.symbols.every(isProperty) ? member : found;
  }

  override otherNamesOf(symbol: CodeSymbol): string[] {
    if (this.#kotlinFiles.paths.length === 0) return [];
    if (isProperty(symbol)) return [accessorOf("get", symbol.name), accessorOf("set", symbol.name)];
    const property = symbol.name.startsWith("get") && !isKotlin(symbol.file.path) ? propertyOf(symbol.name) : undefined;
    return property === undefined ? [] : [property];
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

  /** `TextsKt` holds what `Texts.kt` declares at its top. */
  protected override declaredIn(namespace: string, name: string, want: Want): Meaning {
    const declared = super.declaredIn(namespace, name, want);
    if (isFound(declared) || !/^[A-Z]\w*Kt$/.test(name)) return declared;
    const fileName = `${name.slice(0, -2)}.kt`.toLowerCase();
    const paths = this.#kotlinFiles.paths.filter((path) => baseName(path).toLowerCase() === fileName);
    if (paths.length === 0) return declared;
    return moduleMeaning({
      key: namespace,
      paths,
      member: (inner, wanted) => this.#inFacade(namespace, inner, wanted),
    });
  }

  protected override topLevel(namespace: string, name: string): CodeSymbol[] {
    const scope = this.#kotlinFiles;
    if (scope.paths.length > 0) this.resolver.side.corpus.probe(name, scope);
    return super.topLevel(namespace, name);
  }

  #inFacade(namespace: string, name: string, want: Want): Meaning {
    const properties = (): CodeSymbol[] => this.topLevel(namespace, propertyOf(name) ?? name).filter(isProperty);
    return named(this.topLevel(namespace, name), want) ?? named(properties(), want) ?? MISSING;
  }

  /** A Kotlin file may declare anything of any package, whatever it is called and wherever it lies. */
  get #kotlinFiles(): SearchScope {
    this.#kotlin ??= {
      key: "kotlin",
      paths: this.resolver.side.ofFamily(this.family).filter(isKotlin),
      mayDeclare: declaredAfter(
        /(^|\n)(?![ \t])[^\n=]*\b(class|interface|object|typealias|fun|va[lr]) ([^\n=(]*[ .])?`?$|JvmName\("$/,
        200,
      ),
    };
    return this.#kotlin;
  }

  protected foldersOf(namespace: string): string[] {
    return namespace === "" ? [] : this.scopeOf(namespace).folders;
  }

  protected scopeOf(namespace: string): SearchScope & { folders: string[] } {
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
