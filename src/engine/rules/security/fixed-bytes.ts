import { onlyValue, resolved } from "../../../code/flow/constants.ts";
import { usesOf } from "../../../code/flow/ingredients.ts";
import type { Node } from "../../../code/syntax/nodes.ts";
import { receiverOf, simpleName, unwrapped } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";

const MAX_DEPTH = 8;
/** Calls that only turn what they are given into bytes. */
const CONVERTS =
  /^(from|alloc|make|bytes|bytearray|fromhex|unhexlify|encode|decode|b64decode|parse|pack|b|freeze|as_bytes|into|from_slice|[gG]etBytes|FromBase64String|DecodeString|Uint8Array|str_repeat|repeat|Repeat|hex2bin|base64_decode|chr|vec!|IvParameterSpec)$/;
const FILLS = /rand|next|fill|read|copy|getbytes|put/i;

/** The same bytes on every run: made only of literals, and not filled in afterwards. */
export function isFixedBytes(source: Source, wrapped: Node | null | undefined, depth = 0): boolean {
  if (!wrapped || depth > MAX_DEPTH) return false;
  const node = unwrapped(wrapped);
  const allFixed = (parts: readonly Node[]): boolean =>
    parts.length > 0 && parts.every((part) => isFixedBytes(source, part, depth + 1));
  switch (node.kind) {
    case "literal":
      return node.type !== "null" && node.value !== "";
    case "collection":
      return allFixed(node.items);
    case "binary":
      return node.operator === "*" ? isFixedBytes(source, node.left, depth + 1) : allFixed([node.left, node.right]);
    case "other":
      return node.type === "sized_array";
    case "index":
      return node.index?.kind !== "literal" && isFixedBytes(source, node.object, depth + 1);
    case "call": {
      const name = simpleName(node) ?? "";
      if (/^(alloc|make)$/.test(name)) return true;
      // Given a length, `GetBytes` draws from a generator.
      if (name === "GetBytes" && node.args.every((one) => isNumber(source, one))) return false;
      // `"text".getBytes(UTF_8)` converts its receiver, and `Buffer.from("text")` its argument.
      const receiver = receiverOf(node);
      const isStatic =
        receiver === null ||
        /^([A-Z][a-z]\w*|UTF8|ASCII|base64|bytes|hex|binascii|get\w+coder)$/.test(simpleName(receiver) ?? "");
      return CONVERTS.test(name) && isFixedBytes(source, isStatic ? node.args[0] : receiver, depth + 1);
    }
    default:
      return !isFilled(source, node) && isFixedBytes(source, onlyValue(source, node), depth + 1);
  }
}

function isNumber(source: Source, node: Node): boolean {
  const value = resolved(source, node);
  return value.kind === "binary" ? isNumber(source, value.left) : value.kind === "literal" && value.type === "number";
}

function isFilled(source: Source, name: Node): boolean {
  const variable = source.variables.of(name);
  // In a hunk, whatever fills a field or a global may be out of view.
  if (!variable || (variable.scope.kind === "class" && !source.whole && !/^[A-Z]/.test(variable.name))) return true;
  return usesOf(source, variable).some((use) => {
    let user = use.parent;
    while (user && /^(unary|index|member)$/.test(user.kind)) user = user.parent;
    if (user?.kind === "assign") return user.target.kind === "index" && user.target.object === use;
    const isArgument =
      user?.kind === "call" && (use.start >= user.callee.end || /copy_from|fill/.test(simpleName(user) ?? ""));
    return (
      user?.kind === "call" &&
      isArgument &&
      FILLS.test(source.textOf(user.callee)) &&
      !/Encoding/.test(source.textOf(user.callee))
    );
  });
}
