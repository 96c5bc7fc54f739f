import type { ChangeRule } from "../rule.ts";
import { textFaults } from "../text-faults.ts";

export const publicResource: ChangeRule = {
  id: "public-resource",
  summary: "A bucket, a database, or a port such as SSH is opened to the whole internet.",
  severity: "Critical",
  confidence: 85,
  effort: "S",
  source: "CWE-668",
  roles: { script: "Critical", example: "Low" },
  checkChange: (context) => textFaults("exposure", context),
};
