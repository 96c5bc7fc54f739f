import type { ChangeRule } from "../rule.ts";
import { textFaults } from "../text-faults.ts";

export const unguardedDelete: ChangeRule = {
  id: "unguarded-delete",
  summary: "`rm -r` deletes far more than was meant if a variable is empty or a `cd` fails.",
  severity: "High",
  confidence: 80,
  effort: "S",
  source: "CWE-73",
  lintedAs: ["SC2115"],
  roles: { script: "High", example: "Low" },
  checkChange: (context) => textFaults("deletion", context),
};
