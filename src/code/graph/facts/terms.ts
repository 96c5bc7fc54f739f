import { resultsOf } from "../../flow/local-calls.ts";
import type { Call, Collection, Func, Name, Node, Unary } from "../../syntax/nodes.ts";
import { enclosing, simpleName } from "../../syntax/shapes.ts";
import { typeDeclaredFor } from "./expectations.ts";
import { CONSTRUCTOR, NONE, Op } from "./facts.ts";
import { selfParameter } from "./functions.ts";
import { MAX_ALTERNATIVES, type TermTable } from "./term-table.ts";
import { saysNothing, type TermContext, TypeTerms, typeArgumentsOf } from "./type-terms.ts";
import { VariableTerms } from "./variable-terms.ts";

const MAX_DEPTH = 40;
const MAX_TUPLE = 4;
/** Functions whose result has the type, or the elements, of their first argument. */
const PASSES_ON = /^(enumerate|sorted|reversed|list|append)$/;
const WRAPS = /^(Some|Ok)$/;
const SMART_POINTER = /^(Box|Arc|Rc)$/;

function isRange(index: Node | null): boolean {
  return index?.kind === "other" && /^(range|slice)/.test(index.type);
}

/** Turns expressions into terms. */
export class Terms {
  readonly table: TermTable;
  readonly types: TypeTerms;
  readonly variables: VariableTerms;
  readonly #context: TermContext;
  readonly #ofCalls = new Map<Call, number>();
  #depth = 0;

  constructor(context: TermContext) {
    this.#context = context;
    this.table = context.table;
    this.types = new TypeTerms(context);
    this.variables = new VariableTerms(context, this);
  }

  /** Gives a call its term outright, as for `require("x")`. */
  fix(call: Call, term: number): void {
    this.#ofCalls.set(call, term);
  }

  of(node: Node | null | undefined): number {
    if (!node || this.#depth > MAX_DEPTH) return this.table.unknown();
    this.#depth++;
    const term = this.#build(node);
    this.#depth--;
    return term;
  }

  /** What is called. */
  callee(call: Call): number {
    const { callee } = call;
    const constructed = this.#constructedBy(call);
    if (constructed) return this.table.member(this.of(constructed), CONSTRUCTOR);
    if (callee.kind !== "name" || callee.name === "this" || callee.name === "super") return this.of(callee);
    // C#'s `new(…)` makes whatever its place asks for.
    if (callee.name === "new" && call.form === "new") return this.of(typeDeclaredFor(call));
    // In some languages a method's name cannot be hidden by a variable.
    return (this.#context.traits.callsSkipVariables && call.form !== "new") || this.#isPassedOver(callee)
      ? this.types.lookUp(callee, callee.name)
      : this.of(callee);
  }

  /** A variable that shares its name with the function that is called, as in `val url = url()`. */
  #isPassedOver(callee: Name): boolean {
    const { traits, source } = this.#context;
    const [first] = traits.callsPreferFunctions ? (source.variables.of(callee)?.bindings ?? []) : [];
    if (first?.node.kind !== "assign" && first?.node.kind !== "parameter") return false;
    return first.value?.kind !== "function" && first.type?.name !== "=>";
  }

  /** The declared result, or else what its return statements give. */
  resultOf(func: Func): number {
    const { source, definitions } = this.#context;
    // Python's `def copy(self: T) -> T`.
    if (func.returns && selfParameter(func, source)?.type?.name === func.returns.name)
      return this.table.make(Op.This, definitions.around(func));
    if (func.returns) return this.types.instance(func.returns);
    const results = resultsOf(source, func).slice(0, MAX_ALTERNATIVES * 2 + 1);
    return this.table.either(results.map((result, at) => this.of(at < MAX_ALTERNATIVES * 2 ? result : null)));
  }

  /** The object or base whose constructor is run by a call that does not name it the usual way. */
  #constructedBy(call: Call): Node | null {
    const { callee, form } = call;
    if (callee.kind === "member") return /^__(init__|construct)$/.test(callee.name) ? callee.object : null;
    if (callee.kind !== "name") return null;
    const { source, traits } = this.#context;
    if (callee.name === "cls") return source.variables.isSelf(callee) ? callee : null;
    // Ruby's `super` hands on arguments that it does not show, and Python's only gives the base.
    if ((callee.name !== "this" && callee.name !== "super") || traits.bareNamesAreCalls) return null;
    const chains = call.parent?.kind === "block" && enclosing(call, "function")?.modifiers.includes("constructor");
    return chains || form === "new" ? callee : null;
  }

