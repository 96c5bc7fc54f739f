import type { MemberTable } from "../../code/graph/modules/member-table.ts";

export const memberTable: MemberTable = {
  universal:
    /^(ToString|Equals|ReferenceEquals|GetHashCode|GetType|MemberwiseClone|Deconstruct|Invoke|Value|HasValue|nameof)$/,
  extendsOthers: /\bextension\s*[(<]/,
  guessesTypes: true,
  hasForeignMethods: true,
  overridesMustFit: true,
};
