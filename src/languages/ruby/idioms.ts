import type { Idioms } from "../../code/syntax/idioms.ts";
import { ANY, api, BUILT_IN, oneOf } from "../../code/syntax/library.ts";
import type { Call } from "../../code/syntax/nodes.ts";
import { enclosing } from "../../code/syntax/shapes.ts";

/** A view or a component renders one part after another. */
const isInView = (call: Call): boolean =>
  enclosing(call, "class")?.bases.some(({ name }) => /Phlex|Components?\b|Views?\b/.test(name)) ?? false;

export const idioms: Idioms = {
  sendsReply: [api(BUILT_IN, "redirect_to redirect_back render head", (call) => !isInView(call))],
  addsGuard: oneOf("(prepend_)?before_(action|filter)"),
  lookUps: [api(ANY, "find_by first last detect")],
  membersOfNull: oneOf("to_\\w+ (nil|blank|present|is_a|kind_of|respond_to|in)\\? presence inspect class try!? dup"),
  predicates: oneOf("select reject find detect any\\? all\\? none\\?"),
  allowsRepeatedKeys: true,
};
