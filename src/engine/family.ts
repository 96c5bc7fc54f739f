/** What family a finding is in: its rule, its specialist, its row on the dashboard and its dimension. */

import type { Finding } from "../contract/report.ts";
import { type DashboardArea, type DIMENSIONS, SPECIALIST_NAMES, type SpecialistName } from "../contract/vocabulary.ts";
import { SPECIALISTS } from "./rules/index.ts";
import type { RuleInfo } from "./rules/rule.ts";

type Dimension = (typeof DIMENSIONS)[number];

const FAMILIES: Record<Finding["category"], { area: DashboardArea; dimension: Dimension }> = {
  Risk: { area: "Architecture", dimension: "Breaking changes" },
  Security: { area: "Security", dimension: "Security" },
  Pattern: { area: "Maintainability", dimension: "Code quality" },
  Tests: { area: "Testing", dimension: "Testing" },
  Convention: { area: "Maintainability", dimension: "Code quality" },
  Performance: { area: "Architecture", dimension: "Performance" },
  Documentation: { area: "Maintainability", dimension: "Documentation" },
  Correctness: { area: "Maintainability", dimension: "Correctness" },
};

const BY_ID = new Map(SPECIALISTS.flatMap(({ name, rules }) => rules.map((rule) => [rule.id, { name, rule }])));

/** What stands in place of a rule's id on a model's claim. */
export const modelRuleId = (specialist: SpecialistName): string => `model-${specialist}`;

export const isFromModel = ({ rule }: { rule: string }): boolean => rule.startsWith("model-");

/** Undefined for a model's claim. */
export const ruleOf = ({ rule }: { rule: string }): RuleInfo | undefined => BY_ID.get(rule)?.rule;

export function specialistOf({ rule }: { rule: string }): SpecialistName | undefined {
  return BY_ID.get(rule)?.name ?? SPECIALIST_NAMES.find((name) => modelRuleId(name) === rule);
}

export function areaOf(finding: Finding): DashboardArea {
  const area = ruleOf(finding)?.area ?? FAMILIES[finding.category].area;
  const isProjectsCall = finding.label === "BLOCKED" || finding.evidence_tier === "project-historical";
  return isProjectsCall && area !== "Compliance" ? "Governance" : area;
}

export function dimensionOf({ category, edge_case }: Finding): Dimension {
  return edge_case ? "Edge cases" : FAMILIES[category].dimension;
}
