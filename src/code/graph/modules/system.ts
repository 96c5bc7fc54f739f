import type { SearchScope } from "../corpus.ts";
import type { ImportFact } from "../facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../file.ts";
import {
  foreign,
  type Instance,
  type Meaning,
  MISSING,
  type Module,
  named,
  PERHAPS_MISSING,
  UNKNOWN,
  type Want,
} from "../resolve/meaning.ts";
import type { RepositorySide } from "../side.ts";
import type { MemberTable } from "./member-table.ts";
import type { Project } from "./project.ts";

/** What module systems, and the resolver's own parts, may ask of the resolver. `Resolver` documents each method. */
export interface NameResolver {
  readonly side: RepositorySide;
  readonly project: Project;
  readonly members: {
    ownerOf(symbol: CodeSymbol): CodeSymbol | null;
    underlying(object: Instance): Meaning;
    lineage(object: Instance): { types: Instance[]; outside: Meaning[] };
  };
  systemOf(file: GraphFile): ModuleSystem;
  meaning(file: GraphFile, term: number, want: Want, within?: Instance): Meaning;
  imported(file: GraphFile, fact: ImportFact | undefined, want: Want): Meaning;
  member(object: Meaning, name: string, want: Want, from: GraphFile): Meaning;
  valueOf(meaning: Meaning): Meaning;
  typeOf(symbol: CodeSymbol, from: Instance | undefined): Meaning;
}

export type ModuleSystemClass = new (resolver: NameResolver) => ModuleSystem;

/** How one language finds names across files. The defaults suit a language that has none of these features. */
export abstract class ModuleSystem {
  /** A bare name in a method may be a member of its type. */
  readonly implicitThis: boolean = false;
  /** Methods of one name differ by their parameters, also across base types. */
  readonly overloads: boolean = false;
  /** `List<T>` and `List` are two types. */
  readonly typesDifferByArity: boolean = false;
  readonly callsWithoutBrackets: boolean = false;
  /** What a namespace defines is visible in the namespaces inside it. */
  readonly lexicalNamespaces: boolean = true;
  /** A wrong number of arguments is an error, and not silently put up with. */
  readonly checksArguments: "both" | "too-few" | "none" = "both";
  /** Files that import each other may see each other half loaded, or fail to build. */
  readonly cycles: "harmless" | "hazard" | "error" = "harmless";
  /** A type that is not found is taken for a library's, since an import does not say where it lives. */
  readonly guessesNamespaces: boolean = false;
  /** `embedding` lends methods without dispatch, and an interface is then met by having its methods. */
  readonly inheritance: "single" | "multiple" | "embedding" = "single";
  /** A method is looked for when it is called, so it is enough that the object's own class has it. */
  readonly isDynamic: boolean = false;
  /** Of the types around the code, only constants are in scope, and they come before inherited ones. */
  readonly lexicalConstants: boolean = false;
  /** A field's value may name the other members of its class. */
  readonly bodySeesMembers: boolean = false;
  /** A library's function that is given nothing returns nothing of the repository's. */
  readonly outsideStaysOutside: boolean = false;
  /** A private member is out of reach of every other file. */
  readonly confinesPrivate: boolean = false;
  /** A decorator replaces the function, so callers may have to pass other arguments. */
  readonly decoratorsWrap: boolean = false;
  /** Whatever a module imports can be imported from it. */
  readonly exportsImports: boolean = false;
  /** Types whose values are those of any of their arguments. */
  readonly unions: RegExp = /^\|$/;
  /** `a.f()` never means a field `f`. */
  readonly callsSkipFields: boolean = false;
  /** Methods that a type has, or is commonly given, without spelling them out. */
  readonly universalMethods: RegExp = /^$/;
  /** In a method that is declared outside its type, `this` and bare names mean the object that it is called on. */
  readonly receiverIsThis: boolean = false;
  /** A name may be a member of an object that the code does not show: a lambda's receiver, or a narrowed value. */
  readonly hidesReceivers: boolean = false;
  /** Methods of the language's own that give back their object, or one like it. */
  readonly givesReceiver: RegExp = /^$/;
  /** Without one, no member is ever said to be absent. */
  readonly memberTable: MemberTable | null = null;
  /** Names that exist without any declaration. */
  protected readonly builtins: RegExp = /^$/;
  protected readonly resolver: NameResolver;

  constructor(resolver: NameResolver) {
    this.resolver = resolver;
  }

  /** The module that an import names, or what is known of it if it lies outside. */
  abstract moduleOf(file: GraphFile, fact: ImportFact): Meaning;

