/** What conditions ask of the values in them. */
import type { Node } from "./nodes.ts";
import { unwrapped } from "./shapes.ts";
import type { SyntaxTree } from "./tree.ts";

export const isLogical = (node: Node | null): boolean => node?.kind === "binary" && /^(&&|\|\|)$/.test(node.operator);
export const isNull = (node: Node | null | undefined): boolean => node?.kind === "literal" && node.type === "null";

/** Only its truth is used: it is a condition, is negated, or is joined into a condition. */
export function isCondition(node: Node): boolean {
  const { parent } = node;
  if (parent?.kind === "unary" && parent.operator === "!") return true;
  if (parent && isLogical(parent)) return isCondition(parent);
  return parent?.kind === "if" && parent.condition === node;
}

/** The `a`, `b` and `c` of `a || b || c`. */
export function operandsOf(node: Node, operator: string): Node[] {
  const operands: Node[] = [];
  let left = node;
  for (; left.kind === "binary" && left.operator === operator; left = left.left) operands.push(left.right);
  return [left, ...operands.reverse()];
}

/** `x == null` and `x != null`, either way round. */
export function nullTestOf(node: Node): { subject: Node; holdsIfNull: boolean } | null {
  if (node.kind !== "binary" || (node.operator !== "==" && node.operator !== "!=")) return null;
  const subject = isNull(node.right) ? node.left : isNull(node.left) ? node.right : null;
  return subject && { subject: unwrapped(subject), holdsIfNull: node.operator === "==" };
}

/** An operator as it is written, where the tree spells several alike. */
export function writtenOperator(source: SyntaxTree, { left, right }: { left: Node; right: Node }): string {
  return source.textOf({ start: left.end, end: right.start }).replace(/[()\s]/g, "");
}

/** `a.b.c` for a name or a chain of members, however they are joined; otherwise null. */
export function pathOf(node: Node): string | null {
  if (node.kind === "name") return node.name;
  const object = node.kind === "member" ? pathOf(node.object) : null;
  return node.kind === "member" && object !== null ? `${object}.${node.name}` : null;
}
