import type { ChangeRule } from "../rule.ts";
import { textFaults } from "../text-faults.ts";

export const unverifiedDownload: ChangeRule = {
  id: "unverified-download",
  summary: "A download with no TLS, or with its checks off, is run or installed.",
  severity: "High",
  confidence: 88,
  effort: "S",
  source: "CWE-494",
  fix: "Fetch over HTTPS with the checks on, or compare a checksum before running it.",
  roles: { script: "High", example: "Low" },
  checkChange: (context) => textFaults("download", context),
};
