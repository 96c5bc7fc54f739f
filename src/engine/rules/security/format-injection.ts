import { sinkUses } from "../../../code/flow/sinks.ts";
import type { CodeRule } from "../rule.ts";
import { type Flow, flowsTo, tell } from "./flows.ts";

/** A parameter with no arguments after it is a message. With some, it is a format that the caller chose. */
function isText({ taint, use: { node, values } }: Flow): boolean {
  if (taint.origin !== "unknown") return true;
  return taint.steps[0]?.kind === "parameter" && node.kind === "call" && node.args.at(-1) === values[0];
}

export const formatInjection: CodeRule = {
  id: "format-injection",
  summary: "Input is used as the format of `printf` or one of its kin.",
  severity: "High",
  confidence: 92,
  effort: "XS",
  source: "CWE-134",
  roles: { example: "Medium", script: "Medium" },
  lintedAs: ["clang-diagnostic-format-security"],
  hazard: "format",
  *check(context) {
    for (const flow of flowsTo("format", sinkUses(context.source, "format"), context, isText)) {
      const { subject, origin, value, sink, path, place } = tell(flow, context);
      yield {
        ...place,
        title: `${subject} is the format of ${sink}`,
        detail: `${origin} and is read as a format (${path}). With \`%x\` whoever supplies it reads the stack, and with \`%n\` writes to memory.`,
        check: `On a local copy, give ${value} the value \`%p %p %p\`: addresses are printed.`,
        ...(flow.taint.origin === "unknown" ? { severity: "Medium", confidence: 80 } : { certainty: "proven" }),
      };
    }
  },
};
