import { enclosing, simpleName } from "../../../code/syntax/shapes.ts";
import type { CodeRule } from "../rule.ts";

export const printStackTrace: CodeRule = {
  id: "print-stack-trace",
  summary: "An exception is printed to standard error in place of being logged.",
  severity: "Low",
  confidence: 90,
  effort: "XS",
  cleanCode: "G24",
  lintedAs: ["AvoidPrintStackTrace", "CatchAndPrintStackTrace"],
  habit: true,
  *check({ source, show }) {
    for (const call of source.all("call")) {
      if (simpleName(call) !== "printStackTrace" || call.args.length > 0) continue;
      if (enclosing(call, "function")?.id?.name === "main") continue;
      yield {
        at: call,
        title: `${show(call)} bypasses the log`,
        detail: "The trace goes to standard error with no level, time or context, where alerts do not see it.",
      };
    }
  },
};
