import type { Budget } from "../../../shared/budget.ts";
import { CONSTRUCTOR, Flag, type ImportFact, NONE, Op, unpackPosition } from "../facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../file.ts";
import type { Project } from "../modules/project.ts";
import type { ModuleSystem, ModuleSystemClass, NameResolver } from "../modules/system.ts";
import type { RepositorySide } from "../side.ts";
import { Calls } from "./calls.ts";
import { throughWrapper, unwrap } from "./containers.ts";
import {
  either,
  foreign,
  type Instance,
  isFound,
  type Meaning,
  type Named,
  named,
  PERHAPS_MISSING,
  UNKNOWN,
  type Want,
} from "./meaning.ts";
import { Members } from "./members.ts";
import { Types } from "./types.ts";

/** An answer that rests on a term which is still being worked out. */
interface Provisional {
  is: "provisional";
  meaning: Meaning;
}

type Row = Map<number, Meaning | Provisional>;

const UNDER_WAY: Provisional = { is: "provisional", meaning: UNKNOWN };

/**
 * Remembers what terms mean. A term that is reached while it is being worked out counts as unknown. Answers that rest
 * on that are kept only until the outermost question is answered, or they would depend on what was asked first.
 */
class Answers {
  readonly #rows = new Map<GraphFile, Row>();
  readonly #provisional: Array<[Row, number]> = [];
  #provisionalReads = 0;
  #open = 0;

  known(file: GraphFile, key: number): Meaning | undefined {
    const known = this.#rows.get(file)?.get(key);
    if (known?.is !== "provisional") return known;
    this.#provisionalReads++;
    return known.meaning;
  }

