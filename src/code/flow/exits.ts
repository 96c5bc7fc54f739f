import type { Node } from "../syntax/nodes.ts";
import { simpleName } from "../syntax/shapes.ts";

const ENDS_REQUEST =
  /^(abort|exit|die|halt|fail|not_found|notFound|throw|panic!?|bail!|wp_die|wp_send_json_error|Fatal\w*|Exit|unreachable!)$/;

/** Control never reaches the statement after this one. */
export function exits(node: Node | null | undefined): boolean {
  if (!node) return false;
  if (node.kind === "block") return exits(node.statements.at(-1));
  if (node.kind === "if") return exits(node.consequence) && exits(node.alternative);
  if (node.kind === "binary" && node.operator === "&&") return exits(node.right);
  if (node.kind === "name") return /^(exit|die|halt|not_found)$/.test(node.name);
  return node.kind === "jump" || (node.kind === "call" && ENDS_REQUEST.test(simpleName(node) ?? ""));
}
