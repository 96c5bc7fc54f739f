/** Languages in which a type is found by its namespace, whatever file it is in: Java, Kotlin, C# and PHP. */
import { folderOf } from "../../../shared/paths.ts";
import type { SearchScope } from "../corpus.ts";
import { Flag, type ImportFact } from "../facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../file.ts";
import {
  foreign,
  isFound,
  type Meaning,
  MISSING,
  type Module,
  named,
  PERHAPS_MISSING,
  type Want,
} from "../resolve/meaning.ts";
import { ModuleSystem, moduleMeaning } from "./system.ts";

export const join = (...parts: string[]): string => parts.filter((part) => part !== "").join(".");

/** The namespace that a definition, or code inside it, belongs to. */
export function namespaceAround(file: GraphFile, symbol: CodeSymbol | null): string {
  const inner: string[] = [];
  for (let above = symbol; above; above = above.parent) if (above.kind === "namespace") inner.unshift(above.name);
  return join(file.facts.package, ...inner);
}

export function isPublicThroughout(symbol: CodeSymbol): boolean {
  for (let above: CodeSymbol | null = symbol; above && above.kind !== "namespace"; above = above.parent) {
    if (!above.has(Flag.Public)) return false;
  }
  return !/(^|[./])(internal|impl)([./]|$)/i.test(namespaceAround(symbol.file, symbol));
}

export abstract class NamespaceModules extends ModuleSystem {
  override readonly guessesNamespaces = true;
  protected abstract readonly family: string;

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
    if (meaning.is !== "module" || fact.wildcard || meaning.module.paths.length > 0) return meaning;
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
  protected abstract scopeOf(namespace: string): SearchScope;

  protected declaredIn(namespace: string, name: string, want: Want): Meaning {
    return named(this.topLevel(namespace, name), want) ?? MISSING;
  }

  protected topLevel(namespace: string, name: string): CodeSymbol[] {
    const all = this.resolver.side.definitions(name, this.family, this.scopeOf(namespace));
    const isTop = (one: CodeSymbol): boolean =>
      one.kind !== "namespace" && (one.parent === null || one.parent.kind === "namespace");
    return all.filter((one) => isTop(one) && namespaceAround(one.file, one.parent) === namespace);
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
      return type.is === "named" ? this.resolver.member(type, name, want, file) : PERHAPS_MISSING;
    });
  }

  /** A name that nothing declares: a library's type, the start of a qualified name, or a method that is not there. */
  protected unclaimed(name: string, want: Want, otherwise: Meaning): Meaning {
    if (want === "call") return this.undeclared(name, otherwise);
    return this.isOwnNamespace(name) || /^[a-z]*$/.test(name) ? moduleMeaning(this.space(name)) : foreign(name);
  }

  #folders: string[] | undefined;

  protected allFolders(): string[] {
    this.#folders ??= [...new Set(this.resolver.side.ofFamily(this.family).map(folderOf))];
    return this.#folders;
  }
}
