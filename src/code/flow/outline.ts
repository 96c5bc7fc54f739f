import type { Func, Node } from "../syntax/nodes.ts";
import { statementsOf, unwrapped } from "../syntax/shapes.ts";
import type { Source } from "../syntax/source.ts";
import { resolved } from "./constants.ts";

const MAX_DEPTH = 5;
const MAX_ITEMS = 12;

/**
 * An expression in one notation for all languages, for tables to match: no quotes or spaces, constants filled in,
 * `[a,b]` for a list, `key:value`, `a.b(c)`, `=>result` for a function of one statement, and `?` for anything else.
 */
export function outlineOf(source: Source, expression: Node | null | undefined, depth = 0): string {
  if (!expression) return "";
  if (depth > MAX_DEPTH) return "?";
  const node = resolved(source, expression);
  const inner = (part: Node | null): string => outlineOf(source, part, depth + 1);
  switch (node.kind) {
    case "literal":
      return node.value.slice(0, 200);
    case "name":
    case "member":
    case "type":
      return dotted(node);
    case "index":
      return `${dotted(node.object)}[${inner(node.index)}]`;
    case "call":
      return `${dotted(node.callee)}(${outlineOfAll(source, node.args, depth + 1)})`;
    case "collection":
      return `[${outlineOfAll(source, node.items, depth + 1)}]`;
    case "pair":
      return `${node.key}:${inner(node.value)}`;
    case "binary":
      return `${inner(node.left)}${node.operator}${inner(node.right)}`;
    case "jump":
      return node.how === "return" ? inner(node.value) : "?";
    case "function":
      return `=>${outlineOfBody(source, node, depth + 1)}`;
    default:
      return "?";
  }
}

export function outlineOfAll(source: Source, nodes: readonly Node[], depth = 0): string {
  return nodes
    .slice(0, MAX_ITEMS)
    .map((node) => outlineOf(source, node, depth))
    .join(",");
}

function outlineOfBody(source: Source, func: Func, depth: number): string {
  const [only, another] = statementsOf(func.body);
  const isInView = func.body !== null && (func.body.kind !== "block" || source.isComplete(func.body));
  return isInView && !another ? outlineOf(source, only, depth) : "?";
}

function dotted(wrapped: Node, depth = 0): string {
  const node = unwrapped(wrapped);
  if (node.kind === "name" || node.kind === "type") return node.name;
  if (depth > MAX_DEPTH) return "?";
  if (node.kind === "call") return `${dotted(node.callee, depth + 1)}()`;
  return node.kind === "member" ? `${dotted(node.object, depth + 1)}.${node.name}` : "?";
}