  workOut(file: GraphFile, key: number, work: () => Meaning): Meaning {
    let row = this.#rows.get(file);
    if (!row) {
      row = new Map();
      this.#rows.set(file, row);
    }
    const reads = this.#provisionalReads;
    let isFinal = false;
    row.set(key, UNDER_WAY);
    this.#open++;
    try {
      const meaning = work();
      isFinal = reads === this.#provisionalReads || this.#open === 1;
      row.set(key, isFinal ? meaning : { is: "provisional", meaning });
      return meaning;
    } finally {
      if (!isFinal) this.#provisional.push([row, key]);
      if (--this.#open === 0 && this.#provisional.length > 0)
        for (const [row, key] of this.#provisional.splice(0)) row.delete(key);
    }
  }
}

const MAX_DEPTH = 60;
const UNCACHED_DEPTH = 4;
const IMPORT_DEPTH = 4;
const SPREAD_DEPTH = 15;
const WORK_PER_LOOK_UP = 3;
const keyOf = (term: number, want: Want): number => 3 * term + (want === "call" ? 0 : want === "value" ? 1 : 2);

/** Works out what terms mean on one side of the change. */
export class Resolver implements NameResolver {
  readonly side: RepositorySide;
  readonly project: Project;
  /** By the name of their language. */
  readonly moduleSystems: ReadonlyMap<string, ModuleSystemClass>;
  readonly types: Types = new Types(this);
  readonly members: Members = new Members(this, this.types);
  readonly #calls: Calls = new Calls(this, this.types, this.members);
  readonly #budget: Budget;
  readonly #systems = new Map<string, ModuleSystem>();
  #answers = new Answers();
  #generation = 0;
  #depth = 0;

  constructor(side: RepositorySide, project: Project, moduleSystems: Resolver["moduleSystems"], budget: Budget) {
    this.moduleSystems = moduleSystems;
    this.side = side;
    this.project = project;
    this.#budget = budget;
  }

  systemOf({ language }: GraphFile): ModuleSystem {
    const known = this.#systems.get(language);
    if (known) return known;
    const System = this.moduleSystems.get(language);
    if (!System) throw new Error(`The language "${language}" has no module system.`);
    const system = new System(this);
    this.#systems.set(language, system);
    return system;
  }

  /** Frees the answers so far. */
  forget(): void {
    this.#answers = new Answers();
    this.members.forget();
  }

  /** `within` is the object whose member is being typed, if any: its arguments fill the generic parameters. */
  meaning(file: GraphFile, term: number, want: Want, within?: Instance): Meaning {
    if (term === NONE || this.#depth > MAX_DEPTH) return UNKNOWN;
    if (this.#generation !== this.side.corpus.generation && this.#depth === 0) {
      this.#generation = this.side.corpus.generation;
      this.forget();
    }
    if (within) return this.#workOut(file, term, want, within);
    const key = keyOf(term, want);
    return this.#answers.known(file, key) ?? this.#answers.workOut(file, key, () => this.#workOut(file, term, want));
  }

  #workOut(file: GraphFile, term: number, want: Want, within?: Instance): Meaning {
    return this.#deeper(() => this.#evaluate(file, term, want, within), within ? UNCACHED_DEPTH : 1);
  }

  #evaluate(file: GraphFile, term: number, want: Want, within: Instance | undefined): Meaning {
    const [op, a, b] = file.term(term);
    // Looking up a negative index is slow.
    const name = b < 0 ? "" : (file.facts.names[b] ?? "");
    const value = (inner: number): Meaning => this.valueOf(this.meaning(file, inner, "value", within));
    switch (op) {
      case Op.Name: {
        const meaning = this.lookUp(file, file.symbol(a), name, want);
        const isNamesake =
          meaning.is === "named" &&
          this.systemOf(file).typesDifferByArity &&
          meaning.symbols.every(({ definition }) => !definition.generics) &&
          file.isApplied(term);
        return isNamesake ? foreign(name) : meaning;
      }
      case Op.Local: {
        const symbol = file.symbol(a);
        return symbol ? { is: "named", symbols: [symbol] } : UNKNOWN;
      }
      case Op.Import:
        return this.imported(file, file.facts.imports[a], want);
      case Op.This:
        return within?.self ?? within ?? this.members.thisIn(file.symbol(a));
      case Op.Super:
        return this.members.superIn(file.symbol(a));
      case Op.Member:
        return this.member(this.meaning(file, a, want === "type" ? "type" : "value", within), name, want, file);
      case Op.Result:
        return this.#calls.result(file, a, b, within);
      case Op.Instance:
        return this.types.instanceOf(this.meaning(file, a, "type"));
      case Op.Apply:
        return this.types.applied(file, term, within);
      case Op.Builtin:
        return foreign(name);
      case Op.Generic: {
        const given = within?.args[within.type.definition.generics?.indexOf(name) ?? NONE];
        return given && isFound(given) ? given : this.meaning(file, a, "value");
      }
      case Op.Element:
        return this.types.elementOf(value(a), b === NONE ? null : b);
      case Op.Parameter:
        return this.#calls.parameter(file, a, ...unpackPosition(b), within);
      case Op.Held:
        return value(a);
      case Op.Unwrap:
        return unwrap(value(a));
      case Op.Either:
        return file.term(b)[0] === Op.Unknown ? this.meaning(file, a, want, within) : either([value(a), value(b)]);
      default: {
        const supplier = name === "" ? null : this.systemOf(file).supplierOf(file, name);
        return supplier ? this.valueOf(this.typeOf(supplier, undefined)) : UNKNOWN;
      }
    }
  }

  /** A bare name: first in the definitions around it, then in what the language brings into scope. */
  lookUp(file: GraphFile, scope: CodeSymbol | null, name: string, want: Want): Meaning {
    const system = this.systemOf(file);
    const lexical = system.lexicalConstants && /^[A-Z]/.test(name) ? system.lookUp(file, scope, name, want) : null;
    if (lexical && (lexical.is === "named" || want === "type")) return lexical;
    const isStatic = scope !== null && (scope.isType || scope.has(Flag.Static));
    // Without an implicit `this`, only the statements of a class's own body see its members.
    const body = scope?.kind === "variable" && system.bodySeesMembers ? scope.parent : scope;
    let mayBeInherited = false;
    for (let above = scope; above; above = above.parent) {
      const isType = above.isType || above.kind === "impl";
      const hasReceiver = system.receiverIsThis && above.definition.attachedTo !== undefined && want !== "type";
      if ((isType && system.implicitThis) || hasReceiver) {
        const self = this.members.thisIn(above);
        const member = this.members.of(self, name, want, isStatic);
        if (member.is === "named" && (want !== "type" || member.symbols[0]?.isType)) return member;
        if (name === "new" && isStatic && want === "call") return { is: "named", symbols: [above] };
        mayBeInherited ||= want === "call" && (member === PERHAPS_MISSING || (hasReceiver && self.is !== "instance"));
        if (system.lexicalConstants) break;
      } else if (isType ? above === body : above.kind === "namespace" && system.lexicalNamespaces) {
        const own = named(file.childrenNamed(above, name), want);
        if (own && (!isType || want !== "type" || own.symbols[0]?.isType)) return own;
      }
    }
    const meaning = system.lookUp(file, scope, name, want);
    return mayBeInherited && !isFound(meaning) ? PERHAPS_MISSING : meaning;
  }

  imported(file: GraphFile, fact: ImportFact | undefined, want: Want): Meaning {
    return fact ? this.#deeper(() => this.systemOf(file).imported(file, fact, want), IMPORT_DEPTH) : UNKNOWN;
  }

  /** `from` is the file that asks, for which extension methods may be in scope. */
  member(object: Meaning, name: string, want: Want, from: GraphFile): Meaning {
    if (name === CONSTRUCTOR) return this.#constructorOf(object);
    return this.systemOf(from).memberSeenFrom(from, object, name, want, this.#declaredMember(object, name, want, from));
  }

  #declaredMember(object: Meaning, name: string, want: Want, from: GraphFile): Meaning {
    const own = object.is === "named" ? this.#memberOfNamed(object, name, want) : null;
    if (own) return own;
    const value = throughWrapper(this.valueOf(object));
    if (value.is === "either") return either(value.options.map((option) => this.member(option, name, want, from)));
    if (value.is === "module") return value.module.member(name, want);
    if (value.is === "named") return this.#memberOfNamed(value, name, want) ?? UNKNOWN;
    if (value.is === "foreign" && value.name === "{}") {
      const entry = value.args.find((one) => one.is === "foreign" && one.name === `${name}:`);
      return (entry?.is === "foreign" && entry.args[0]) || UNKNOWN;
    }
    const member =
      value.is === "instance" ? this.members.of(value, name, want) : value.is === "foreign" ? foreign(name) : UNKNOWN;
    return want === "call" && member.is !== "named" ? (this.members.extension(value, name, from) ?? member) : member;
  }

  #constructorOf(object: Meaning): Meaning {
    if (object.is === "either") return this.#constructorOf(object.options[0] ?? UNKNOWN);
    const instance = this.types.instanceOf(object);
    const symbols = instance.is === "instance" ? this.members.constructorsOf(instance.type) : [];
    return symbols.length > 0 ? { is: "named", symbols, unbound: object.is === "named" } : foreign(CONSTRUCTOR);
  }

