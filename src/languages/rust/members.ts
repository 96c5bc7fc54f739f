import type { MemberTable } from "../../code/graph/modules/member-table.ts";

export const memberTable: MemberTable = {
  // Traits and derived code add functions and constants to any type. Only an enum's variants are all in view.
  universal: /^(?![A-Z][A-Z\d]*[a-z])/,
  hasForeignMethods: true,
};
