import type { Overall } from "./report.ts";

export const FAIL_CONDITIONS = ["gate", "block", "changes", "incomplete"] as const;
export type FailCondition = (typeof FAIL_CONDITIONS)[number];

const TESTS: Record<FailCondition, (overall: Overall) => boolean> = {
  gate: ({ gate }) => gate === "shut",
  block: ({ decision }) => decision === "BLOCK",
  changes: ({ decision }) => decision !== "APPROVE",
  incomplete: ({ complete }) => !complete,
};

export function conditionsMet(conditions: readonly FailCondition[], overall: Overall): FailCondition[] {
  return conditions.filter((condition) => TESTS[condition](overall));
}
