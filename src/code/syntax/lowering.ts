import * as build from "./build.ts";
import type { Concrete } from "./concrete.ts";
import type { Call, Jump, Literal, Name, Node, Span, Type } from "./nodes.ts";

/** Turns one grammar node into none, one or several common nodes. */
export type Lower = (node: Concrete, lowering: Lowering) => Node | Node[];

export interface LoweringTable {
  /** By the grammar's name for the node. What is not listed becomes an `other` node around its children. */
  nodes: Readonly<Record<string, Lower>>;
  type(node: Concrete, lowering: Lowering): Type;
}

/** What a table's entries use to lower the parts of a node. A tree with errors may lack any part, so none throws. */
export class Lowering {
  readonly #table: LoweringTable;
  readonly #text: string;

  constructor(table: LoweringTable, text: string) {
    this.#table = table;
    this.#text = text;
  }

  text(span: Span | undefined): string {
    return span ? this.#text.slice(span.start, span.end) : "";
  }

  one(node: Concrete): Node {
    const lowered = this.#lower(node);
    if (!Array.isArray(lowered)) return lowered;
    return lowered.length === 1 && lowered[0] ? lowered[0] : build.other(node, node.type, lowered);
  }

  maybe(node: Concrete | undefined): Node | null {
    return node ? this.one(node) : null;
  }

  many(nodes: readonly Concrete[] | undefined): Node[] {
    const all: Node[] = [];
    for (const node of nodes ?? []) {
      const lowered = this.#lower(node);
      if (Array.isArray(lowered)) for (const part of lowered) all.push(part);
      else all.push(lowered);
    }
    return all;
  }

  /** A part that the node must have, by field name or position. */
  part(node: Concrete, which: string | number): Node {
    const child = typeof which === "string" ? node.get(which) : node.children.at(which);
    return child ? this.one(child) : build.other({ start: node.end, end: node.end }, "missing", []);
  }

  name(node: Concrete | undefined): Name | null {
    return node ? build.name(node, this.text(node)) : null;
  }

  type(node: Concrete | undefined): Type | null {
    return node ? this.#table.type(node, this) : null;
  }

  types(nodes: readonly Concrete[] | undefined): Type[] {
    return (nodes ?? []).map((node) => this.#table.type(node, this));
  }

  #lower(node: Concrete): Node | Node[] {
    const lower = this.#table.nodes[node.type];
    return lower ? lower(node, this) : build.other(node, node.type, this.many(node.children));
  }
}

/** The same entry for several node types, given with spaces between them. */
export function each(types: string, lower: Lower): Record<string, Lower> {
  return Object.fromEntries(types.split(" ").map((type) => [type, lower]));
}

/** Entries for the shapes that most grammars share. */
export const as = {
  name: (node: Concrete, l: Lowering): Node => build.name(node, l.text(node)),
  /** A wrapper that means nothing itself, such as parentheses. */
  children: (node: Concrete, l: Lowering): Node[] => l.many(node.children),
  nothing: (): Node[] => [],
  block: (node: Concrete, l: Lowering): Node => build.block(node, l.many(node.children)),
  collection: (node: Concrete, l: Lowering): Node => build.collection(node, l.many(node.children)),
  type: (node: Concrete, l: Lowering): Node[] => l.types([node]),
  named:
    (name: string): Lower =>
    (node) =>
      build.name(node, name),
  literal:
    (type: Literal["type"]): Lower =>
    (node, l) =>
      build.literal(node, type, type === "boolean" ? l.text(node).toLowerCase() : l.text(node)),
  /** A string or character with one quote on each side. */
  quoted: (node: Concrete, l: Lowering): Node => build.literal(node, "string", l.text(node).slice(1, -1)),
  /** For grammars whose fields are `value` and `type`. */
  cast: (node: Concrete, l: Lowering): Node => build.cast(node, l.part(node, "value"), l.type(node.get("type"))),
  /** For grammars in which the object and the index are the first two children. */
  index: (node: Concrete, l: Lowering): Node => build.index(node, l.part(node, 0), l.maybe(node.children[1])),
  member:
    (object: string, name: string): Lower =>
    (node, l) =>
      build.member(node, l.part(node, object), l.text(node.get(name))),
  call:
    (callee: string, args: string, form: Call["form"] = "call"): Lower =>
    (node, l) =>
      build.call(node, l.part(node, callee), l.many(node.get(args)?.children), form),
  /** `spellings` maps the language's operators to the common ones. */
  binary:
    (spellings: Readonly<Record<string, string>> = {}): Lower =>
    (node, l) => {
      const operator = node.tokens.join(" ");
      return build.binary(node, spellings[operator] ?? operator, l.part(node, 0), l.part(node, -1));
    },
  unary:
    (operator?: string): Lower =>
    (node, l) =>
      build.unary(node, operator ?? node.tokens[0] ?? "", l.part(node, -1)),
  assign: (node: Concrete, l: Lowering): Node =>
    build.assign(node, l.part(node, "left"), l.part(node, "right"), { operator: node.tokens[0] ?? "=" }),
  /** For grammars whose fields are `condition`, `consequence` and `alternative`. */
  if: (node: Concrete, l: Lowering): Node =>
    build.ifOf(node, l.part(node, "condition"), {
      consequence: l.maybe(node.get("consequence")),
      alternative: l.maybe(node.get("alternative")),
    }),
  /** A loop whose children are its `body` and the clauses of its head. */
  loop: (node: Concrete, l: Lowering): Node =>
    build.loop(node, {
      head: l.many(node.children.filter((child) => child.field !== "body")),
      body: l.maybe(node.get("body")),
    }),
  jump:
    (how: Jump["how"]): Lower =>
    (node, l) =>
      build.jump(node, how, how === "return" || how === "throw" ? l.maybe(node.children[0]) : null),
};
