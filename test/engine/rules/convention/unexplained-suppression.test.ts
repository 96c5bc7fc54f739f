import { ruleCases } from "../../../support/rule-cases.ts";
import { ts } from "../in-function.ts";

ruleCases("unexplained-suppression", {
  faulty: [
    ["no reason", ...ts("»// @ts-ignore\ngo();")],
    ["a whole file", "a.ts", "»// @ts-nocheck\ngo();"],
  ],
  safe: [
    ["a reason after it", ...ts("// @ts-expect-error: the types lag behind\ngo();")],
    ["a reason above it", ...ts("// The types lag behind.\n// @ts-ignore\ngo();")],
  ],
});
