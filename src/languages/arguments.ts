/** For sinks that take either text, which is dangerous, or a list or record, which is not. */
import type { Call, Node, Type } from "../code/syntax/nodes.ts";
import { descendants, enclosing, simpleName, unwrapped } from "../code/syntax/shapes.ts";

type ArgumentShape = "text" | "structure" | null;

const MAKES_TEXT = /^([sS]printf|format|formatted|toString|String|to_s|[jJ]oin|squish|strip)$/;
const MAKES_STRUCTURE = /^(toArray|split|shellsplit|permit|slice|merge|to_h)$/;

const shapesByFunction = new WeakMap<Node, Map<string, ArgumentShape>>();

function ofType(type: Type | null): ArgumentShape {
  if (/^[sS]tring$/.test(type?.name ?? "")) return "text";
  return type?.name === "[]" || type?.name === "map" || type?.name === "array" ? "structure" : null;
}

function ofExpression(wrapped: Node): ArgumentShape {
  const node = unwrapped(wrapped);
  if (node.kind === "literal" || node.kind === "template") return "text";
  if (node.kind === "binary" && (node.operator === "+" || node.operator === "%")) {
    return ofExpression(node.right) ?? ofExpression(node.left);
  }
  if (node.kind === "collection" || (node.kind === "unary" && node.operator === "...")) return "structure";
  if (node.kind !== "call") return null;
  const name = simpleName(node) ?? "";
  return MAKES_TEXT.test(name) ? "text" : node.form === "new" || MAKES_STRUCTURE.test(name) ? "structure" : null;
}

function shapesIn(scope: Node): Map<string, ArgumentShape> {
  const shapes = shapesByFunction.get(scope) ?? new Map<string, ArgumentShape>();
  if (shapesByFunction.has(scope)) return shapes;
  for (const node of [...descendants(scope, "parameter"), ...descendants(scope, "assign")]) {
    const shape = ofType(node.type) ?? (node.kind === "assign" && node.value ? ofExpression(node.value) : null);
    if (shape && node.target.kind === "name") shapes.set(node.target.name, shape);
  }
  shapesByFunction.set(scope, shapes);
  return shapes;
}

/** Judged by its form, or by what the functions around it declare or assign under its name. */
function shapeOf(node: Node | undefined): ArgumentShape {
  if (node?.kind !== "name") return node ? ofExpression(node) : null;
  for (let scope = enclosing(node, "function"); scope; scope = enclosing(scope, "function")) {
    const shape = shapesIn(scope).get(node.name);
    if (shape) return shape;
  }
  return null;
}

export function startsWithText(call: Call): boolean {
  return shapeOf(call.args[0]) === "text";
}

export function mayBeText(node: Node | undefined): boolean {
  return node !== undefined && shapeOf(node) !== "structure";
}
