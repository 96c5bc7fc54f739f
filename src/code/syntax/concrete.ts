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

const ERROR_TYPE: NodeType = { name: "ERROR", role: "named" };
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

/**
 * The runtime's own cursor functions. They work on the cursor that was last written to its transfer buffer, which its
 * JavaScript wrapper copies in and out around every call. Calling them directly makes a walk twice as fast,
 * and is why package.json pins the exact version of web-tree-sitter.
 */
export type CursorCalls = Record<
  | `ts_tree_cursor_${"goto_first_child" | "goto_next_sibling" | "goto_parent" | "current_node_type_id" | "current_field_id" | "current_node_is_missing" | "start_index" | "end_index" | "new" | "delete"}_wasm`
  | "ts_tree_root_node_wasm",
  (tree: number) => number
>;

/**
 * Null when the tree nests deeper than `MAX_DEPTH`.
 * @internal Left out of the package's declarations, since the parser's types need those of Emscripten.
 */
export function copyTree(tree: Tree, calls: CursorCalls): ConcreteTree | null {
  const {
    ts_tree_cursor_goto_first_child_wasm: gotoFirstChild,
    ts_tree_cursor_goto_next_sibling_wasm: gotoNextSibling,
    ts_tree_cursor_goto_parent_wasm: gotoParent,
    ts_tree_cursor_current_node_type_id_wasm: typeId,
    ts_tree_cursor_current_field_id_wasm: fieldId,
    ts_tree_cursor_current_node_is_missing_wasm: isMissing,
    ts_tree_cursor_start_index_wasm: start,
    ts_tree_cursor_end_index_wasm: end,
  } = calls;
  const types = typesOf(tree.language);
  const { fields } = tree.language;
  const { hasError: mayHaveErrors, type, startIndex, endIndex } = tree.rootNode;
  const address = (tree as unknown as [number])[0];
  const root = new Concrete(type, null, startIndex, endIndex);
  const copy: ConcreteTree = { root, comments: [], errors: root.type === "ERROR" ? [root] : [] };

  const copyChildren = (parent: Concrete, depth: number): boolean => {
    if (!gotoFirstChild(address)) return true;
    if (depth > MAX_DEPTH) return false;
    do {
      const id = typeId(address);
      const { name, role } = types[id] ?? ERROR_TYPE;
      if (mayHaveErrors && (id === ERROR_TYPE_ID || isMissing(address))) {
        copy.errors.push({ start: start(address), end: end(address) });
      }
      if (role === "named") {
        const child = new Concrete(name, fields[fieldId(address)] ?? null, start(address), end(address));
        if (parent.children === NONE) parent.children = [child];
        else parent.children.push(child);
        if (!copyChildren(child, depth + 1)) return false;
      } else if (role === "token") {
        if (parent.tokens === NONE) parent.tokens = [name];
        else parent.tokens.push(name);
      } else if (role === "comment") {
        copy.comments.push({ start: start(address), end: end(address) });
      }
    } while (gotoNextSibling(address));
    gotoParent(address);
    return true;
  };

  calls.ts_tree_root_node_wasm(address);
  calls.ts_tree_cursor_new_wasm(address);
  try {
    return copyChildren(root, 0) ? copy : null;
  } finally {
    calls.ts_tree_cursor_delete_wasm(address);
  }
}
