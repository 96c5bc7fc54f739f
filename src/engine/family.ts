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

/** Such as `tool:ruff/S608`. No tool can take one of our ids, or put markup into a post's marker. */
export function toolRuleId(tool: string, rule: string): string {
  return `tool:${tool.toLowerCase().replace(/[^\p{L}\d.]+/gu, "-")}/${rule.replace(/[^\p{L}\d_.@/:]+/gu, "-")}`;
}

export const isFromTool = ({ rule }: { rule: string }): boolean => rule.startsWith("tool:");

/** Undefined for a model's claim or another tool's result. */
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
