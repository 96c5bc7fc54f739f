import type { Idioms } from "../../code/syntax/idioms.ts";
import { ANY, api, oneOf } from "../../code/syntax/library.ts";

export const idioms: Idioms = {
  sendsReply: [api(/\bHttpServletResponse$/, "sendError sendRedirect")],
  lookUps: [api(ANY, "getParameter getHeader")],
  predicates: oneOf("filter anyMatch allMatch noneMatch removeIf"),
};
