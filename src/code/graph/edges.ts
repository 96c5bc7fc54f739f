import { folderOf } from "../../shared/paths.ts";
import { wordsOf } from "../../shared/wording.ts";
import { Flag, Op, Use } from "./facts/facts.ts";
import { type CodeSymbol, type GraphFile, isCall, type Reference } from "./file.ts";
import { accepts, acceptsInFull, type Mismatch } from "./resolve/arity.ts";
import type { Meaning, Named, Want } from "./resolve/meaning.ts";
import type { Resolver } from "./resolve/resolver.ts";

/** Methods that standard libraries have too, so that being the repository's only one of the name says nothing. */
const COMMON_METHOD = new Set(
  (
    "add all any append apply bind build call cancel catch clear clone close collect compare concat connect contains copy count " +
    "create decode delete deliver dispose each emit encode end entries equals error exec execute exists extend fetch fill filter find first " +
    "flush format get has hash header headers id includes index init insert invoke is items iter join json keys last len length " +
    "list load lock log map match max merge min name new next of on once open parse path peek pop post print push put query read " +
    "remove render replace reset resolve result run save search select send set shift size skip slice sort split start status " +
    "stop stream string strip take test text then trim type unwrap update use value values wait write " +
    "tostring tojson tolist toarray tos toh tosym hashcode gethashcode gettype getclass getname getvalue getkey getmessage isempty " +
    "foreach indexof startswith endswith valueof addall hasnext containskey trygetvalue asref asstr asbytes intoiter " +
    "addeventlistener getattribute setattribute setdefault getitem setitem writestring writeall readline " +
    "formdata arraybuffer writetext readtext writebytes readbytes parseargs asmut tovec respondto tolowercase touppercase " +
    "getreader removeeventlistener toi toa isa compareto andthen getmut isfile isdir issymlink ismatch"
  ).split(" "),
);

const CONVERSION = /^(as|to|into)_/;

/** `orderStore` for a `Store` or an `OrderStore`, and `store` for an `OrderStore`. */
function suggests(receiver: string, type: string): boolean {
  const [hint, words] = [receiver, type].map((name) => ` ${wordsOf(name).join(" ")}`) as [string, string];
  return type !== "" && hint.length > 3 && (hint.endsWith(words) || words.endsWith(hint));
}

/** A receiver of a known type that lacks the method may yet be of a subtype, or have it from a trait. */
function mayBeOfReceiver(method: CodeSymbol, file: GraphFile, object: number, resolver: Resolver): boolean {
  if (file.term(object)[0] === Op.Super) return false;
  const receiver = resolver.valueOf(resolver.meaning(file, object, "value"));
  if (receiver.is !== "instance" || !receiver.type.isType) return true;
  const type = resolver.members.ownerOf(method);
  if (!type || type.kind === "interface") return true;
  return resolver.members.lineage({ is: "instance", type, args: [] }).types.some((one) => one.type === receiver.type);
}

/** With a receiver of unknown type: the one method that the receiver's name, or the method's, points to. */
function likeliestMethod(
  { file, term, use, keywords }: Reference,
  name: string,
  resolver: Resolver,
): CodeSymbol | null {
  const { members, side } = resolver;
  const [op, object] = file.term(term);
  const mayBelong = (one: CodeSymbol): boolean => op !== Op.Member || mayBeOfReceiver(one, file, object, resolver);
  const mayOmit = resolver.systemOf(file).checksArguments === "none";
  const takesArguments = (one: CodeSymbol): boolean => {
    const mismatch = accepts(one, use, keywords);
    return mismatch === null || (mayOmit && mismatch.kind === "too-few");
  };
  const isVisible = (one: CodeSymbol): boolean => one.file === file || (!one.has(Flag.Private) && !one.isTest);
  const receiver = op === Op.Member ? file.nameOfTerm(object) : "";
  const fits = (one: CodeSymbol): boolean => one.kind === "method" && takesArguments(one) && mayBelong(one);
  const definitions = side.definitions(name, file.family);
  // An object that is built up by assignments, as `res.send = …`, tends to keep its name wherever it goes.
  const isOfNamesake = ({ parent }: CodeSymbol): boolean =>
    parent?.kind === "variable" && !parent.parent && parent.name === receiver;
  const ofNamesake =
    receiver === "" ? [] : definitions.filter((one) => isOfNamesake(one) && isVisible(one) && fits(one));
  if (ofNamesake.length === 1) return ofNamesake[0] ?? null;
  if (COMMON_METHOD.has(wordsOf(name).join("")) || CONVERSION.test(name)) return null;
  const all = definitions.filter((one) => one.parent?.name !== "" && isVisible(one));
  const methods = all.filter(fits);
  const hinted = methods.filter((one) => suggests(receiver, members.ownerOf(one)?.name ?? ""));
  if (hinted.length === 1) return hinted[0] ?? null;
  const [only] = methods;
  if (!only || all.filter(({ kind }) => kind !== "function").length > 1) return null;
  return wordsOf(name).length > 1 || folderOf(only.file.path) === folderOf(file.path) ? only : null;
}

