import type { ImportFact } from "../../code/graph/facts/facts.ts";
import { Flag, NONE } from "../../code/graph/facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../../code/graph/file.ts";
import type { MemberTable } from "../../code/graph/modules/member-table.ts";
import {
  firstFound,
  isFound,
  type Meaning,
  MISSING,
  named,
  PERHAPS_MISSING,
  UNKNOWN,
  type Want,
} from "../../code/graph/resolve/meaning.ts";
import { JavaModules } from "../java/modules.ts";
import { accessorOf } from "../java/properties.ts";

const ANY_TYPE = /^(Any|[A-Z]\d?)$/;
const SEQUENCE = /^(\(\)|\[\]|Iterable|(Mutable|Array|Hash)?(Collection|List|Set))$/;
const PACKAGE = /^(javax?|kotlinx?|androidx?|org|com|io|net)$/;

const organisationOf = (namespace: string): string => namespace.split(".", 2).join(".");
const symbolsOf = (meaning: Meaning): readonly CodeSymbol[] => (meaning.is === "named" ? meaning.symbols : []);
const extendedBy = ({ file, definition }: CodeSymbol): string => file.nameOfTerm(definition.attachedTo ?? NONE);
const likely = (meaning: Meaning): Meaning => ({ is: "either", options: [meaning] });

/** Kotlin finds types as Java does, and adds functions, properties and extensions that belong to no type. */
export class KotlinModules extends JavaModules {
  /** Any library can extend any type, so no member is ever said to be absent. */
  override readonly memberTable: MemberTable = { universal: /(?:)/, hasForeignMethods: true };
  override readonly callsSkipFields = false;
  override readonly receiverIsThis = true;
  override readonly hidesReceivers = true;
  override readonly givesReceiver = /^(copy|also|apply|takeIf|takeUnless)$/;
  override readonly universalMethods = /^(toString|equals|hashCode|copy|component\d+|values|valueOf|entries|name)$/;
  protected override readonly builtins =
    /^(toString|equals|hashCode|copy|let|run|with|also|apply|use|lazy|repeat|require\w*|check\w*|error|assert|print(ln)?|TODO|m(in|ax)Of|empty[A-Z]\w+|build[A-Z]\w+|runCatching|String(Builder)?|Result|Pair|Triple|Regex|Lazy|Sequence|Comparable|[A-Z]\w*(Exception|Error))$/;

  /** The names whose imports are being followed, each after its file's path. */
  readonly #importing = new Set<string>();

  override lookUp(file: GraphFile, _scope: CodeSymbol | null, name: string, want: Want): Meaning {
    const meaning = firstFound(this.#lookUps(file, name, want));
    if (isFound(meaning)) return meaning;
    const isType = /^[A-Z].*[a-z]/.test(name) || want === "type";
    if (isType || PACKAGE.test(name) || (want === "value" && this.isOwnNamespace(name)))
      return this.unclaimed(name, isType ? "type" : want, meaning);
    return this.undeclared(name, meaning);
  }

  /** Folders need not be named after their package, so an import from beside the file's own is the repository's. */
  override imported(file: GraphFile, fact: ImportFact, want: Want): Meaning {
    const meaning = this.#following(file, fact.name ?? "", () => super.imported(file, fact, want));
    const isOwn = organisationOf(fact.module ?? "") === organisationOf(file.facts.package);
    return meaning.is === "foreign" && isOwn && /^[a-z]/.test(fact.name ?? "") ? PERHAPS_MISSING : meaning;
  }

  #following(file: GraphFile, name: string, follow: () => Meaning): Meaning {
    const key = `${file.path} ${name}`;
    this.#importing.add(key);
    try {
      return follow();
    } finally {
      this.#importing.delete(key);
    }
  }

  override memberSeenFrom(file: GraphFile, object: Meaning, name: string, want: Want, found: Meaning): Meaning {
    if (name === "Companion") return object;
    const own = want === "value" ? this.#property(file, object, name, found) : found;
    if (own.is === "named" || own.is === "module" || own.is === "either" || want === "type") return own;
    return this.extensionOf(this.resolver.valueOf(object), name, want, file) ?? own;
  }

