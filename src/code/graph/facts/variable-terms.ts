import { addTo } from "../../../shared/collections.ts";
import { hasModifier } from "../../syntax/declarations.ts";
import type { Node, Parameter, Span } from "../../syntax/nodes.ts";
import { contains, descendants, enclosing, receiverOf, simpleName, statementsOf } from "../../syntax/shapes.ts";

import type { Binding, Variable } from "../../syntax/variables.ts";
import { type ExpressionTerms, expectedOf } from "./expectations.ts";
import { NONE, Op, packPosition } from "./facts.ts";
import { selfParameter } from "./functions.ts";
import { MAX_ALTERNATIVES } from "./term-table.ts";
import type { TermContext } from "./type-terms.ts";

/** Where a test has shown a variable to be of a type. */
interface Narrowing extends Span {
  type: Node;
}

function restOfBlock(statement: Node): Span {
  return { start: statement.end, end: statement.parent?.end ?? statement.end };
}

/** The code that runs only if the test came out as `outcome`. */
function regionsOf(test: Node, outcome: boolean): Span[] {
  const { parent } = test;
  if (parent?.kind === "unary" && parent.operator === "!") return regionsOf(parent, !outcome);
  if (parent?.kind === "binary" && parent.operator === (outcome ? "&&" : "||"))
    return [...(parent.left === test ? [parent.right] : []), ...regionsOf(parent, outcome)];
  if (parent?.kind === "other" && parent.type === "assert_statement") return outcome ? [restOfBlock(parent)] : [];
  if (parent?.kind !== "if" || parent.condition !== test) return [];
  const { consequence, alternative } = parent;
  if (outcome) return consequence ? [consequence] : [];
  const leaves = consequence && statementsOf(consequence).at(-1)?.kind === "jump";
  return [...(alternative ? [alternative] : []), ...(leaves ? [restOfBlock(parent)] : [])];
}

/** Reads `x instanceof T` and `isinstance(x, T)`. Java and C# cast afterwards, so they need none of it. */
function findNarrowings({ source, traits }: TermContext): Map<Variable, Narrowing[]> {
  const all = new Map<Variable, Narrowing[]>();
  const note = (test: Node, subject: Node | undefined, type: Node | undefined): void => {
    const variable = subject?.kind === "name" ? source.variables.of(subject) : null;
    if (!variable || !type || type.kind === "collection") return;
    for (const { start, end } of regionsOf(test, true)) addTo(all, variable, { start, end, type });
  };
  if (source.language.scoping.implicitThis && !traits.narrowsTypes) return all;
  for (const { parent, tests, start, end } of traits.narrowsTypes ? source.all("case") : []) {
    const variable = parent?.kind === "switch" && parent.subject ? source.variables.of(parent.subject) : null;
    if (variable && tests.length === 1 && tests[0]?.kind === "type")
      addTo(all, variable, { start, end, type: tests[0] });
  }
  for (const node of source.all("binary")) if (node.operator === "instanceof") note(node, node.left, node.right);
  for (const node of source.all("call"))
    if (node.callee.kind === "name" && node.callee.name === "isinstance") note(node, node.args[0], node.args[1]);
  return all;
}

/** The bindings whose values may still be in the variable where it is used. */
function reaching({ bindings }: Variable, use: Node | null): Binding[] {
  if (!use || bindings.length === 1) return bindings.slice(-MAX_ALTERNATIVES);
  const owner = enclosing(use, "function");
  const earlier = bindings.filter(
    ({ node }) => node.end <= use.start || node.kind !== "assign" || enclosing(node, "function") !== owner,
  );
  const last = earlier.at(-1);
  const alwaysRuns = last?.value && last.node.parent && contains(last.node.parent, use);
  return alwaysRuns ? [last] : earlier.slice(-MAX_ALTERNATIVES);
}

/** A field that only its own class can set, and that is declared with no value. */
function onlyDeclares({ node }: Binding): boolean {
  return (
    node.kind === "assign" && !node.value && node.parent?.kind === "class" && hasModifier(node, "private", "protected")
  );
}

/** Works out what local variables, parameters and fields hold. */
export class VariableTerms {
  readonly #context: TermContext;
  readonly #terms: ExpressionTerms;
  readonly #known = new Map<Binding, number>();
  readonly #narrowings: Map<Variable, Narrowing[]>;

  constructor(context: TermContext, terms: ExpressionTerms) {
    this.#context = context;
    this.#terms = terms;
    this.#narrowings = findNarrowings(context);
  }

