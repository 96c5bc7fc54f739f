import type { Call, Node } from "../../../code/syntax/nodes.ts";
import { stringValue } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { soleValue } from "../../../code/syntax/usage.ts";

const STATEMENT =
  /^\s*(select\s[\s\S]*\bfrom\s|select\s+\w+\(|with\s+\w+\s+as\s*\(|insert\s+into\s|update\s+\S+\s+set\s|delete\s+from\s)/i;
const MAX_DEPTH = 8;

/** The SQL that a call is given, with `?` for each part that is not a constant. */
export function sqlOf(source: Source, call: Call): string | null {
  return (
    call.args
      .slice(0, 3)
      .map((argument) => textOf(source, argument, 0))
      .find((text) => STATEMENT.test(text)) ?? null
  );
}

function textOf(source: Source, expression: Node, depth: number): string {
  if (depth > MAX_DEPTH) return "?";
  const node = soleValue(source, expression);
  const join = (parts: readonly Node[]): string => parts.map((part) => textOf(source, part, depth + 1)).join("");
  if (node.kind === "template") return join(node.parts);
  if (node.kind === "binary" && node.operator === "+") return join([node.left, node.right]);
  if (node.kind === "call" && node.callee.kind === "name" && node.callee.name === "text") return join(node.args);
  return stringValue(node) ?? "?";
}
