import type { Specialist } from "../rule.ts";
import { staleDoc } from "./stale-doc.ts";
import { todoWithoutTicket } from "./todo-without-ticket.ts";
import { undocumentedPublicSymbol } from "./undocumented-public-symbol.ts";
import { undocumentedSetting } from "./undocumented-setting.ts";

export const documentation: Specialist = {
  name: "documentation",
  rules: [staleDoc, todoWithoutTicket, undocumentedPublicSymbol, undocumentedSetting],
};
