import type { Kind, Node, NodeOf, Span } from "./nodes.ts";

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
