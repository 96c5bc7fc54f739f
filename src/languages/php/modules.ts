import type { SearchScope } from "../../code/graph/corpus.ts";
import type { CodeSymbol, GraphFile } from "../../code/graph/file.ts";
import { isPublicThroughout, join, NamespaceModules, namespaceAround } from "../../code/graph/modules/namespaces.ts";
import { joinPath } from "../../code/graph/modules/project.ts";
import { declaredAfter, moduleMeaning } from "../../code/graph/modules/system.ts";
import { firstFound, isFound, type Meaning, MISSING, named, type Want } from "../../code/graph/resolve/meaning.ts";
import { autoloadPrefixes, COMPOSER_JSON } from "./imports.ts";
import { memberTable } from "./members.ts";

export class PhpModules extends NamespaceModules {
  override readonly memberTable = memberTable;
  protected readonly family = "php";
  override readonly checksArguments = "too-few";
  override readonly isDynamic = true;
  override readonly callsSkipFields = true;
  override readonly universalMethods = /^__/;
  protected override readonly builtins =
    /^((str(_|len|r?i?pos|to|n?cmp)|array_|is_|mb_|json_|preg_|curl_|file_|get_|random_)\w*|(micro)?time|date|u?sleep|header|count|sprintf|f(open|read|write|close))$/;
  readonly #prefixes = autoloadPrefixes(this.resolver);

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
      COMPOSER_JSON,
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

  protected scopeOf(): SearchScope {
    return {
      key: "php",
      paths: this.resolver.side.corpus.ofFamily("php"),
      mayDeclare: declaredAfter(/\b(class|interface|enum|trait|const)\s+$|\n {0,4}function\s+&?$/),
    };
  }
}
