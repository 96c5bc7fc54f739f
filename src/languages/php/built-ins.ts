import type { BuiltIns } from "../../code/syntax/built-ins.ts";

export const builtIns: BuiltIns = {
  members: "getMessage toArray format where first count",
  methodsIgnoreCase: true,
  absentInStatics: "$this",
  joiner: ".",
};
