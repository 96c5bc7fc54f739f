import type { SearchScope } from "../../code/graph/corpus.ts";
import type { CodeSymbol, GraphFile } from "../../code/graph/file.ts";
import { isPublicThroughout, NamespaceModules } from "../../code/graph/modules/namespaces.ts";
import { declaredAfter } from "../../code/graph/modules/system.ts";
import { firstFound, isFound, type Meaning, MISSING, named, type Want } from "../../code/graph/resolve/meaning.ts";
import { memberTable } from "./members.ts";

export class JavaModules extends NamespaceModules {
  override readonly memberTable = memberTable;
  protected readonly family = "java";
  override readonly implicitThis = true;
  override readonly overloads = true;
  override readonly confinesPrivate = true;
  override readonly callsSkipFields = true;
  override readonly universalMethods = /^(toString|equals|hashCode|clone|finalize|values|valueOf|name)$/;
  protected override readonly builtins =
    /^(toString|equals|hashCode|getClass|clone|name|ordinal|values|valueOf|String(Builder|Buffer)?|Math|Thread(Local)?|Record|Module|Process|Runnable|Iterable|Comparable|AutoCloseable|[A-Z]\w*(Exception|Error))$/;
  readonly #scopes = new Map<string, SearchScope & { folders: string[] }>();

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