  /** The extensions in the file's scope that fit the value. With a value of unknown type, the only one there is. */
  override extensionOf(value: Meaning, name: string, want: Want, file: GraphFile): Meaning | null {
    // An import names a member, never an extension that the same file imports.
    if (this.#importing.has(`${file.path} ${name}`)) return null;
    const inScope = [...file.named(name), ...this.#lookUps(file, name, want).flatMap((one) => symbolsOf(one()))];
    const all = [...new Set(inScope)].filter((one) => one.has(Flag.Extension));
    if (all.length === 0) return null;
    const extending = (fits: (type: string) => boolean): Meaning | null =>
      named(
        all.filter((one) => fits(extendedBy(one))),
        want,
      );
    const types = this.#typeNamesOf(value);
    const nearest = types.find((type) => all.some((one) => extendedBy(one) === type));
    const isSequence = types.some((type) => SEQUENCE.test(type));
    const fitting =
      extending((type) => type === nearest) ??
      extending((type) => ANY_TYPE.test(type) || (isSequence && SEQUENCE.test(type)));
    if (fitting) return fitting;
    const isKnown =
      value.is === "instance"
        ? this.resolver.members.lineage(value).outside.length === 0
        : /^[A-Z]/.test(types[0] ?? "");
    const only = new Set(all.map(extendedBy)).size === 1 ? named(all, want) : null;
    const hasRival = this.resolver.side
      .definitions(name, this.family)
      .some((one) => !one.has(Flag.Extension) && one.parent?.isType);
    return only && !isKnown && !hasRival ? likely(only) : null;
  }

  #typeNamesOf(value: Meaning): string[] {
    if (value.is === "foreign") return [value.name === "string" ? "String" : value.name];
    if (value.is !== "instance") return [];
    const { types, outside } = this.resolver.members.lineage(value);
    return [...types.map(({ type }) => type.name), ...outside.flatMap((base) => this.#typeNamesOf(base))];
  }

  /** `order.total` runs Java's `getTotal()`, and never reads its private field. */
  #property(file: GraphFile, object: Meaning, name: string, found: Meaning): Meaning {
    const [symbol] = symbolsOf(found);
    if (symbol?.file.language === file.language || (!symbol && found.is !== "missing")) return found;
    const getter = this.resolver.member(object, accessorOf("get", name), "call", file);
    const symbols = symbolsOf(getter).filter(
      (one) => one.file.language !== file.language && !one.definition.parameters?.length,
    );
    if (getter.is === "named" && symbols.length > 0) return { ...getter, symbols, isRead: true };
    return symbol?.has(Flag.Private) ? (symbol.parent?.has(Flag.Open) ? UNKNOWN : PERHAPS_MISSING) : found;
  }

  #lookUps(file: GraphFile, name: string, want: Want): Array<() => Meaning> {
    const { imports } = file.facts;
    const inPackage = (namespace: string): Meaning => {
      const visible = this.topLevel(namespace, name).filter((one) => one.file === file || !one.has(Flag.Private));
      // A function that is named like a class makes one too, and only the arguments tell the two apart.
      const parts = [visible.filter((one) => one.isType), visible.filter((one) => !one.isType)].flatMap(
        (some) => named(some, want) ?? [],
      );
      return want === "call" && parts.length > 1 ? { is: "either", options: parts } : (named(visible, want) ?? MISSING);
    };
    const throughWildcard = (fact: ImportFact): Meaning => {
      const module = this.moduleOf(file, fact);
      if (module.is === "named")
        return this.#following(file, name, () => this.resolver.member(module, name, want, file));
      const meaning = inPackage(fact.module ?? "");
      return isFound(meaning) || this.isOwnNamespace(fact.module ?? "") ? meaning : PERHAPS_MISSING;
    };
    return [
      ...imports.filter(({ alias }) => alias === name).map((fact) => () => this.resolver.imported(file, fact, want)),
      () => inPackage(file.facts.package),
      ...imports.filter(({ wildcard }) => wildcard).map((fact) => () => throughWildcard(fact)),
    ];
  }
}
