import type { ChangeRule } from "../rule.ts";
import { textFaults } from "../text-faults.ts";

export const secretInImage: ChangeRule = {
  id: "secret-in-image",
  summary: "A build argument or a file of credentials stays in a container image.",
  severity: "High",
  confidence: 80,
  effort: "S",
  source: "CWE-538",
  roles: { script: "High", example: "Low" },
  checkChange: (context) => textFaults("baked-secret", context),
};
