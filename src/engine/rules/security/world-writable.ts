import type { ChangeRule } from "../rule.ts";
import { textFaults } from "../text-faults.ts";

export const worldWritable: ChangeRule = {
  id: "world-writable",
  summary: "A script or an image lets every user write to files.",
  severity: "Medium",
  confidence: 85,
  effort: "S",
  source: "CWE-732",
  roles: { script: "Medium" },
  checkChange: (context) => textFaults("mode", context),
};