  /** A bare name that none of the types or namespaces around it defines. */
  abstract lookUp(file: GraphFile, scope: CodeSymbol | null, name: string, want: Want): Meaning;

  /** Code outside the repository can use this symbol, since it is part of a published package's interface. */
  abstract isPublished(symbol: CodeSymbol): boolean;

  /** What an import binds. */
  imported(file: GraphFile, fact: ImportFact, want: Want): Meaning {
    const module = this.moduleOf(file, fact);
    if (fact.name === null || fact.name === "*") return module;
    return module.is === "foreign" ? foreign(fact.name) : this.resolver.member(module, fact.name, want, file);
  }

  /** What a module passes on. Its source may be generated, or may not have been uploaded, so it can be absent. */
  protected passedOn(file: GraphFile, fact: ImportFact, want: Want): Meaning {
    return this.moduleOf(file, fact).is === "missing" ? UNKNOWN : this.resolver.imported(file, fact, want);
  }

  /** The import fails if the file at `path` has not yet got as far as defining the name. */
  takesValueAtImport(_file: GraphFile, _fact: ImportFact, _path: string): boolean {
    return false;
  }

  /** The files that an import loads. */
  importedPaths(file: GraphFile, fact: ImportFact): readonly string[] {
    const module = this.moduleOf(file, fact);
    return module.is === "module" ? module.module.paths : [];
  }

  namespace(symbol: CodeSymbol): Module {
    const member = (name: string, want: Want): Meaning =>
      named(symbol.file.childrenNamed(symbol, name), want) ?? MISSING;
    return { key: `${symbol.file.path}#${symbol.number}`, paths: [], member };
  }

  /** All declarations of a type that is declared in parts. */
  partsOf(type: CodeSymbol): readonly CodeSymbol[] {
    return [type];
  }

  /** The same object in the other files that may hang this name on it, its home first. */
  sharersOf(_object: CodeSymbol, _name: string): readonly CodeSymbol[] {
    return [];
  }

  /** The files that an object is handed to, which may add to it. */
  borrowersOf(_object: CodeSymbol): readonly string[] {
    return [];
  }

  /** A type that is declared inside another by its qualified name alone, as Ruby's `class A::B` is. */
  nestedIn(_type: CodeSymbol, _name: string, _want: Want): Meaning | null {
    return null;
  }

  /** Where methods of the type may be declared apart from it. */
  attachmentScope(_type: CodeSymbol): SearchScope | null {
    return null;
  }

  /** Where blocks that give types further bases may be. */
  implScope?(): SearchScope;

  extensionScope(): SearchScope | null {
    return null;
  }

  /** Where extensions are found by scope, and not by `extensionScope`: those that fit the value. */
  extensionOf?(value: Meaning, name: string, want: Want, file: GraphFile): Meaning | null;

  /** What `object.name` means in a file of this language, given what the object's type declares. */
  memberSeenFrom(_file: GraphFile, _object: Meaning, _name: string, _want: Want, found: Meaning): Meaning {
    return found;
  }

  /** What the other languages of the family call the symbol. */
  otherNamesOf(_symbol: CodeSymbol): string[] {
    return [];
  }

  /** Another function that fills a parameter of this name, as pytest's fixtures do. */
  supplierOf(_file: GraphFile, _parameter: string): CodeSymbol | null {
    return null;
  }

  isBuiltin(name: string): boolean {
    return this.builtins.test(name);
  }

  protected undeclared(name: string, otherwise: Meaning = MISSING): Meaning {
    return this.builtins.test(name) ? foreign(name) : otherwise;
  }

  /** What wildcard imports bring in. One from outside the repository may bring in anything. */
  protected wildcardLookUps(
    file: GraphFile,
    name: string,
    want: Want,
    facts: readonly ImportFact[] = file.facts.imports,
  ): Array<() => Meaning> {
    return facts
      .filter(({ wildcard }) => wildcard)
      .map((fact) => () => {
        const module = this.moduleOf(file, fact);
        return module.is === "foreign" ? PERHAPS_MISSING : this.resolver.member(module, name, want, file);
      });
  }
}

export function moduleMeaning(module: Module): Meaning {
  return { is: "module", module };
}

/** A test for `SearchScope.mayDeclare`: the name follows text that matches `before` (a pattern that ends in `$`). */
export function declaredAfter(before: RegExp, reach = 60): SearchScope["mayDeclare"] {
  return (text, name) => {
    for (let at = text.indexOf(name); at !== -1 && name !== ""; at = text.indexOf(name, at + name.length)) {
      if (!/\w/.test(text[at + name.length] ?? "") && before.test(text.slice(Math.max(0, at - reach), at))) return true;
    }
    return false;
  };
}
