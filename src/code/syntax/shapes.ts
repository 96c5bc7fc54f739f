/** Walking the common tree, and the small questions about it that many rules ask. */

import { PLACEHOLDER } from "../fragments/table.ts";
import type { Call, Class, Func, Kind, Node, NodeOf, Span } from "./nodes.ts";

type ChildSlot = Node | readonly Node[] | null;

const NO_SLOTS: readonly ChildSlot[] = [];

function slotsOf(node: Node): readonly ChildSlot[] {
  switch (node.kind) {
    case "name":
    case "literal":
    case "import":
      return NO_SLOTS;
    case "template":
      return node.parts;
    case "member":
      return [node.object];
    case "index":
      return [node.object, node.index];
    case "call":
      return [node.callee, node.args];
    case "pair":
    case "jump":
      return [node.value];
    case "collection":
      return node.items;
    case "binary":
      return [node.left, node.right];
    case "unary":
      return [node.operand];
    case "cast":
      return [node.value, node.type];
    case "type":
      return node.args;
    case "assign":
      return [node.decorators, node.target, node.type, node.value];
    case "parameter":
      return [node.decorators, node.target, node.type, node.fallback];
    case "function":
      return [node.decorators, node.receiver, node.id, node.generics, node.parameters, node.returns, node.body];
    case "class":
      return [node.decorators, node.id, node.generics, node.bases, node.members];
    case "namespace":
      return [node.body];
    case "block":
      return node.statements;
    case "if":
      return [node.setup, node.condition, node.consequence, node.alternative];
    case "loop":
      return [node.variable, node.iterable, node.head, node.body];
    case "switch":
      return [node.setup, node.subject, node.cases];
    case "case":
      return [node.tests, node.body];
    case "try":
      return [node.resources, node.body, node.handlers, node.finalizer];
    case "handler":
      return [node.types, node.variable, node.filter, node.body];
    case "other":
      return node.children;
  }
}

export function forEachChild(node: Node, visit: (child: Node, parent: Node) => void): void {
  for (const slot of slotsOf(node)) {
    if (slot === null) continue;
    if ("kind" in slot) visit(slot, node);
    else for (const child of slot) visit(child, node);
  }
}

/** The nodes of one kind at or below `root`. With `ownOnly`, nested functions and classes are left out. */
export function descendants<K extends Kind>(root: Node, kind: K, { ownOnly = false } = {}): NodeOf<K>[] {
  const found: NodeOf<K>[] = [];
  const visit = (node: Node): void => {
    if (node.kind === kind) found.push(node as NodeOf<K>);
    if (ownOnly && node !== root && (node.kind === "function" || node.kind === "class")) return;
    forEachChild(node, visit);
  };
  visit(root);
  return found;
}

/** The nearest node of that kind above this one. */
export function enclosing<K extends Kind>(node: Node, kind: K): NodeOf<K> | null {
  let above = node.parent;
  while (above && above.kind !== kind) above = above.parent;
  return above as NodeOf<K> | null;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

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

export function isSpread(node: Node): boolean {
  return node.kind === "unary" && node.operator === "...";
}
