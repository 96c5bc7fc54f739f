import type { Idioms } from "../../code/syntax/idioms.ts";
import { ANY, api, BUILT_IN, oneOf } from "../../code/syntax/library.ts";

export const idioms: Idioms = {
  makesReply: [
    api(BUILT_IN, "redirect back to_route"),
    api(/^(response|redirect|back)\(\)$/, "json route back to with withErrors"),
  ],
  addsGuard: oneOf("middleware"),
  positions: [{ ...api(BUILT_IN, "(mb_)?strr?i?pos array_search"), missing: "false" }],
  lookUps: [api(ANY, "first find firstWhere findOneBy")],
  zeroIsFalse: true,
  predicates: oneOf("array_filter filter reject"),
  allowsRepeatedKeys: true,
};
