import type { SearchScope } from "../../code/graph/corpus.ts";
import { Flag } from "../../code/graph/facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../../code/graph/file.ts";
import { declaredAfter, ModuleSystem, moduleMeaning } from "../../code/graph/modules/system.ts";
import {
  foreign,
  type Meaning,
  MISSING,
  named,
  PERHAPS_MISSING,
  UNKNOWN,
  type Want,
} from "../../code/graph/resolve/meaning.ts";
import { memberTable } from "./members.ts";

const declaresType = declaredAfter(/\b(class|module)\s+[\w:]*$|\bdef\s+$/);

/** Constants are global and found by nesting, whatever was required. A class may be reopened in any file. */
export class RubyModules extends ModuleSystem {
  override readonly memberTable = memberTable;
  override readonly guessesNamespaces = true;
  override readonly implicitThis = true;
  override readonly callsWithoutBrackets = true;
  override readonly isDynamic = true;
  override readonly lexicalConstants = true;
  override readonly universalMethods =
    /^(to_(s|h|json)|inspect|hash|eql\?|==|dup|clone|freeze|send|respond_to\?|name|new|class|nil\?)$/;
  protected override readonly builtins =
    /^(puts|print|p|pp|require|loop|lambda|proc|format|sleep|rand|open|system|warn|send|respond_to\?|to_s|inspect|hash|class|freeze|dup|tap|then|new|name|display|method|exit|abort|select|test|catch|throw|printf|load|clone|itself)$/;
  readonly #scope: SearchScope = {
    key: "ruby",
    paths: this.resolver.side.corpus.ofFamily("ruby"),
    mayDeclare: (text, name) => declaresType(text, name) || text.includes(`${name} =`),
  };

  moduleOf(): Meaning {
    return UNKNOWN;
  }

  lookUp(_file: GraphFile, scope: CodeSymbol | null, name: string, want: Want): Meaning {
    if (name === "")
      return moduleMeaning({
        key: "",
        paths: [],
        member: (inner, wanted) => this.#at(inner, wanted) ?? foreign(inner),
      });
    const isConstant = /^[A-Z]/.test(name);
    const nesting: string[] = [];
    for (let above = isConstant ? scope : null; above; above = above.parent)
      if (above.isType) nesting.push(`${above.path}.`);
    for (const prefix of [...nesting, ""]) {
      const found = this.#at(prefix + name, want);
      if (found) return found;
    }
    // Outside a class, and in a module, what `self` is cannot be told.
    let type = scope;
    while (type && !type.isType) type = type.parent;
    return isConstant ? foreign(name) : this.undeclared(name, type ? MISSING : PERHAPS_MISSING);
  }

  override partsOf(type: CodeSymbol): readonly CodeSymbol[] {
    const all = this.resolver.side.definitions(type.name, "ruby", this.#scope);
    return [
      type,
      ...all.filter((one) => one !== type && one.isType && one.path === type.path && (type.isTest || !one.isTest)),
    ];
  }

  override nestedIn(type: CodeSymbol, name: string, want: Want): Meaning | null {
    return /^[A-Z]/.test(name) ? this.#at(`${type.path}.${name}`, want) : null;
  }

  isPublished(symbol: CodeSymbol): boolean {
    const gemspec = this.resolver.project.nearest(symbol.file.path, /\.gemspec$/);
    return (
      gemspec !== undefined &&
      /(^|\/)lib\//.test(symbol.file.path) &&
      symbol.has(Flag.Public) &&
      !symbol.name.startsWith("_")
    );
  }

  #at(path: string, want: Want): Meaning | null {
    const all = this.resolver.side.definitions(path.slice(path.lastIndexOf(".") + 1), "ruby", this.#scope);
    // A test that reopens a class is not where that class is at home.
    return named(
      all.filter((one) => one.path === path).sort((a, b) => Number(a.isTest) - Number(b.isTest)),
      want,
    );
  }
}
