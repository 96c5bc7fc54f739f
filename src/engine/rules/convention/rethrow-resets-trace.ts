import { enclosing } from "../../../code/syntax/shapes.ts";
import type { CodeRule } from "../rule.ts";

export const rethrowResetsTrace: CodeRule = {
  id: "rethrow-resets-trace",
  summary: "`throw ex;` replaces the caught exception's stack trace.",
  severity: "Medium",
  confidence: 95,
  effort: "XS",
  cleanCode: "G26",
  lintedAs: ["CA2200"],
  *check({ source, show }) {
    for (const jump of source.all("jump")) {
      const { value } = jump;
      if (jump.how !== "throw" || value?.kind !== "name") continue;
      const [binding, reassigned] = source.variables.of(value)?.bindings ?? [];
      const handler = enclosing(jump, "handler");
      if (!handler || binding?.node !== handler || reassigned) continue;
      if (enclosing(jump, "function") !== enclosing(handler, "function")) continue;
      yield {
        at: jump,
        title: `${show(jump)} discards the original stack trace`,
        detail: "The trace will start at this line, and no longer show where the exception came from.",
        edits: [{ span: { start: jump.start, end: value.end }, text: "throw" }],
      };
    }
  },
};