  #memberOfNamed({ symbols }: Named, name: string, want: Want): Meaning | null {
    const [symbol] = symbols;
    if (!symbol) return null;
    if (symbol.isType) {
      if (name === "prototype" || name === "this") return this.types.instanceOf({ is: "named", symbols });
      const member =
        this.systemOf(symbol.file).nestedIn(symbol, name, want) ??
        this.members.of(this.types.instanceOf({ is: "named", symbols }), name, want, true);
      // Ruby's `new` is the class's constructor.
      if (name === "new" && member.is !== "named" && want === "call") return { is: "named", symbols };
      return member.is === "named" ? { ...member, unbound: true } : member;
    }
    if (symbol.kind === "namespace") return this.systemOf(symbol.file).namespace(symbol).member(name, want);
    const child = named(
      symbols
        .flatMap((one) => one.file.childrenNamed(one, name))
        .filter((one) => symbol.kind === "variable" || one.kind === "method"),
      want,
    );
    if (child || symbol.kind !== "variable") return child;
    const sharers = this.systemOf(symbol.file).sharersOf(symbol, name);
    const shared = named(
      sharers.flatMap((one) => one.file.childrenNamed(one, name)),
      want,
    );
    if (shared) return shared;
    // An object literal that is in view has only the entries that it spells out.
    const [op, target] = symbol.file.term(symbol.definition.type);
    if (op !== Op.Local || target !== symbol.number) return null;
    return symbol.definition.bases ? this.#spreadMember(symbol, name, want) : PERHAPS_MISSING;
  }

  #spreadMember({ file, definition }: CodeSymbol, name: string, want: Want): Meaning {
    const inSpread = (term: number): Meaning =>
      this.#deeper(() => this.member(this.meaning(file, term, "value"), name, want, file), SPREAD_DEPTH);
    let lacking = PERHAPS_MISSING;
    for (const term of (definition.bases ?? []).toReversed()) {
      const member = inSpread(term);
      if (isFound(member)) return member.is === "named" ? member : UNKNOWN;
      if (member.is !== "missing") lacking = UNKNOWN;
    }
    return lacking;
  }

  /** Bounds look-ups that may go round in circles. Those that are not remembered take larger steps. */
  #deeper(lookUp: () => Meaning, steps: number): Meaning {
    if (this.#depth > MAX_DEPTH) return UNKNOWN;
    this.#budget.charge(WORK_PER_LOOK_UP);
    this.#depth += steps;
    try {
      return lookUp();
    } finally {
      this.#depth -= steps;
    }
  }

  /** What is held by a variable, a field or a property. Anything else stands for itself. */
  valueOf(meaning: Meaning, hops = 0): Meaning {
    const [symbol] = meaning.is === "named" ? meaning.symbols : [];
    if (meaning.is !== "named" || !symbol || hops > 6) return meaning;
    const isRead =
      symbol.isCallable &&
      (meaning.isRead || symbol.has(Flag.Accessor) || this.systemOf(symbol.file).callsWithoutBrackets);
    if (symbol.kind !== "variable" && !isRead) return meaning;
    const value = this.typeOf(symbol, meaning.from);
    if (value.is === "named" && value.symbols[0] === symbol) return value;
    const hasEntries =
      !isFound(value) && symbol.file.facts.definitions[symbol.number + 1]?.parent === symbol.number && !isRead;
    return hasEntries ? meaning : this.valueOf(value, hops + 1);
  }

  /** What a variable holds or a function returns, when it is read from this object. */
  typeOf({ file, definition }: CodeSymbol, from: Instance | undefined): Meaning {
    const [op] = file.term(definition.type);
    const dependsOnObject = from && (from.args.length > 0 || op === Op.This);
    return this.meaning(file, definition.type, "value", dependsOnObject ? from : undefined);
  }
}
