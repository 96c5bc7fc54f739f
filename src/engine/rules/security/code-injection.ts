import { sinkUses } from "../../../code/flow/sinks.ts";
import type { CodeRule } from "../rule.ts";
import { type Injection, injections } from "./injection.ts";

const code: Injection = {
  hazard: "code",
  target: "code that is run",
  harm: "run code of their own with this program's rights",
  probe: { input: "`7*7`, or `{{7*7}}` in a template", sign: "it comes out as 49" },
  // A method, class or module that is chosen by name is held to a family by a constant prefix.
  looksThePart: ({ taint }) => taint.before === "",
  suspects: () => true,
};

export const codeInjection: CodeRule = {
  id: "code-injection",
  summary: "Request input, or a value of unknown origin, is evaluated as code, an expression or a template.",
  severity: "Critical",
  confidence: 95,
  effort: "M",
  source: "CWE-94",
  lintedAs: [
    "no-eval",
    "no-new-func",
    "no-implied-eval",
    "noGlobalEval",
    "S102",
    "S307",
    "B102",
    "B307",
    "Security/Eval",
  ],
  roles: { example: "Medium", script: "Medium" },
  hazard: "code",
  check: (context) => injections(code, sinkUses(context.source, "code"), context),
};
