import type { Idioms } from "../../code/syntax/idioms.ts";
import { ANY, api, oneOf } from "../../code/syntax/library.ts";

export const idioms: Idioms = {
  sendsReply: [api(/^\$?self$/, "send_error")],
  makesReply: [
    api(
      /^(django|flask|quart|starlette|fastapi|rest_framework)\b/,
      "redirect jsonify render make_response \\w*Response\\w*",
    ),
  ],
  positions: [{ ...api(ANY, "rfind"), missing: "-1" }],
  lookUps: [
    api(ANY, "first last one_or_none scalar_one_or_none get_or_none fetchone find_one"),
    api(/^re(\.compile\(\))?$/, "match search fullmatch"),
  ],
  membersOfNull: /^__\w+__$/,
  zeroIsFalse: true,
  identityOperators: /^is(not)?$/,
  predicates: oneOf("filter"),
  allowsRepeatedKeys: true,
};
