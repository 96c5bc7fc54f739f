import { code } from "../../../shared/wording.ts";
import { mayOverride } from "../declarations.ts";
import type { CodeRule } from "../rule.ts";

const BORROWED = /^(\w+: *&(?:'\w+ )?)(String|PathBuf|Vec<(.+)>)$/;

export const borrowedContainer: CodeRule = {
  id: "borrowed-container",
  summary: "A parameter borrows a `String`, `Vec` or `PathBuf` where a slice would do.",
  severity: "Low",
  confidence: 85,
  effort: "XS",
  metr: "style",
  cleanCode: "G24",
  lintedAs: ["ptr_arg"],
  habit: true,
  *check({ source, show }) {
    for (const parameter of source.all("parameter")) {
      const func = parameter.parent;
      const [, , owned, element] = BORROWED.exec(source.textOf(parameter)) ?? [];
      if (!owned || func?.kind !== "function" || !func.id || mayOverride(source, func)) continue;
      const slice = element ? `&[${element}]` : owned === "String" ? "&str" : "&Path";
      yield {
        at: parameter,
        title: `${show(parameter)} could take ${code(slice)}`,
        detail: "A caller that has only a slice must allocate to call it.",
      };
    }
  },
};
