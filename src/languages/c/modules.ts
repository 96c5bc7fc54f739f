import type { SearchScope } from "../../code/graph/corpus.ts";
import { Flag, type ImportFact } from "../../code/graph/facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../../code/graph/file.ts";
import { joinPath } from "../../code/graph/modules/project.ts";
import { ModuleSystem, moduleMeaning } from "../../code/graph/modules/system.ts";
import {
  foreign,
  type Meaning,
  type Module,
  named,
  PERHAPS_MISSING,
  UNKNOWN,
  type Want,
} from "../../code/graph/resolve/meaning.ts";
import { groupBy } from "../../shared/collections.ts";
import { baseName, folderOf } from "../../shared/paths.ts";

const HEADER = /\.(h|hh|hpp|hxx|inl)$/i;

/** It is at the top of its file or of a namespace, and is no method of a class. */
const isFree = ({ parent, kind }: CodeSymbol): boolean =>
  kind !== "constructor" && (!parent || parent.kind === "namespace");
const isPrototype = (symbol: CodeSymbol): boolean => symbol.has(Flag.Bodiless);

/** Declarations are not indented, except in classes and namespaces, so any line that is no plain use may be one. */
function mayDeclare(text: string, name: string): boolean {
  const word = name.replace(/\W/g, "");
  return (
    text.includes(word) &&
    new RegExp(String.raw`^(?:(?![ \t])[^\n=(]*|[ \t]+(?!return\b|else\b)[\w:][^\n=(]*[ \t*&:])\b${word}\b`, "m").test(
      text,
    )
  );
}

/**
 * The linker joins files by name, so a name means whatever the repository defines under it. Headers choose among
 * namesakes. A macro or a library may supply any name, so none is ever certainly missing.
 */
export class CModules extends ModuleSystem {
  override readonly implicitThis = true;
  override readonly receiverIsThis = true;
  override readonly lexicalNamespaces = false;
  override readonly inheritance = "multiple";
  /** What projects carry a copy of until their platforms have it. */
  protected override readonly builtins =
    /^(std|boost|strl(cpy|cat)|strn?(dup|len)|str(sep|casestr|tonum)|v?(as|sn)printf|mem(mem|rchr)|get(line|delim|opt\w*|progname)|(re|rec)allocarray|(un)?setenv|explicit_bzero|daemon|closefrom|clock_gettime)$/;
  #scope: SearchScope | undefined;
  #byBaseName: Map<string, string[]> | undefined;

  moduleOf(file: GraphFile, fact: ImportFact): Meaning {
    const paths = this.#included(file, fact);
    return paths[0] ? moduleMeaning({ key: paths[0], paths, member: () => UNKNOWN }) : foreign(fact.module ?? "");
  }

  lookUp(file: GraphFile, _scope: CodeSymbol | null, name: string, want: Want): Meaning {
    if (name === "::")
      return moduleMeaning({ key: name, paths: [], member: (inner, wanted) => this.lookUp(file, null, inner, wanted) });
    if (name === "std") return foreign(name);
    const visible = this.#definitions(name, file).filter(
      (one) =>
        isFree(one) &&
        !this.#isMethod(one) &&
        (one.file === file || !one.has(Flag.Private)) &&
        (file.isTest || !one.isTest),
    );
    const meaning = named(visible, want);
    if (!meaning) return this.undeclared(name, PERHAPS_MISSING);
    const symbols = this.#nearest(meaning.symbols, file);
    const homes = [
      ...groupBy(
        symbols.filter((one) => one.isCallable && !isPrototype(one) && one.file !== file),
        (one) => one.file,
      ).values(),
    ];
    if (homes.length < 2) return { is: "named", symbols };
    // Each platform or program has its own, and only the build says which is linked.
    const common = symbols.filter((one) => isPrototype(one) || one.file === file);
    return { is: "either", options: homes.map((own) => ({ is: "named", symbols: [...own, ...common] })) };
  }

  override namespace({ name: key, file }: CodeSymbol): Module {
    const member = (name: string, want: Want): Meaning => {
      const isInside = (one: CodeSymbol): boolean =>
        one.kind === "method" && !one.parent?.isType
          ? one.path.endsWith(`${key}.${name}`)
          : isFree(one) && one.parent?.name === key;
      return named(this.#definitions(name, file).filter(isInside), want) ?? PERHAPS_MISSING;
    };
    return { key, paths: [], member };
  }

  override attachmentScope(type: CodeSymbol): SearchScope {
    return this.#everywhere(type.file);
  }

  isPublished({ file, parent, definition }: CodeSymbol): boolean {
    return (
      /(^|\/)include\//.test(file.path) &&
      !/internal|detail|private/.test(`${file.path} ${parent?.path}`) &&
      !(definition.flags & Flag.Private)
    );
  }

  #isMethod({ definition }: CodeSymbol): boolean {
    return definition.attachedTo !== undefined;
  }

  /** A file's own definition hides all others, and then those count that share a header with the file. */
  #nearest(all: readonly CodeSymbol[], file: GraphFile): readonly CodeSymbol[] {
    if (all.length === 1) return all;
    const headers = new Set(file.facts.imports.flatMap((fact) => this.#included(file, fact)));
    const own = all.filter((one) => one.file === file);

    const declared = all.filter((one) => headers.has(one.file.path));
    // A `static` function beside a header's namesake is an overload of it.
    const isOverload = declared.length > 0 && own.some((one) => one.has(Flag.Private));
    if (!isOverload && own.some((one) => !isPrototype(one))) return [...own, ...declared];
    const declaring = new Set([...declared, ...own.filter(() => HEADER.test(file.path))].map((one) => one.file.path));
    const sharing = all.filter((one) =>
      one.file.facts.imports.some((fact) => this.#included(one.file, fact).some((path) => declaring.has(path))),
    );
    const chosen = [...new Set([...sharing, ...declared, ...own])];
    return chosen.some((one) => !isPrototype(one)) ? chosen : all;
  }

  /** Beside the file, or else under any folder that the build may put on the include path. */
  #included(file: GraphFile, { module }: ImportFact): string[] {
    const { side } = this.resolver;
    const beside = joinPath(folderOf(file.path), module ?? "");
    if (side.has(beside)) return [beside];
    this.#byBaseName ??= groupBy(side.ofFamily(file.family), baseName);
    return (this.#byBaseName.get(baseName(beside)) ?? []).filter((path) => `/${path}`.endsWith(`/${module}`));
  }

  #definitions(name: string, file: GraphFile): readonly CodeSymbol[] {
    return this.resolver.side.definitions(name, file.family, this.#everywhere(file));
  }

  #everywhere({ family }: GraphFile): SearchScope {
    this.#scope ??= { key: family, paths: this.resolver.side.ofFamily(family), mayDeclare };
    return this.#scope;
  }
}
