import type { Budget } from "../../core/budget.ts";
import { Flag, type ImportFact, NONE, Op } from "../facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../file.ts";
import { createModuleSystem } from "../modules/index.ts";
import type { Project } from "../modules/project.ts";
import type { ModuleSystem } from "../modules/system.ts";
import type { Side } from "../side.ts";
import { accepts } from "./arity.ts";
import { elementOf, resultOfMethod, throughWrapper, unwrap } from "./containers.ts";
import {
  either,
  foreign,
  type Instance,
  isFound,
  type Meaning,
  type Named,
  named,
  UNKNOWN,
  type Want,
} from "./meaning.ts";
import { Members } from "./members.ts";

const MAX_DEPTH = 60;
const WORK_PER_TERM = 3;
const WANTS: readonly Want[] = ["call", "value", "type"];

/** Works out what terms mean on one side of the change. */
export class Resolver {
  readonly side: Side;
  readonly project: Project;
  readonly members: Members = new Members(this);
  readonly #budget: Budget;
  readonly #systems = new Map<string, ModuleSystem>();
  #known = new Map<GraphFile, Map<number, Meaning>>();
  #generation = 0;
  #depth = 0;

  constructor(side: Side, project: Project, budget: Budget) {
    this.side = side;
    this.project = project;
    this.#budget = budget;
  }

  systemOf({ language }: GraphFile): ModuleSystem {
    const system = this.#systems.get(language) ?? createModuleSystem(language, this);
    this.#systems.set(language, system);
    return system;
  }

  /** Frees the answers so far. */
  forget(): void {
    this.#known = new Map();
    this.members.forget();
  }

