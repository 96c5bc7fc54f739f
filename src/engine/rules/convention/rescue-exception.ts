import { commentAt } from "../../../code/syntax/usage.ts";
import type { CodeRule } from "../rule.ts";
import { carriesOn } from "./catch-all.ts";

export const rescueException: CodeRule = {
  id: "rescue-exception",
  summary: "`rescue Exception` catches signals and exits along with errors, and carries on.",
  severity: "Medium",
  confidence: 90,
  effort: "XS",
  roles: { script: "Low" },
  cleanCode: "G26",
  lintedAs: ["Lint/RescueException"],
  *check({ source }) {
    for (const handler of source.all("handler")) {
      const type = handler.types.find(({ name }) => /^\.?Exception$/.test(name));
      if (!type || !carriesOn(handler, source) || /rubocop|standard:/.test(commentAt(source, handler))) continue;
      yield {
        at: type,
        title: "`rescue Exception` also catches `Interrupt` and `SystemExit`",
        detail: "Ctrl-C, `exit` and a request to terminate are handled as errors here, so the process carries on.",
        edits: [{ span: type, text: "StandardError" }],
      };
    }
  },
};
