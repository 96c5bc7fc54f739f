import type { Report } from "./report.ts";
import { isAtLeast, SEVERITIES } from "./vocabulary.ts";

export const FAIL_CONDITIONS = [
  "gate",
  "block",
  "changes",
  "incomplete",
  "critical",
  "high",
  "medium",
  "low",
  "info",
] as const;
export type FailCondition = (typeof FAIL_CONDITIONS)[number];

function metOf(condition: FailCondition, { overall, findings, gaps_accepted: accepted }: Report): FailCondition[] {
  const least = SEVERITIES.find((one) => one.toLowerCase() === condition);
  if (least) {
    if (findings.some(({ severity, cleared }) => !cleared && isAtLeast(severity, least))) return [condition];
    // What was not finished may hold such a finding.
    return overall.complete || accepted ? [] : ["incomplete"];
  }
  const isMet =
    (condition === "gate" && overall.gate === "shut") ||
    (condition === "block" && overall.decision === "BLOCK") ||
    (condition === "changes" && overall.decision !== "APPROVE") ||
    (condition === "incomplete" && !overall.complete);
  return isMet ? [condition] : [];
}

export function conditionsMet(conditions: readonly FailCondition[], report: Report): FailCondition[] {
  return [...new Set(conditions.flatMap((condition) => metOf(condition, report)))];
}
