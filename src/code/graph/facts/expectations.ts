/** What the place of an expression says about its type. */
import type { Call, Func, Node, Type } from "../../syntax/nodes.ts";
import { enclosing, positionalArguments } from "../../syntax/shapes.ts";
import { NONE, Op, packPosition } from "./facts.ts";
import type { TermTable } from "./term-table.ts";
import type { TypeTerms } from "./type-terms.ts";

/** Makes the terms of expressions. */
export interface ExpressionTerms {
  readonly table: TermTable;
  readonly types: TypeTerms;
  of(node: Node | null): number;
  callee(call: Call): number;
}

function returnedFrom(node: Node): Func | null {
  const { parent } = node;
  if (parent?.kind === "function" && parent.body === node) return parent;
  return parent?.kind === "jump" && parent.how === "return" ? enclosing(parent, "function") : null;
}

/** The type that is written for the variable, cast or result that the expression gives its value to. */
export function typeDeclaredFor(node: Node): Type | null {
  const { parent } = node;
  if ((parent?.kind === "assign" || parent?.kind === "cast") && parent.value === node) return parent.type;
  return returnedFrom(node)?.returns ?? null;
}

/** A term for the type that a lambda, or an object with lambdas in it, must have; `NONE` if nothing says. */
export function expectedOf(node: Node, terms: ExpressionTerms): number {
  const { table, types } = terms;
  const declared = typeDeclaredFor(node);
  if (declared) return table.make(Op.Unwrap, types.instance(declared));
  const { parent } = node;
  const within = (outer: Node | null, step: (term: number) => number): number => {
    const term = outer ? expectedOf(outer, terms) : NONE;
    return term === NONE ? NONE : step(term);
  };
  switch (parent?.kind) {
    case "call": {
      const args = positionalArguments(parent);
      const position = args.indexOf(node);
      return position === -1
        ? NONE
        : table.make(Op.Parameter, terms.callee(parent), packPosition(position, args.length));
    }
    case "pair":
      return parent.parent?.kind === "collection"
        ? within(parent.parent, (term) => table.member(term, parent.key ?? ""))
        : NONE;
    case "collection":
      return within(parent, (term) =>
        node.kind === "function" && node.id ? table.member(term, node.id.name) : table.element(term),
      );
    case "assign":
      return parent.declares || parent.value !== node ? NONE : terms.of(parent.target);
    default:
      return within(returnedFrom(node), (term) => table.make(Op.Result, term, NONE));
  }
}