  /** `within` is the object whose member is being typed, if any: its arguments fill the generic parameters. */
  meaning(file: GraphFile, term: number, want: Want, within?: Instance): Meaning {
    if (term === NONE || this.#depth > MAX_DEPTH) return UNKNOWN;
    if (this.#generation !== this.side.corpus.generation && this.#depth === 0) {
      this.#generation = this.side.corpus.generation;
      this.forget();
    }
    const known = this.#known.get(file) ?? new Map<number, Meaning>();
    this.#known.set(file, known);
    const key = term * WANTS.length + WANTS.indexOf(want);
    const earlier = within ? undefined : known.get(key);
    if (earlier) return earlier;
    // Set first, so that a term that is defined by itself comes out unknown.
    if (!within) known.set(key, UNKNOWN);
    this.#budget.charge(WORK_PER_TERM);
    this.#depth += within ? 4 : 1;
    try {
      const meaning = this.#evaluate(file, term, want, within);
      if (!within) known.set(key, meaning);
      return meaning;
    } finally {
      this.#depth -= within ? 4 : 1;
    }
  }

  #evaluate(file: GraphFile, term: number, want: Want, within: Instance | undefined): Meaning {
    const [op, a, b] = file.term(term);
    const name = file.facts.names[b] ?? "";
    const value = (inner: number): Meaning => this.valueOf(this.meaning(file, inner, "value", within));
    switch (op) {
      case Op.Name:
        return this.lookUp(file, file.symbol(a), name, want);
      case Op.Local:
        return (
          named(
            [file.symbol(a)].filter((symbol) => symbol !== null),
            want,
          ) ?? UNKNOWN
        );
      case Op.Import:
        return this.imported(file, file.facts.imports[a], want);
      case Op.This:
        return within?.self ?? within ?? this.members.thisIn(file.symbol(a));
      case Op.Super:
        return this.members.superIn(file.symbol(a));
      case Op.Member:
        return this.member(this.meaning(file, a, want === "type" ? "type" : "value", within), name, want, file);
      case Op.Result:
        return this.#resultOfCall(file, a, b, within);
      case Op.Instance:
        return this.instanceOf(this.meaning(file, a, "type"));
      case Op.Apply:
        return this.#applied(file, term, within);
      case Op.Builtin:
        return foreign(name);
      case Op.Generic: {
        const given = within?.args[within.type.definition.generics?.indexOf(name) ?? NONE];
        return given && isFound(given) ? given : this.meaning(file, a, "value");
      }
      case Op.Element:
        return this.#element(value(a), b === NONE ? null : b);
      case Op.Unwrap:
        return unwrap(value(a));
      case Op.Either:
        return either([value(a), value(b)]);
      default: {
        const supplier = name === "" ? null : this.systemOf(file).supplierOf(file, name);
        return supplier ? this.valueOf(this.#typeOf(supplier, undefined)) : UNKNOWN;
      }
    }
  }

  /** A bare name: first in the definitions around it, then in what the language brings into scope. */
  lookUp(file: GraphFile, scope: CodeSymbol | null, name: string, want: Want): Meaning {
    const system = this.systemOf(file);
    let inherited: Meaning | null = null;
    for (let above = scope; above; above = above.parent) {
      const isType = above.isType || above.kind === "impl";
      if (isType && (system.implicitThis || above === scope)) {
        const member = system.implicitThis
          ? this.members.of(this.members.thisIn(above), name, want)
          : named(file.childrenNamed(above, name), want);
        if (member?.is === "named" && (want !== "type" || member.symbols[0]?.isType)) return member;
        if (want === "call" && member) inherited ??= member;
      } else if (above.kind === "namespace" && system.lexicalNamespaces) {
        const own = named(file.childrenNamed(above, name), want);
        if (own) return own;
      }
    }
    const meaning = system.lookUp(file, scope, name, want);
    return !isFound(meaning) && inherited?.is === "missing" && !inherited.certain ? inherited : meaning;
  }

  imported(file: GraphFile, fact: ImportFact | undefined, want: Want): Meaning {
    if (!fact || this.#depth > MAX_DEPTH) return UNKNOWN;
    this.#depth += 4;
    try {
      return this.systemOf(file).imported(file, fact, want);
    } finally {
      this.#depth -= 4;
    }
  }

  /** `from` is the file that asks, for which extension methods may be in scope. */
  member(object: Meaning, name: string, want: Want, from: GraphFile): Meaning {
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

  #memberOfNamed({ symbols }: Named, name: string, want: Want): Meaning | null {
    const [symbol] = symbols;
    if (!symbol) return null;
    if (symbol.isType) {
      if (name === "prototype" || name === "this") return this.instanceOf({ is: "named", symbols });
      const member =
        this.systemOf(symbol.file).nestedIn(symbol, name, want) ??
        this.members.of(this.instanceOf({ is: "named", symbols }), name, want, true);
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
    // An object literal that is in view has only the entries that it spells out.
    const [op, target] = symbol.file.term(symbol.definition.type);
    return op === Op.Local && target === symbol.number ? { is: "missing", certain: false } : null;
  }

  /** What is held by a variable, a field or a property. Anything else stands for itself. */
  valueOf(meaning: Meaning, hops = 0): Meaning {
    const [symbol] = meaning.is === "named" ? meaning.symbols : [];
    if (meaning.is !== "named" || !symbol || hops > 6) return meaning;
    const isRead = symbol.isCallable && (symbol.has(Flag.Accessor) || this.systemOf(symbol.file).callsWithoutBrackets);
    if (symbol.kind !== "variable" && !isRead) return meaning;
    const value = this.#typeOf(symbol, meaning.from);
    if (value.is === "named" && value.symbols[0] === symbol) return value;
    const hasEntries =
      !isFound(value) && symbol.file.facts.definitions[symbol.number + 1]?.parent === symbol.number && !isRead;
    return hasEntries ? meaning : this.valueOf(value, hops + 1);
  }

  instanceOf(meaning: Meaning, hops = 0): Meaning {
    if (meaning.is !== "named") return meaning.is === "foreign" || meaning.is === "instance" ? meaning : UNKNOWN;
    const [type] = meaning.symbols;
    if (!type || hops > 6) return UNKNOWN;
    if (type.kind === "variable") return this.instanceOf(this.#typeOf(type, meaning.from), hops + 1);
    const [target] = type.definition.bases ?? [];
    if (type.kind === "alias" && target !== undefined && !type.has(Flag.Distinct)) {
      const meant = this.meaning(type.file, target, "value");
      // `type Result<T> = …` is applied to its own arguments, not those of what it stands for.
      return type.definition.generics && (meant.is === "foreign" || meant.is === "instance")
        ? { ...meant, args: [] }
        : meant;
    }
    return { is: "instance", type, args: [] };
  }

  #typeOf({ file, definition }: CodeSymbol, from: Instance | undefined): Meaning {
    const [op] = file.term(definition.type);
    const dependsOnObject = from && (from.args.length > 0 || op === Op.This);
    return this.meaning(file, definition.type, "value", dependsOnObject ? from : undefined);
  }

  #resultOfCall(file: GraphFile, callee: number, count: number, within: Instance | undefined): Meaning {
    const meaning = this.meaning(file, callee, "call", within);
    const [op, object, name] = file.term(callee);
    if (op !== Op.Member || meaning.is === "named" || meaning.is === "either") return this.#resultOf(meaning, count);
    const method = file.facts.names[name] ?? "";
    const receiver = throughWrapper(this.valueOf(this.meaning(file, object, "value", within)));
    if (receiver.is === "foreign")
      return receiver.name === "{}" ? this.#resultOf(meaning, count) : resultOfMethod(receiver, method);
    if (receiver.is === "named" && /^(default|from|new)$/.test(method)) return this.instanceOf(receiver);
    if (receiver.is === "named" && method === "bind") return receiver;
    return receiver.is === "instance" && /^(clone|dup|freeze|to_owned|unwrap|expect|as_ref|as_mut|borrow)$/.test(method)
      ? receiver
      : UNKNOWN;
  }

  #resultOf(callee: Meaning, count: number, hops = 0): Meaning {
    if (callee.is === "either") return either(callee.options.map((option) => this.#resultOf(option, count, hops)));
    if (callee.is === "foreign")
      return /^(=>|Callable|Func|Supplier)$/.test(callee.name) ? (callee.args.at(-1) ?? UNKNOWN) : UNKNOWN;
    if (callee.is === "module")
      return hops > 3 ? UNKNOWN : this.#resultOf(callee.module.member("default", "call"), count, hops + 1);
    // Python's `cls(…)`, or a value of one of Go's function types.
    if (callee.is === "instance")
      return callee.type.kind === "alias"
        ? this.#resultOf(this.members.underlying(callee), count, hops + 1)
        : callee.type.kind === "class"
          ? callee
          : UNKNOWN;
    if (callee.is !== "named" || hops > 3) return UNKNOWN;
    const symbol = callee.symbols.find((one) => accepts(one, count, []) === null) ?? callee.symbols[0];
    if (!symbol) return UNKNOWN;
    if (symbol.isType) return this.instanceOf(callee);
    if (symbol.kind === "variable" && !symbol.has(Flag.Accessor))
      return this.#resultOf(this.#typeOf(symbol, callee.from), count, hops + 1);
    return this.valueOf(this.#typeOf(symbol, callee.from));
  }

  #element(container: Meaning, position: number | null): Meaning {
    const inner =
      container.is === "instance" && container.type.kind === "alias"
        ? this.members.underlying(container)
        : throughWrapper(container);
    if (inner.is === "either") return either(inner.options.map((option) => this.#element(option, position)));
    return inner.is === "foreign" ? elementOf(inner, position) : UNKNOWN;
  }

  #applied(file: GraphFile, term: number, within: Instance | undefined): Meaning {
    const args: Meaning[] = [];
    let base = term;
    for (let [op, a, b] = file.term(base); op === Op.Apply; [op, a, b] = file.term(base)) {
      args.unshift(this.valueOf(this.meaning(file, b, "value", within)));
      base = a;
    }
    const type = this.meaning(file, base, "value", within);
    if (type.is !== "foreign") return type.is === "instance" ? { ...type, args } : type;
    // Java's `Optional` is a container, while Python's is a union. A class as a value has its instances' members.
    const isUnion =
      /^(\||Union)$/.test(type.name) || (file.language === "python" && /^(Optional|type|Type)$/.test(type.name));
    return isUnion ? either(args) : foreign(type.name, args);
  }
}
