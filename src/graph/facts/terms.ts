import { resultsOf } from "../../syntax/flow/local-calls.ts";
import type { Call, Func, Import, Member, Name, Node, Parameter, Type } from "../../syntax/nodes.ts";
import { receiverOf, simpleName } from "../../syntax/shapes.ts";
import type { Source } from "../../syntax/source.ts";
import type { Binding, Variable } from "../../syntax/variables.ts";
import { enclosing } from "../../syntax/walk.ts";
import type { Definitions } from "./definitions.ts";
import { NONE, Op, TERM_SIZE } from "./facts.ts";
import { selfParameter } from "./functions.ts";
import type { Traits } from "./traits.ts";

const MAX_DEPTH = 40;
const MAX_ALTERNATIVES = 3;
const BUILTIN_TYPE = /^(\[\]|\(\)|\{\}|\||=>|map|.*:|string|number|boolean|void|null|undefined|None|["'\d].*)$/;
const SAYS_NOTHING = /^(|any|unknown|object|Object|Any|var|dynamic|mixed|interface\{\}|_)$/;
/** Methods that hand each element of their receiver to a callback. */
const VISITS_ELEMENTS =
  /^(map|flatMap|flat_map|filter(_map)?|find|some|every|any|all|forEach|for_each|each|select|reject|collect|then|and_then|ifPresent|anyMatch|allMatch|tap|Select(Many)?|Where|Any|All|First(OrDefault)?|Single(OrDefault)?|ForEach|OrderBy|GroupBy|ToDictionary|Count|Sum)$/;

/** Turns expressions into terms. Each distinct term is stored once. */
export class Terms {
  readonly names: string[] = [];
  readonly table: number[] = [];
  readonly #source: Source;
  readonly #definitions: Definitions;
  readonly #traits: Traits;
  readonly #importNumber: (node: Import, alias: string) => number;
  readonly #nameNumbers = new Map<string, number>();
  readonly #termNumbers = new Map<number, number>();
  readonly #ofBindings = new Map<Binding, number>();
  readonly #ofCalls = new Map<Call, number>();
  #depth = 0;

  constructor(
    source: Source,
    definitions: Definitions,
    traits: Traits,
    importNumber: (node: Import, alias: string) => number,
  ) {
    this.#source = source;
    this.#definitions = definitions;
    this.#traits = traits;
    this.#importNumber = importNumber;
  }

  name(text: string): number {
    let number = this.#nameNumbers.get(text);
    if (number === undefined) {
      number = this.names.push(text) - 1;
      this.#nameNumbers.set(text, number);
    }
    return number;
  }

  make(op: Op, a: number = NONE, b: number = NONE): number {
    const key = ((a + 1) * 2 ** 22 + b + 1) * 16 + op;
    let number = this.#termNumbers.get(key);
    if (number === undefined) {
      number = this.table.push(op, a, b) / TERM_SIZE - 1;
      this.#termNumbers.set(key, number);
    }
    return number;
  }

  opOf(term: number): number | undefined {
    return this.table[term * TERM_SIZE];
  }

  of(node: Node | null | undefined): number {
    if (!node || this.#depth > MAX_DEPTH) return this.make(Op.Unknown);
    this.#depth++;
    const term = this.#build(node);
    this.#depth--;
    return term;
  }

  /** What is called: in some languages a method's name cannot be hidden by a variable. */
  callee({ callee }: Call): number {
    const skips =
      callee.kind === "name" && this.#traits.callsSkipVariables && callee.name !== "this" && callee.name !== "super";
    return skips ? this.#lookUp(callee, callee.name) : callee.kind === "type" ? this.typeName(callee) : this.of(callee);
  }

  /** A value of a declared type. */
  instance(type: Type): number {
    if (SAYS_NOTHING.test(type.name)) return this.make(Op.Unknown);
    if (type.name === "this" || type.name === "Self") return this.make(Op.This, this.#definitions.around(type));
    const generic = this.#generic(type);
    if (generic !== null) return generic;
    if (type.name === "typeof") return type.args[0] ? this.typeName(type.args[0]) : this.make(Op.Unknown);
    const base = BUILTIN_TYPE.test(type.name) ? this.#builtin(type.name) : this.make(Op.Instance, this.typeName(type));
    return type.args.reduce((applied, argument) => this.make(Op.Apply, applied, this.instance(argument)), base);
  }

  /** The type itself, as named. A leading dot starts from the global namespace. */
  typeName(type: Type): number {
    const [first = "", ...rest] = type.name.split(".");
    const name: Name = { kind: "name", name: first, start: type.start, end: type.start, parent: type.parent };
    const binding = this.#source.variables
      .of(name)
      ?.bindings.find(({ node }) => node.kind === "import" || node.kind === "class");
    const root = binding ? this.#named(name, binding) : this.#lookUp(type, first);
    return rest.reduce((term, part) => this.make(Op.Member, term, this.name(part)), root ?? this.#lookUp(type, first));
  }

  /** The declared result, or else what its return statements give. */
  resultOf(func: Func): number {
    if (func.returns) return this.instance(func.returns);
    return this.either(
      resultsOf(this.#source, func)
        .slice(0, MAX_ALTERNATIVES * 2)
        .map((result) => this.of(result)),
    );
  }

  /** What a variable or a field may hold. */
  ofVariable(variable: Variable, use: Node | null): number {
    const typed = variable.bindings.findLast(({ type, node }) => type && (!use || node.start <= use.start));
    if (typed) return this.ofBinding(typed, variable.name);
    const owner = use && enclosing(use, "function");
    const earlier = variable.bindings.filter(
      ({ node }) => !use || node.end <= use.start || node.kind !== "assign" || enclosing(node, "function") !== owner,
    );
    const last = earlier.at(-1);
    const isCertain =
      use && last?.value && last.node.parent && last.node.parent.start <= use.start && use.end <= last.node.parent.end;
    const term = this.either(
      (isCertain ? [last] : earlier.slice(-MAX_ALTERNATIVES)).map((binding) => this.ofBinding(binding, variable.name)),
    );
    return this.opOf(term) === Op.Unknown ? this.make(Op.Unknown, NONE, this.name(variable.name)) : term;
  }

  ofBinding(binding: Binding, name: string): number {
    const known = this.#ofBindings.get(binding);
    if (known !== undefined) return known;
    const unknown = this.make(Op.Unknown, NONE, this.name(name));
    this.#ofBindings.set(binding, unknown);
    const { node, value, type, path } = binding;
    const declared = type ?? (node.kind === "loop" && node.variable?.kind === "assign" ? node.variable.type : null);
    let term = declared
      ? this.instance(declared)
      : node.kind === "parameter"
        ? this.#untypedParameter(node)
        : this.of(value);
    // Go's `value, ok := x.(T)` and the like put the value itself first.
    const isCommaOk =
      this.#traits.spreadsResults && node.kind === "assign" && value?.kind !== "call" && value?.kind !== "collection";
    for (const step of (declared && node.kind === "loop") || (isCommaOk && path[0] === 0) ? [] : path)
      term = this.#step(term, step, node);
    if (this.opOf(term) === Op.Unknown) term = unknown;
    this.#ofBindings.set(binding, term);
    return term;
  }

  either(terms: number[]): number {
    const known = [...new Set(terms)].filter(
      (term) => this.opOf(term) !== Op.Unknown && term !== this.#builtin("null"),
    );
    const [first = this.make(Op.Unknown), ...others] = known.slice(0, MAX_ALTERNATIVES);
    return others.reduce((either, term) => this.make(Op.Either, either, term), first);
  }

  #step(term: number, step: string | number, node: Node): number {
    if (this.opOf(term) === Op.Unknown) return term;
    if (typeof step === "string" && step !== "*") return this.make(Op.Member, term, this.name(step));
    // In `for _, x := range xs` and `for i, x in enumerate(xs)` the second name is the element.
    if (
      step === 1 &&
      node.kind === "loop" &&
      (this.#traits.spreadsResults || simpleName(node.iterable ?? node) === "enumerate")
    )
      return term;
    return this.make(Op.Element, term, step === "*" ? NONE : step);
  }

  #untypedParameter(parameter: Parameter): number {
    const func = parameter.parent;
    if (func?.kind !== "function") return this.make(Op.Unknown);
    if (selfParameter(func, this.#source) === parameter) return this.make(Op.This, this.#definitions.around(parameter));
    const visits =
      func.parent?.kind === "call" &&
      func.parameters[0] === parameter &&
      VISITS_ELEMENTS.test(simpleName(func.parent) ?? "");
    const receiver = visits && func.parent?.kind === "call" ? receiverOf(func.parent) : null;
    return receiver ? this.#step(this.of(receiver), "*", parameter) : this.either([this.of(parameter.fallback)]);
  }

  #builtin(name: string): number {
    return this.make(
      Op.Builtin,
      NONE,
      this.name(
        /^(undefined|None|void)$/.test(name) ? "null" : /^["'\d]/.test(name) && !name.endsWith(":") ? "string" : name,
      ),
    );
  }

  #generic(type: Type): number | null {
    for (let above = type.parent; above; above = above.parent) {
      const declared =
        above.kind === "function" || above.kind === "class"
          ? above.generics.find(({ name }) => name === type.name)
          : undefined;
      if (!declared) continue;
      const [bound] = declared.args;
      const hasBound =
        bound && !SAYS_NOTHING.test(bound.name) && !BUILTIN_TYPE.test(bound.name) && bound.name !== type.name;
      return this.make(
        Op.Generic,
        hasBound ? this.make(Op.Instance, this.typeName(bound)) : NONE,
        this.name(type.name),
      );
    }
    return null;
  }

  #lookUp(node: Node, name: string): number {
    return this.make(Op.Name, this.#definitions.around(node), this.name(name));
  }

  /** The term for a binding that is an import or a definition; null for a local variable. */
  #named(use: Name, { node }: Binding): number | null {
    if (node.kind === "import") return this.make(Op.Import, this.#importNumber(node, use.name), this.name(use.name));
    const number = this.#definitions.numberOfBinding(node);
    if (number === NONE)
      return node.kind === "parameter" &&
        node.modifiers.includes("field") &&
        !enclosing(use, "function")?.parameters.includes(node)
        ? this.#lookUp(use, use.name)
        : null;
    const isInFunction = enclosing(node, "function") !== null && node.parent?.kind !== "class";
    return isInFunction ? this.make(Op.Local, number, this.name(use.name)) : this.#lookUp(use, use.name);
  }

  #name(node: Name): number {
    if (node.name === "this" || node.name === "Self")
      return this.make(Op.This, this.#definitions.around(node), node.name === "Self" ? this.name("Self") : NONE);
    // In Rust, `super` is the parent module.
    if (node.name === "super" && !this.#traits.declaresModules)
      return this.make(Op.Super, this.#definitions.around(node));
    const variable = this.#source.variables.of(node);
    const [first] = variable?.bindings ?? [];
    if (variable && first) return this.#named(node, first) ?? this.ofVariable(variable, node);
    if (node.name.startsWith("$") && this.#source.language.scoping.variables === "function")
      return this.make(Op.Unknown, NONE, this.name(node.name));
    return this.#lookUp(node, node.name);
  }

  #member(node: Member): number {
    const { object } = node;
    const isGlobal = object.kind === "name" && this.#source.text[object.start] === "\\";
    const root = isGlobal ? this.make(Op.Member, this.#lookUp(node, ""), this.name(object.name)) : this.of(object);
    return this.make(Op.Member, root, this.name(node.name));
  }

  #call(node: Call): number {
    const known = this.#ofCalls.get(node);
    if (known !== undefined) return known;
    const [first] = node.args;
    const name = node.callee.kind === "name" ? node.callee.name : "";
    const callee = this.callee(node);
    let term: number;
    if (node.form === "new") term = this.make(Op.Instance, callee);
    else if (name === "super") term = callee;
    else if (first?.kind === "type") term = this.instance(first);
    else if (name === "new" && first) term = this.make(Op.Instance, this.of(first));
    else if (simpleName(node) === "cast" && node.args.length === 2 && first?.kind !== "literal")
      term = this.make(Op.Instance, this.of(first));
    else if (
      first &&
      /^(Some|Ok|enumerate|sorted|reversed|list|requireNonNull|append)$/.test(simpleName(node) ?? "") &&
      (name !== "" || simpleName(node) === "requireNonNull")
    )
      term = this.#passedOn(name, first);
    else term = this.make(Op.Result, callee, node.args.length);
    this.#ofCalls.set(node, term);
    return term;
  }

  #passedOn(name: string, argument: Node): number {
    const term = this.of(argument);
    return name === "Some" || name === "Ok" ? this.make(Op.Apply, this.#builtin("Option"), term) : term;
  }

  #build(node: Node): number {
    switch (node.kind) {
      case "name":
        return this.#name(node);
      case "member":
        return this.#member(node);
      case "call":
        return this.#call(node);
      case "index":
        return this.#step(this.of(node.object), "*", node);
      case "type":
        return this.typeName(node);
      case "cast":
        return node.type && !SAYS_NOTHING.test(node.type.name) && node.type.name !== "const"
          ? this.instance(node.type)
          : this.of(node.value);
      case "unary":
        return node.operator === "await" || node.operator === "?"
          ? this.make(Op.Unwrap, this.of(node.operand))
          : /^[&*@]|^clone/.test(node.operator)
            ? this.of(node.operand)
            : this.make(Op.Unknown);
      case "binary":
        return /^(\|\||\?\?|\?:)$/.test(node.operator)
          ? this.either([this.of(node.left), this.of(node.right)])
          : this.make(Op.Unknown);
      case "if":
        return this.either([this.of(node.consequence), this.of(node.alternative)]);
      case "block":
        return this.of(node.statements.at(-1));
      case "assign":
      case "pair":
        return this.of(node.value);
      case "literal":
      case "template":
        return this.#builtin(node.kind === "literal" && node.type === "null" ? "null" : "string");
      case "function":
      case "class":
      case "collection":
        return this.#literal(node);
      default:
        return this.make(Op.Unknown);
    }
  }

  #literal(node: Node): number {
    const number = this.#definitions.of(node);
    if (number !== NONE) return this.make(Op.Local, number, this.name(this.#definitions.list[number]?.name ?? ""));
    if (node.kind === "function") return this.make(Op.Apply, this.#builtin("=>"), this.resultOf(node));
    const [first] = node.kind === "collection" ? node.items : [];
    // An empty or keyed literal is often a stand-in that is filled in later, or that stands for a declared type.
    if (!first || first.kind === "pair" || node.kind !== "collection")
      return this.#source.text[node.start] === "[" ? this.#builtin("[]") : this.make(Op.Unknown);
    if (this.#source.text[node.start] === "[") return this.make(Op.Apply, this.#builtin("[]"), this.of(first));
    return node.items
      .slice(0, 4)
      .reduce((tuple, item) => this.make(Op.Apply, tuple, this.of(item)), this.#builtin("()"));
  }
}