  #name(node: Name): number {
    const { source, traits, definitions, table } = this.#context;
    const { name } = node;
    if (name === "this") return table.make(Op.This, definitions.around(node));
    if (name === "Self") return table.make(Op.This, definitions.around(node), table.name(name));
    // In Rust, `super` is the parent module.
    if (name === "super" && !traits.declaresModules) return table.make(Op.Super, definitions.around(node));
    const variable = source.variables.of(node);
    const [first] = variable?.bindings ?? [];
    if (variable && first) return this.types.declared(node, variable, first.node) ?? this.variables.of(variable, node);
    const isUnboundVariable = name.startsWith("$") && source.language.scoping.variables === "function";
    return isUnboundVariable ? table.unknown(name) : this.types.lookUp(node, name);
  }

  #call(node: Call): number {
    const term = this.#ofCalls.get(node) ?? this.#conversion(node) ?? this.#result(node);
    this.#ofCalls.set(node, term);
    return term;
  }

  #result(node: Call): number {
    const { table, source } = this.#context;
    const constructed = this.#constructedBy(node);
    if (constructed) return this.of(constructed);
    const callee = this.callee(node);
    if (node.form !== "new")
      return table.opOf(callee) === Op.Super ? callee : table.make(Op.Result, callee, node.args.length);
    const args = typeArgumentsOf(node, source.text).map((type) => this.types.instance(type));
    return table.applied(table.make(Op.Instance, callee), args);
  }

  /** A call of the language's own whose first argument tells its result; null for any other. */
  #conversion({ callee, args, form }: Call): number | null {
    const { table } = this;
    const [first] = args;
    if (!first || form === "new") return null;
    if (first.kind === "type") return this.types.instance(first);
    const last = simpleName(callee) ?? "";
    const bare = callee.kind === "name" ? last : "";
    const isAskedFor =
      first.kind === "member" &&
      first.name === "class" &&
      this.#context.traits.makesByClass?.test(this.#context.source.textOf(callee));
    if (isAskedFor) return table.make(Op.Instance, this.of(first.object));
    const isCast = last === "cast" && args.length === 2 && first.kind !== "pair";
    if (isCast && first.kind === "literal") return table.make(Op.Instance, this.types.lookUp(first, first.value));
    if (isCast || (bare === "new" && this.#context.traits.spreadsResults))
      return table.make(Op.Instance, this.of(first));
    if (WRAPS.test(bare)) return table.applied(table.builtin("Option"), [this.of(first)]);
    const isPointer = callee.kind === "member" && SMART_POINTER.test(simpleName(callee.object) ?? "");
    return PASSES_ON.test(bare) || /^(requireNonNull|(require|check)NotNull)$/.test(last) || isPointer
      ? this.of(first)
      : null;
  }

  #unary({ operator, operand }: Unary): number {
    if (operator === "await" || operator === "?") return this.table.make(Op.Unwrap, this.of(operand));
    return /^[&*@]|^clone/.test(operator) ? this.of(operand) : this.table.unknown();
  }

  #build(node: Node): number {
    const { table } = this;
    switch (node.kind) {
      case "name":
        return this.#isFullyQualified(node) ? table.member(this.types.lookUp(node, ""), node.name) : this.#name(node);
      case "member":
        return table.member(this.of(node.object), node.name);
      case "call":
        return this.#call(node);
      case "index":
        return isRange(node.index) ? this.of(node.object) : table.element(this.of(node.object));
      case "other":
        return node.type === "slice_expression" ? this.of(node.children[0]) : table.unknown();
      case "type":
        return this.types.typeName(node);
      case "cast":
        return node.type && !saysNothing(node.type) ? this.types.instance(node.type) : this.of(node.value);
      case "unary":
        return this.#unary(node);
      case "binary":
        return /^(\|\||\?\?|\?:)$/.test(node.operator)
          ? table.either([this.of(node.left), this.of(node.right)])
          : table.unknown();
      case "if":
        return table.either([this.of(node.consequence), this.of(node.alternative)]);
      case "block":
        return this.of(node.statements.at(-1));
      case "assign":
      case "pair":
        return this.of(node.value);
      case "literal":
      case "template":
        return table.builtin(node.kind === "literal" && node.type === "null" ? "null" : "string");
      case "function":
        return this.#defined(node) ?? table.applied(table.builtin("=>"), [this.resultOf(node)]);
      case "collection":
        return this.#defined(node) ?? this.#collection(node);
      case "class":
        return this.#defined(node) ?? table.unknown();
      default:
        return table.unknown();
    }
  }

  /** PHP's `\A` and Ruby's `::A` start from the global namespace. */
  #isFullyQualified({ start }: Name): boolean {
    const { text } = this.#context.source;
    return text[start] === "\\" || (this.#context.traits.bareNamesAreCalls === true && text.startsWith("::", start));
  }

  #defined(node: Node): number | null {
    const { table, definitions } = this.#context;
    const number = definitions.of(node);
    return number === NONE ? null : table.make(Op.Local, number, table.name(definitions.list[number]?.name ?? ""));
  }

  #collection({ items, start }: Collection): number {
    const { table } = this;
    const isList = this.#context.source.text[start] === "[";
    // An empty or keyed literal is often a stand-in that is filled in later, or that stands for a declared type.
    if (!items[0] || items[0].kind === "pair") return isList ? table.builtin("[]") : table.unknown();
    const typed = items.slice(0, isList ? 1 : MAX_TUPLE).map((item) => this.of(item));
    return table.applied(table.builtin(isList ? "[]" : "()"), typed);
  }
}
