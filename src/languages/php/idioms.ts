import type { Idioms } from "../../code/syntax/idioms.ts";
import { ANY, api, BUILT_IN, oneOf } from "../../code/syntax/library.ts";
import type { Node } from "../../code/syntax/nodes.ts";

function isInNamespace(node: Node): boolean {
  if (node.kind === "namespace") return true;
  if (node.parent) return isInNamespace(node.parent);
  return node.kind === "block" && node.statements.some(({ kind }) => kind === "namespace");
}

export const idioms: Idioms = {
  makesReply: [
    // Older applications have a `redirect` of their own, which ends the request. Laravel's code has namespaces.
    api(BUILT_IN, "redirect back to_route", isInNamespace),
    api(/^(response|redirect|back)\(\)$/, "json route back to with withErrors"),
  ],
  addsGuard: oneOf("middleware"),
  positions: [{ ...api(BUILT_IN, "(mb_)?strr?i?pos array_search"), missing: "false" }],
  lookUps: [api(ANY, "first find firstWhere findOneBy")],
  zeroIsFalse: true,
  predicates: oneOf("array_filter filter reject"),
  allowsRepeatedKeys: true,
};
