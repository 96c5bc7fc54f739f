import type { ChangeRule } from "../rule.ts";
import { textFaults } from "../text-faults.ts";

export const resourceDestroyed: ChangeRule = {
  id: "resource-destroyed",
  summary: "A resource that holds data will be destroyed or replaced, or loses its protection.",
  severity: "High",
  confidence: 85,
  effort: "S",
  source: "Terraform:lifecycle",
  roles: { script: "High" },
  checkChange: (context) => textFaults("destruction", context),
};