/** What markup means by a bare name that nothing in scope defines: the one function of that name within its reach. */
function helperFor({ file }: Reference, name: string, { side }: Resolver): CodeSymbol | undefined {
  const { helperPaths, scriptsShareNames } = file.traits;
  const all = side
    .definitions(name, file.family)
    .filter((one) => one.isCallable && !one.isTest && !one.parent?.isCallable);
  const own = all.filter((one) => one.file === file);
  const isOffered = (one: CodeSymbol): boolean =>
    helperPaths?.test(one.file.path) === true && (!scriptsShareNames || (one.file.isScript && !one.parent));
  const found = own.length > 0 ? own : all.filter(isOffered);
  return found.length === 1 ? found[0] : undefined;
}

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

function wantOf({ use }: Reference): Want {
  return use === Use.Type ? "type" : use === Use.Value ? "value" : "call";
}

function mismatchOf({ file, term, use, keywords }: Reference, symbol: CodeSymbol, { unbound }: Named): Mismatch | null {
  // A partial's own variables look like calls, so one is taken for a call only of a helper.
  const mayBeVariable = file.traits.isTemplate && use === 0 && file.term(term)[0] === Op.Name;
  if (mayBeVariable && !file.traits.helperPaths?.test(symbol.file.path)) return null;
  const isStranger = symbol.file.traits.keepsDefaultsToItself && file.language !== symbol.file.language;
  // Seen from outside, it also takes a continuation or its receiver.
  if (isStranger && symbol.has(Flag.Async)) return null;
  if (isStranger && !symbol.has(Flag.Decorated))
    return acceptsInFull(symbol, use - Number(symbol.has(Flag.Extension) && use > 0));
  const mismatch = accepts(symbol, use, keywords);
  // `Type.method(object)` and Rust's `Self::method(self)` pass the object as an argument.
  const isThroughType = unbound || file.nameOfTerm(file.term(term)[1]) === "Self";
  const passesObject = symbol.has(Flag.Extension)
    ? isThroughType || file.term(term)[0] === Op.Name
    : isThroughType && !symbol.has(Flag.Static);
  return mismatch && passesObject && use > 0 && accepts(symbol, use - 1, keywords) === null ? null : mismatch;
}

/** By a reference's file and offset. */
type Answers<T> = Map<GraphFile, Map<number, T>>;

/** Each of a hundred methods named `get` asks about the same thousand calls. */
interface Memory {
  generation: number;
  edges: Answers<Edge[]>;
  guesses: Answers<CodeSymbol | null>;
}

/** Decides what a reference leads to. */
export class Edges {
  readonly #resolver: Resolver;
  #answers: Memory | undefined;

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
    const edges = meaning.options.flatMap((option) => this.#toNamed(reference, option, "inferred"));
    // Between a class and a function of its name, the arguments decide.
    const isSettled =
      this.#resolver.systemOf(reference.file).hidesReceivers &&
      edges.some(({ target, mismatch }) => target.isCallable && !mismatch);
    return isSettled ? edges.filter(({ mismatch }) => !mismatch) : edges;
  }

  /** The edge to one symbol, which may also rest on dispatch or on its name. All that define the name are loaded. */
  to(reference: Reference, target: CodeSymbol): Edge | null {
    const edges = this.#remembered(this.#memory().edges, reference, () => this.from(reference));
    const direct = edges.find((edge) => edge.target === target);
    if (direct || target.kind === "constructor" || reference.file.nameOfTerm(reference.term) !== target.name)
      return direct ?? null;
    const edge = { reference, target, mismatch: null, dispatched: false };
    if (edges.length > 0)
      return this.#dispatches(reference, edges, target) ? { ...edge, precision: "inferred", dispatched: true } : null;
    const precision = this.#precisionByName(reference, target);
    return precision && { ...edge, precision };
  }

