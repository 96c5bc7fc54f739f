export { staleDoc } from "./stale-doc.ts";
export { todoWithoutTicket } from "./todo-without-ticket.ts";
export { undocumentedPublicSymbol } from "./undocumented-public-symbol.ts";
export { undocumentedSetting } from "./undocumented-setting.ts";
