import type { Assign, Class, Func, Node } from "../../syntax/nodes.ts";
import { simpleName, unwrapped } from "../../syntax/shapes.ts";
import { type Definition, NONE, Op } from "./facts.ts";
import { passedParameters } from "./functions.ts";
import type { Terms } from "./terms.ts";
import { mayBeFunction, type TermContext } from "./type-terms.ts";

type Typed = Partial<Pick<Definition, "type" | "takes" | "attachedTo" | "bases" | "generics">>;

function ofFunction(node: Func, { source, traits }: TermContext, terms: Terms): Typed {
  const typed: Typed = { type: terms.resultOf(node) };
  const extended =
    node.parent?.kind === "class" ? node.parameters.find(({ modifiers }) => modifiers.includes("this")) : node.receiver;
  if (extended?.type) typed.attachedTo = terms.types.typeName(extended.type);
  const takes = (traits.typesCallbacks ? passedParameters(node, source) : []).map(({ type }) =>
    // A signature alone may be that of a callback, all of whose parameters' types count.
    type && (mayBeFunction(type) || !node.body) ? terms.types.instance(type) : NONE,
  );
  const count = takes.findLastIndex((term) => term !== NONE) + 1;
  if (count > 0) typed.takes = takes.slice(0, count);
  return typed;
}

function ofClass({ bases, generics, flavor, id, parent }: Class, { types }: Terms): Typed {
  const typed: Typed = {};
  if (bases.length > 0) typed.bases = bases.map((base) => types.instance(base));
  if (generics.length > 0) typed.generics = generics.map(({ name }) => name);
  if (flavor === "impl" && id) typed.attachedTo = types.typeName({ ...id, kind: "type", args: [], parent });
  return typed;
}

function ofAssignment(node: Assign, { source }: TermContext, terms: Terms): number {
  if (node.type) return terms.types.instance(node.type);
  const variable = source.variables.of(node.target);
  return variable && variable.bindings.length > 1 ? terms.variables.of(variable, null) : terms.of(node.value);
}

/** An object has the entries of whatever is spread into it. */
function spreadInto({ value }: Assign, { traits, definitions }: TermContext, terms: Terms): Typed {
  const literal = value && unwrapped(value);
  if (!traits.assignsMembers || literal?.kind !== "collection" || definitions.of(literal) === NONE) return {};
  const bases = literal.items.flatMap((item) => (item.kind === "unary" ? [terms.of(item.operand)] : []));
  return bases.length > 0 ? { bases } : {};
}

/** The terms of the definition that this node makes under this name. */
export function typesOf(node: Node, name: string, context: TermContext, terms: Terms): Typed {
  const { source, table, definitions } = context;
  switch (node.kind) {
    case "function":
      return ofFunction(node, context, terms);
    case "class":
      return ofClass(node, terms);
    case "assign":
      return { type: ofAssignment(node, context, terms), ...spreadInto(node, context, terms) };
    case "name": {
      const variable = source.variables.of(node);
      return variable ? { type: terms.variables.of(variable, null) } : {};
    }
    case "parameter":
      return node.type ? { type: terms.types.instance(node.type) } : {};
    case "pair":
      return { type: terms.of(node.value) };
    case "call":
      // Ruby's `attr_reader :a` gives `@a`.
      return simpleName(node)?.startsWith("attr_")
        ? { type: table.member(table.make(Op.This, definitions.around(node)), `@${name}`) }
        : {};
    default:
      return {};
  }
}
