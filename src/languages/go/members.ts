import type { MemberTable } from "../../code/graph/modules/member-table.ts";

export const memberTable: MemberTable = { universal: /^_$/ };
