import { folderOf } from "../core/paths.ts";
import { wordsOf } from "../core/wording.ts";
import { Flag, Op, Use } from "./facts/facts.ts";
import { type CodeSymbol, isCall, type Reference } from "./file.ts";
import { accepts, type Mismatch } from "./resolve/arity.ts";
import type { Meaning, Named, Want } from "./resolve/meaning.ts";
import type { Resolver } from "./resolve/resolver.ts";

export const PRECISIONS = ["resolved", "inferred", "name"] as const;
/** By scope, import or type; very likely; or only spelt alike, which never supports a finding. */
export type Precision = (typeof PRECISIONS)[number];

export interface Edge {
  reference: Reference;
  target: CodeSymbol;
  precision: Precision;
  /** It calls a method that the target overrides or implements. */
  dispatched: boolean;
  /** Why the call fits none of the target's signatures. */
  mismatch: Mismatch | null;
}

/** Methods that standard libraries have too, so that being the repository's only one of the name says nothing. */
const COMMON_METHOD = new Set(
  (
    "add all any append apply bind build call cancel catch clear clone close collect compare concat connect contains copy count " +
    "create decode delete dispose each emit encode end entries equals error exec execute exists extend fetch fill filter find first " +
    "flush format get has hash header headers id includes index init insert invoke is items iter join json keys last len length " +
    "list load lock log map match max merge min name new next of on once open parse path peek pop post print push put query read " +
    "remove render replace reset resolve result run save search select send set shift size skip slice sort split start status " +
    "stop stream string strip take test text then trim type unwrap update use value values wait write " +
    "tostring tojson tolist toarray tos toh tosym hashcode gethashcode gettype getclass getname getvalue getkey getmessage isempty " +
    "foreach indexof startswith endswith valueof addall hasnext containskey trygetvalue asref asstr asbytes intoiter " +
    "addeventlistener getattribute setattribute setdefault getitem setitem writestring writeall readline"
  ).split(" "),
);

export function wantOf({ use }: Reference): Want {
  return use === Use.Type ? "type" : use === Use.Value ? "value" : "call";
}

