import type { Idioms } from "../../code/syntax/idioms.ts";
import { ANY, api, oneOf } from "../../code/syntax/library.ts";

export const idioms: Idioms = {
  sendsReply: [
    api(/\bhttp$/, "Error NotFound Redirect"),
    api(/\bgin\.Context$/, "JSON String HTML Redirect AbortWith\\w+"),
    api(
      ANY,
      "\\w*(Error|BadRequest|Forbidden|Unauthorized|NotFound|Redirect|OK|JSON)",
      ({ args: [first] }) => first?.kind === "name" && first.name === "w",
    ),
  ],
  makesReply: [api(/^fmt$/, "Errorf"), api(/\berrors$/, "New Wrapf?")],
  addsGuard: oneOf("Use"),
  // A method may be called on a nil pointer, and getters that are generated expect it.
  membersOfNull: /^(Get|Is)[A-Z]/,
};
