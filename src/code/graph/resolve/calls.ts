import { Flag, NONE, Op } from "../facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../file.ts";
import type { NameResolver } from "../modules/system.ts";
import { accepts } from "./arity.ts";
import {
  callbackOfMethod,
  parameterOfFunction,
  resultOfFunction,
  resultOfMethod,
  throughWrapper,
} from "./containers.ts";
import { either, foreign, type Instance, type Meaning, type Named, UNKNOWN } from "./meaning.ts";
import type { Members } from "./members.ts";
import type { Types } from "./types.ts";

const MAX_HOPS = 4;
const MAX_OVERLOADS = 4;
const MAKES_INSTANCE = /^(default|from|new)$/;
const GIVES_RECEIVER = /^(clone|dup|freeze|tap|to_owned|unwrap|expect|as_ref|as_mut|borrow)$/;

/** What calls give, and what they expect of their arguments. */
export class Calls {
  readonly #resolver: NameResolver;
  readonly #types: Types;
  readonly #members: Members;

  constructor(resolver: NameResolver, types: Types, members: Members) {
    this.#types = types;
    this.#members = members;
    this.#resolver = resolver;
  }

  result(file: GraphFile, callee: number, count: number, within?: Instance): Meaning {
    const meaning = this.#resolver.meaning(file, callee, "call", within);
    const receiver = this.#receiverOfOutsideMethod(file, callee, meaning, within);
    if (!receiver) return this.#resultOf(meaning, count, 0);
    const method = file.nameOfTerm(callee);
    if (this.#resolver.systemOf(file).givesReceiver.test(method)) return receiver;
    const container = this.#types.containerOf(receiver);
    if (container?.args.length) return resultOfMethod(container, method);
    if (container && count === 0 && this.#resolver.systemOf(file).outsideStaysOutside) return foreign("");
    if (receiver.is === "named" && MAKES_INSTANCE.test(method)) return this.#types.instanceOf(receiver);
    const givesReceiver = receiver.is === "named" ? method === "bind" : GIVES_RECEIVER.test(method);
    return givesReceiver ? receiver : UNKNOWN;
  }

  /** The declared type of a parameter, in the overloads that take `count` arguments. */
  parameter(file: GraphFile, callee: number, position: number, count: number, within?: Instance): Meaning {
    const meaning = this.#resolver.meaning(file, callee, "call", within);
    const receiver = this.#receiverOfOutsideMethod(file, callee, meaning, within);
    if (!receiver) return this.#parameterOf(meaning, position, count, 0);
    const container = this.#types.containerOf(receiver);
    return container && position === 0 ? callbackOfMethod(container, file.nameOfTerm(callee)) : UNKNOWN;
  }

  /** The object, if what is called on it is no code of the repository. */
  #receiverOfOutsideMethod(file: GraphFile, callee: number, meaning: Meaning, within?: Instance): Meaning | null {
    const [op, object] = file.term(callee);
    const isDeclared = meaning.is === "named" || meaning.is === "module" || meaning.is === "instance";
    const hasDeclared = meaning.is === "either" && meaning.options.some(({ is }) => is === "named");
    if (op !== Op.Member || isDeclared || hasDeclared) return null;
    const receiver = throughWrapper(this.#resolver.valueOf(this.#resolver.meaning(file, object, "value", within)));
    return receiver.is === "foreign" && receiver.name === "{}" ? null : receiver;
  }

  /** One step from something that is called towards the function that then runs; null if it is that already. */
  #behind(callee: Meaning): Meaning | null {
    const members = this.#members;
    if (callee.is === "module") return callee.module.member("default", "call");
    if (callee.is === "instance")
      return callee.type.has(Flag.Distinct) ? members.underlying(callee) : members.signaturesOf(callee);
    const [symbol] = callee.is === "named" ? callee.symbols : [];
    const isRead = symbol?.kind === "variable" && !symbol.has(Flag.Accessor);
    return isRead && callee.is === "named" ? this.#resolver.typeOf(symbol, callee.from) : null;
  }

  #resultOf(callee: Meaning, count: number, hops: number): Meaning {
    if (hops > MAX_HOPS) return UNKNOWN;
    if (callee.is === "either") return either(callee.options.map((option) => this.#resultOf(option, count, hops + 1)));
    if (callee.is === "foreign") return resultOfFunction(callee);
    const behind = this.#behind(callee);
    if (behind) return this.#resultOf(behind, count, hops + 1);
    // A class that is held in a variable, as by Python's `type[A]`, is kept as its instance.
    if (callee.is !== "named") return callee.is === "instance" && callee.type.kind === "class" ? callee : UNKNOWN;
    const [symbol] = fitting(callee, count);
    if (!symbol) return UNKNOWN;
    return symbol.isType
      ? this.#types.instanceOf(callee)
      : this.#resolver.valueOf(this.#resolver.typeOf(symbol, callee.from));
  }

  #parameterOf(callee: Meaning, position: number, count: number, hops: number): Meaning {
    if (hops > MAX_HOPS) return UNKNOWN;
    const further = (inner: Meaning): Meaning => this.#parameterOf(throughWrapper(inner), position, count, hops + 1);
    if (callee.is === "either") return either(callee.options.map(further));
    if (callee.is === "foreign")
      return throughWrapper(callee) === callee ? parameterOfFunction(callee, position) : further(callee);
    const behind = this.#behind(callee);
    if (behind || callee.is !== "named") return behind ? further(behind) : UNKNOWN;
    const [first] = callee.symbols;
    if (first?.isType) return further({ is: "named", symbols: this.#members.constructorsOf(first) });
    const overloads = fitting(callee, count).slice(0, MAX_OVERLOADS);
    return either(overloads.map((symbol) => this.#declaredParameter(symbol, position, callee.from)));
  }

  #declaredParameter({ file, definition }: CodeSymbol, position: number, from: Instance | undefined): Meaning {
    const rest = definition.parameters?.indexOf("*") ?? NONE;
    const isGathered = rest !== NONE && position >= rest;
    const term = definition.takes?.[isGathered ? rest : position] ?? NONE;
    const type = this.#resolver.meaning(file, term, "value", from?.args.length ? from : undefined);
    return isGathered ? this.#types.elementOf(type, null) : type;
  }
}

function fitting({ symbols }: Named, count: number): readonly CodeSymbol[] {
  const taking = symbols.length > 1 ? symbols.filter((one) => accepts(one, count, []) === null) : symbols;
  return taking.length > 0 ? taking : symbols;
}
