/** Small questions about the common tree that many rules ask. */
import { PLACEHOLDER } from "../fragments/completion.ts";
import type { Call, Class, Func, Node } from "./nodes.ts";

/** The last name of an identifier, a member or a call: `c` for `a.b.c` and for `a.b.c()`. */
export function simpleName(node: Node): string | null {
  if (node.kind === "call") return simpleName(node.callee);
  return node.kind === "name" || node.kind === "member" ? node.name : null;
}

export function receiverOf(call: Call): Node | null {
  return call.callee.kind === "member" ? call.callee.object : null;
}

export function positionalArguments(call: Call): Node[] {
  return call.args.filter((argument) => argument.kind !== "pair");
}

/** A keyword argument, or the entry of that name in an options object. */
export function optionOf(call: Call, key: string): Node | null {
  for (const argument of call.args) {
    for (const entry of argument.kind === "collection" ? argument.items : [argument]) {
      if (entry.kind === "pair" && entry.key === key) return entry.value;
    }
  }
  return null;
}

export function stringValue(node: Node | null | undefined): string | null {
  return node?.kind === "literal" && node.type === "string" ? node.value : null;
}

export function isBoolean(node: Node | null | undefined, value: boolean): boolean {
  return node?.kind === "literal" && node.type === "boolean" && node.value === String(value);
}

const TRANSPARENT_OPERATORS = new Set(["await", "?", "&", "*", "@"]);

/** The expression inside casts, `await`, references and the like. */
export function unwrapped(node: Node): Node {
  if (node.kind === "cast") return unwrapped(node.value);
  return node.kind === "unary" && TRANSPARENT_OPERATORS.has(node.operator) ? unwrapped(node.operand) : node;
}

export function statementsOf(body: Node | null): Node[] {
  if (body === null) return [];
  return body.kind === "block" ? body.statements : [body];
}

/** Its own name, or that of the variable or key that it is the value of. */
export function declaredName(node: Func | Class): string | null {
  const { parent } = node;
  if (parent?.kind === "assign" && parent.value === node) return simpleName(parent.target) ?? node.id?.name ?? null;
  return node.id?.name ?? (parent?.kind === "pair" ? parent.key : null);
}

/** The names of the types and functions around a node, outermost first: `Orders.list`. */
export function enclosingSymbol(node: Node): string {
  const names: string[] = [];
  for (let above: Node | null = node; above; above = above.parent) {
    const name = above.kind === "function" || above.kind === "class" ? declaredName(above) : null;
    if (name && !name.includes(PLACEHOLDER)) names.unshift(name);
  }
  return names.join(".");
}