/** Decides what a reference leads to. */
export class Edges {
  readonly #resolver: Resolver;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  meaningOf(reference: Reference): Meaning {
    return this.#resolver.meaning(reference.file, reference.term, wantOf(reference));
  }

  /** The edges that follow from scopes, imports and types alone. */
  from(reference: Reference): Edge[] {
    const meaning = this.meaningOf(reference);
    if (meaning.is !== "either") return this.#toNamed(reference, meaning, "resolved");
    return meaning.options.flatMap((option) => this.#toNamed(reference, option, "inferred"));
  }

  /** The edge to one symbol, which may also rest on dispatch or on its name. All that define the name are loaded. */
  to(reference: Reference, target: CodeSymbol): Edge | null {
    const edges = this.from(reference);
    const direct = edges.find((edge) => edge.target === target);
    if (direct || target.kind === "constructor" || reference.file.nameOfTerm(reference.term) !== target.name)
      return direct ?? null;
    const edge = { reference, target, mismatch: null, dispatched: false };
    if (edges.length > 0)
      return this.#dispatches(reference, edges, target) ? { ...edge, precision: "inferred", dispatched: true } : null;
    const meaning = this.meaningOf(reference);
    const [op] = reference.file.term(reference.term);
    const isOpen =
      meaning.is === "unknown" ||
      (meaning.is === "missing" && (!meaning.certain || !this.#resolver.systemOf(reference.file).overloads));
    const mayBeMember =
      op === Op.Member || (op === Op.Name && this.#resolver.systemOf(reference.file).callsWithoutBrackets);
    if (!isOpen || op === Op.Import || (target.kind === "method" && !mayBeMember)) return null;
    return {
      ...edge,
      precision:
        mayBeMember && isCall(reference) && this.#likeliest(reference, target.name) === target ? "inferred" : "name",
    };
  }

  #toNamed(reference: Reference, meaning: Meaning, precision: Precision): Edge[] {
    const called = meaning.is === "module" && isCall(reference) ? meaning.module.member("default", "call") : meaning;
    if (called.is !== "named") return [];
    const edge = (target: CodeSymbol): Edge => ({ reference, target, precision, dispatched: false, mismatch: null });
    const [first] = called.symbols;
    if (first?.kind === "variable") {
      // A variable that only stands for a function, as in `exports.parse = parse`.
      const value = this.#resolver.valueOf(called);
      const isAlias = value.is === "named" && value.symbols[0] !== first && value.symbols[0]?.kind !== "variable";
      return [...called.symbols.map(edge), ...(isAlias ? this.#toNamed(reference, value, precision) : [])];
    }
    if (!isCall(reference) || !first) return called.symbols.map(edge);
    if (!first.isType) return this.#toOverloads(reference, called, precision);
    const constructors = this.#resolver.members.constructorsOf(first);
    return [
      ...called.symbols.map(edge),
      ...this.#toOverloads(reference, { is: "named", symbols: constructors }, precision),
    ];
  }

  #toOverloads(reference: Reference, { symbols, unbound }: Named, precision: Precision): Edge[] {
    const { use, keywords, file } = reference;
    const mismatchOf = (symbol: CodeSymbol): Mismatch | null => {
      const mayPassObject =
        (unbound && !symbol.has(Flag.Static)) || symbol.has(Flag.Extension) || file.language === "rust";
      const mismatch = accepts(symbol, use, keywords);
      return mismatch &&
        mayPassObject &&
        use > 0 &&
        symbol.kind === "method" &&
        accepts(symbol, use - 1, keywords) === null &&
        this.#mayBeUnbound(reference, unbound)
        ? null
        : mismatch;
    };
    const fitting = symbols.filter((symbol) => mismatchOf(symbol) === null);
    const overloads = this.#resolver.systemOf(file).overloads;
    const targets = overloads && fitting.length > 0 ? fitting : symbols;
    return targets.map((target) => ({
      reference,
      target,
      precision: overloads && fitting.length > 1 ? "inferred" : precision,
      dispatched: false,
      mismatch: fitting.length > 0 ? null : mismatchOf(target),
    }));
  }

  /** `Type.method(object)`, or Rust's `Self::method(self)`. */
  #mayBeUnbound({ file, term }: Reference, unbound: boolean | undefined): boolean {
    return unbound === true || (file.language === "rust" && file.nameOfTerm(file.term(term)[1]) === "Self");
  }

  #dispatches(reference: Reference, edges: readonly Edge[], target: CodeSymbol): boolean {
    const { members } = this.#resolver;
    const owner = target.kind === "method" && !target.has(Flag.Static) ? members.ownerOf(target) : null;
    const { file, term } = reference;
    const meaning = this.meaningOf(reference);
    if (!owner || file.term(file.term(term)[1])[0] === Op.Super || accepts(target, reference.use, reference.keywords))
      return false;
    const lineage = members.lineage({ is: "instance", type: owner, args: [] }).types.map(({ type }) => type);
    const receiver = meaning.is === "named" ? (meaning.from?.self ?? meaning.from)?.type : undefined;
    return edges.some((edge) => {
      const base = members.ownerOf(edge.target);
      if (!base || base === owner || (meaning.is === "named" && meaning.unbound)) return false;
      // Go's embedding is no inheritance, and its interfaces are met by having their methods.
      if (file.language !== "go") return lineage.includes(receiver ?? base);
      const required = base.kind === "interface" ? base.file.symbols().filter((one) => one.parent === base) : null;
      return (
        required?.every(
          ({ name }) => members.of({ is: "instance", type: owner, args: [] }, name, "call").is === "named",
        ) ?? false
      );
    });
  }

  /** With a receiver of unknown type: the one method that the receiver's name, or the method's, points to. */
  #likeliest({ file, term, use, keywords }: Reference, name: string): CodeSymbol | null {
    const { members, side } = this.#resolver;
    const isVisible = (one: CodeSymbol): boolean => one.file === file || (!one.has(Flag.Private) && !one.isTest);
    const all = side.definitions(name, file.language).filter((one) => one.parent?.name !== "" && isVisible(one));
    const methods = all.filter((one) => one.kind === "method" && accepts(one, use, keywords) === null);
    const [op, object] = file.term(term);
    const hint = op === Op.Member ? wordsOf(file.nameOfTerm(object)).join(" ") : "";
    const isHinted = (one: CodeSymbol): boolean => {
      const type = wordsOf(members.ownerOf(one)?.name ?? "").join(" ");
      return type !== "" && hint.length > 2 && (` ${hint}`.endsWith(` ${type}`) || ` ${type}`.endsWith(` ${hint}`));
    };
    const hinted = methods.filter(isHinted);
    const isCommon = COMMON_METHOD.has(wordsOf(name).join(""));
    if (hinted.length === 1 && !isCommon) return hinted[0] ?? null;
    const [only] = methods;
    if (!only || isCommon || all.filter(({ kind }) => kind !== "function").length > 1) return null;
    return wordsOf(name).length > 1 || folderOf(only.file.path) === folderOf(file.path) ? only : null;
  }
}
