import type { MemberTable } from "../../code/graph/modules/member-table.ts";

export const memberTable: MemberTable = {
  universal:
    /^(toString|equals|hashCode|clone|finalize|getClass|notify(All)?|wait|values|valueOf|name|ordinal|compareTo|getDeclaringClass|annotationType|class|this|super|new|length)$/,
  overridesMustFit: true,
  makesMembers: /@(\w*Builder|FieldNameConstants|Accessors|ExtensionMethod|EqualsAndHashCode)\b/,
};
