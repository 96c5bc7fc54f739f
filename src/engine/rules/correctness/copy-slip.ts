import type { ChangeRule, CodeRule } from "../rule.ts";
import { displacedVariables } from "./copy-slip/displaced.ts";
import { misledGuards } from "./copy-slip/guards.ts";
import { neglected } from "./copy-slip/neglected.ts";
import { opposites } from "./copy-slip/opposites.ts";
import { twins } from "./copy-slip/twins.ts";

export const copySlip: CodeRule & ChangeRule = {
  id: "copy-slip",
  summary:
    "One name stands where its twin was meant: a copy half adapted, two values swapped, or a result passed over.",
  severity: "Medium",
  confidence: 80,
  effort: "XS",
  source: "CWE-688",
  roles: { script: "Low", example: "Low" },
  check(context) {
    const hits = [...opposites(context), ...twins(context), ...neglected(context), ...misledGuards(context)];
    // Two of the searches may come upon the same slip.
    const lines = hits.map(({ at }) => context.source.lineAt(at.start));
    return hits.filter((_, at) => lines.indexOf(lines[at] ?? 0) === at);
  },
  checkChange: displacedVariables,
};
