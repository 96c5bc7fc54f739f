import type { Language, Tree } from "web-tree-sitter";
import type { Span } from "./nodes.ts";

/** Lowering and tracing recurse, so deeper trees are refused before they can overflow the stack. */
export const MAX_DEPTH = 600;

const NONE: never[] = [];
const PUNCTUATION = /^[(){}[\],;]$/;
const ERROR_TYPE_ID = 65535;

/** A named node of the grammar's own tree, copied out of Wasm memory so that the tree can be freed at once. */
export class Concrete implements Span {
  readonly type: string;
  readonly field: string | null;
  readonly start: number;
  readonly end: number;
  /** The named children, comments left out. */
  children: Concrete[] = NONE;
  /** The keywords and operators among the children. */
  tokens: string[] = NONE;

  constructor(type: string, field: string | null, start: number, end: number) {
    this.type = type;
    this.field = field;
    this.start = start;
    this.end = end;
  }

  get(field: string): Concrete | undefined {
    for (const child of this.children) if (child.field === field) return child;
    return undefined;
  }

  all(field: string): Concrete[] {
    return this.children.filter((child) => child.field === field);
  }

  ofType(...types: string[]): Concrete[] {
    return this.children.filter((child) => types.includes(child.type));
  }

  has(token: string): boolean {
    return this.tokens.includes(token);
  }
}

export interface ConcreteTree {
  root: Concrete;
  comments: Span[];
  /** Where the parser had to skip or invent something. */
  errors: Span[];
}

interface NodeType {
  name: string;
  role: "named" | "token" | "comment" | "punctuation";
}

const typesByGrammar = new WeakMap<Language, NodeType[]>();

function typesOf(grammar: Language): NodeType[] {
  let types = typesByGrammar.get(grammar);
  if (!types) {
    types = Array.from(grammar.types, (name = "", id): NodeType => {
      if (!grammar.nodeTypeIsNamed(id)) return { name, role: PUNCTUATION.test(name) ? "punctuation" : "token" };
      return { name, role: name.endsWith("comment") ? "comment" : "named" };
    });
    typesByGrammar.set(grammar, types);
  }
  return types;
}

/** Null when the tree nests deeper than `MAX_DEPTH`. */
export function copyTree(tree: Tree): ConcreteTree | null {
  const types = typesOf(tree.language);
  const { fields } = tree.language;
  const mayHaveErrors = tree.rootNode.hasError;
  const cursor = tree.walk();
  const root = new Concrete(cursor.nodeType, null, cursor.startIndex, cursor.endIndex);
  const copy: ConcreteTree = { root, comments: [], errors: root.type === "ERROR" ? [root] : [] };

  const copyChildren = (parent: Concrete, depth: number): boolean => {
    if (!cursor.gotoFirstChild()) return true;
    if (depth > MAX_DEPTH) return false;
    do {
      const id = cursor.nodeTypeId;
      const { name, role } = types[id] ?? { name: "ERROR", role: "named" };
      if (mayHaveErrors && (id === ERROR_TYPE_ID || cursor.nodeIsMissing)) {
        copy.errors.push({ start: cursor.startIndex, end: cursor.endIndex });
      }
      if (role === "named") {
        const child = new Concrete(name, fields[cursor.currentFieldId] ?? null, cursor.startIndex, cursor.endIndex);
        if (parent.children === NONE) parent.children = [child];
        else parent.children.push(child);
        if (!copyChildren(child, depth + 1)) return false;
      } else if (role === "token") {
        if (parent.tokens === NONE) parent.tokens = [name];
        else parent.tokens.push(name);
      } else if (role === "comment") {
        copy.comments.push({ start: cursor.startIndex, end: cursor.endIndex });
      }
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    return true;
  };

  try {
    return copyChildren(root, 0) ? copy : null;
  } finally {
    cursor.delete();
  }
}