  /** For a reference that leads nowhere: how likely it is to mean its namesake. */
  #precisionByName(reference: Reference, target: CodeSymbol): Precision | null {
    const system = this.#resolver.systemOf(reference.file);
    const meaning = this.meaningOf(reference);
    const [op, object] = reference.file.term(reference.term);
    // Without Java's casts, a value may have been narrowed to a type that has the member.
    const isOpen =
      meaning.is === "unknown" ||
      (meaning.is === "missing" && !(meaning.certain && system.overloads && !system.hidesReceivers));
    // A component's methods are on `this`, in whichever of its options they are written.
    const isOwnMember =
      op === Op.Member && reference.file.term(object)[0] === Op.This && target.file === reference.file;
    const isBareCall =
      (op === Op.Name || isOwnMember) && isCall(reference) && reference.file.traits.helperPaths !== undefined;
    if (isOpen && isBareCall && helperFor(reference, target.name, this.#resolver) === target) return "inferred";
    const mayBeMember = op === Op.Member || (op === Op.Name && (system.callsWithoutBrackets || system.hidesReceivers));
    if (!isOpen || op === Op.Import || (target.kind === "method" && !mayBeMember)) return null;
    const isLikely = mayBeMember && isCall(reference) && this.#likeliest(reference, target.name) === target;
    return isLikely ? "inferred" : "name";
  }

  #likeliest(reference: Reference, name: string): CodeSymbol | null {
    return this.#remembered(this.#memory().guesses, reference, () => likeliestMethod(reference, name, this.#resolver));
  }

  /** Answers hold until more files are loaded. */
  #memory(): Memory {
    const { generation } = this.#resolver.side.corpus;
    if (this.#answers?.generation !== generation) this.#answers = { generation, edges: new Map(), guesses: new Map() };
    return this.#answers;
  }

  #remembered<T>(answers: Answers<T>, { file, offset }: Reference, work: () => T): T {
    const inFile = answers.get(file) ?? new Map<number, T>();
    answers.set(file, inFile);
    if (!inFile.has(offset)) inFile.set(offset, work());
    return inFile.get(offset) as T;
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
    const constructors = [...new Set(called.symbols.flatMap((type) => this.#resolver.members.constructorsOf(type)))];
    return [
      ...called.symbols.map(edge),
      ...this.#toOverloads(reference, { is: "named", symbols: constructors }, precision),
    ];
  }

  #toOverloads(reference: Reference, called: Named, precision: Precision): Edge[] {
    const { overloads } = this.#resolver.systemOf(reference.file);
    const fits = (symbol: CodeSymbol): boolean => mismatchOf(reference, symbol, called) === null;
    const own = called.symbols.filter(fits);
    const outer = own.length > 0 ? null : this.#outerNamesake(reference, called);
    if (outer?.is === "foreign") return [];
    const beside = (): readonly CodeSymbol[] =>
      outer?.is === "named" ? outer.symbols : this.#extensionsBeside(reference, called);
    const fitting = own.length > 0 ? own : beside().filter(fits);
    return (overloads && fitting.length > 0 ? fitting : called.symbols).map((target) => ({
      reference,
      target,
      precision: overloads && fitting.length > 1 ? "inferred" : precision,
      dispatched: false,
      mismatch: fitting.length > 0 ? null : mismatchOf(reference, target, called),
    }));
  }

  /** Where the nearest function of a bare name does not take the arguments, the search may go on outside its type. */
  #outerNamesake({ file, term }: Reference, { symbols: [nearest] }: Named): Meaning | null {
    const goesOn =
      this.#resolver.systemOf(file).hidesReceivers && file.term(term)[0] === Op.Name && nearest?.kind === "method";
    if (!goesOn) return null;
    return this.#resolver.lookUp(
      file,
      nearest.file === file ? (nearest.parent?.parent ?? null) : null,
      nearest.name,
      "call",
    );
  }

  /** A call turns to extension methods when none of a type's own takes the arguments. */
  #extensionsBeside({ file, term }: Reference, { from }: Named): readonly CodeSymbol[] {
    const found = from && this.#resolver.members.extension(from.self ?? from, file.nameOfTerm(term), file);
    return found?.is === "named" ? found.symbols : [];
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
      if (this.#resolver.systemOf(file).inheritance !== "embedding") return lineage.includes(receiver ?? base);
      const required = base.kind === "interface" ? base.file.symbols().filter((one) => one.parent === base) : null;
      return (
        required?.every(
          ({ name }) => members.of({ is: "instance", type: owner, args: [] }, name, "call").is === "named",
        ) ?? false
      );
    });
  }
}