  /** With no `use`, whatever it may hold at any time. */
  of(variable: Variable, use: Node | null): number {
    const { table } = this.#context;
    const narrowed = use && this.#narrowings.get(variable)?.findLast((region) => contains(region, use));
    if (narrowed) return table.make(Op.Instance, this.#terms.of(narrowed.type));
    const typed = variable.bindings.findLast(({ type, node }) => type && (!use || node.start <= use.start));
    const bindings = typed ? [typed] : reaching(variable, use).filter((binding) => !onlyDeclares(binding));
    const terms = bindings.map((binding) => this.#ofBinding(binding, variable.name));
    const mayBeMore = bindings.length === MAX_ALTERNATIVES && variable.bindings.length > MAX_ALTERNATIVES;
    const term = table.either(mayBeMore ? [...terms, table.unknown()] : terms);
    return table.isUnknown(term) ? table.unknown(variable.name) : term;
  }

  #ofBinding(binding: Binding, name: string): number {
    const { table } = this.#context;
    const known = this.#known.get(binding);
    if (known !== undefined) return known;
    // Set first, for a variable that is defined by itself.
    this.#known.set(binding, table.unknown(name));
    const term = this.#inVariant(binding.node, name) ?? this.#takenApart(binding, name);
    this.#known.set(binding, term);
    return term;
  }

  #takenApart(binding: Binding, name: string): number {
    const { table, traits } = this.#context;
    const whole = this.#whole(binding);
    const term = this.#pathOf(binding).reduce<number>((outer, step) => this.#step(outer, step, binding.node), whole);
    const op = table.opOf(whole);
    const mayBeUnknown = op === Op.Parameter || (op === Op.Result && traits.seldomTyped);
    return mayBeUnknown ? table.make(Op.Held, term, table.name(name)) : term;
  }

  /** In Rust's `Shape::Circle(c)` or `Point { x }` the pattern itself gives the type. Null for any other binding. */
  #inVariant(node: Node, name: string): number | null {
    const { table } = this.#context;
    const patterns = node.kind === "case" ? node.tests : node.kind === "assign" ? [node.target] : [];
    const bound = patterns
      .flatMap((pattern) => (pattern.kind === "name" ? [] : descendants(pattern, "name")))
      .find((one) => one.name === name);
    const item = bound?.parent?.kind === "pair" ? bound.parent : bound;
    const variant = item?.parent;
    if (!item || variant?.kind !== "call" || /^(Some|Ok)$/.test(simpleName(variant) ?? "")) return null;
    const fields = table.make(Op.Instance, this.#terms.of(variant.callee));
    if (simpleName(variant) === "Err") return table.unknown();
    return item.kind === "pair"
      ? table.member(fields, item.key ?? "")
      : table.element(fields, variant.args.indexOf(item));
  }

  /** The value that the binding's pattern, if it has one, takes apart. */
  #whole({ node, value, type }: Binding): number {
    const { table, source, definitions } = this.#context;
    const isSelf =
      node.kind === "parameter" && node.parent?.kind === "function" && selfParameter(node.parent, source) === node;
    if (isSelf) return table.make(Op.This, definitions.around(node));
    const declared = type ?? (node.kind === "loop" && node.variable?.kind === "assign" ? node.variable.type : null);
    if (declared) return this.#terms.types.instance(declared);
    if (node.kind === "parameter") return this.#untypedParameter(node);
    const term = this.#terms.of(value);
    const isEntered = node.parent?.kind === "try" && node.parent.resources.includes(node);
    return isEntered && !table.isUnknown(term) ? table.make(Op.Unwrap, term) : term;
  }

  #pathOf({ node, value, path }: Binding): Binding["path"] {
    if (node.kind === "loop") return node.variable?.kind === "assign" && node.variable.type ? [] : path;
    // Go's `value, ok := x.(T)` and the like put the value itself first.
    const isCommaOk =
      this.#context.traits.spreadsResults &&
      node.kind === "assign" &&
      value?.kind !== "call" &&
      value?.kind !== "collection";
    return isCommaOk && path[0] === 0 ? [] : path;
  }

  #step(term: number, step: string | number, node: Node): number {
    const { table, traits } = this.#context;
    if (step === "*" || table.isUnknown(term)) return table.element(term);
    if (typeof step === "string") return table.member(term, step);
    // In `for _, x := range xs` and `for i, x in enumerate(xs)` the second name is the element.
    const callee = node.kind === "loop" && node.iterable?.kind === "call" ? node.iterable.callee : null;
    const isCounted =
      (node.kind === "loop" && traits.spreadsResults) || (callee?.kind === "name" && callee.name === "enumerate");
    return isCounted && step === 1 ? term : table.element(term, step);
  }

  #untypedParameter(parameter: Parameter): number {
    const { table } = this.#context;
    const func = parameter.parent;
    if (func?.kind !== "function" || parameter.gathers) return table.unknown();
    if (func.modifiers.includes("given-receiver") && func.parent?.kind === "call")
      return this.#terms.of(receiverOf(func.parent));
    const expected = expectedOf(func, this.#terms);
    if (expected === NONE) return table.either([this.#terms.of(parameter.fallback), table.unknown()]);
    return table.make(Op.Parameter, expected, packPosition(func.parameters.indexOf(parameter), NONE));
  }
}
