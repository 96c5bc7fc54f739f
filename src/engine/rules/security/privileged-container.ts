import type { ChangeRule } from "../rule.ts";
import { textFaults } from "../text-faults.ts";

export const privilegedContainer: ChangeRule = {
  id: "privileged-container",
  summary: "A container gets the host's privileges, namespaces, root folder or runtime socket.",
  severity: "High",
  confidence: 85,
  effort: "S",
  source: "CWE-250",
  roles: { script: "High" },
  checkChange: (context) => textFaults("privilege", context),
};
