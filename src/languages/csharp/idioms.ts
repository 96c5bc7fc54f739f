import type { Idioms } from "../../code/syntax/idioms.ts";
import { ANY, api, BUILT_IN, oneOf } from "../../code/syntax/library.ts";

export const idioms: Idioms = {
  makesReply: [api(BUILT_IN, "BadRequest NotFound Unauthorized Forbid Redirect(ToAction|ToPage)?")],
  lookUps: [api(ANY, "(First|Single|Last)OrDefault(Async)? Find(Async)?")],
  membersOfNull: oneOf("HasValue GetValueOrDefault IsNull\\w*"),
  predicates: oneOf("Where Any All First(OrDefault)? Single(OrDefault)?"),
};
