import type { Finding, Overall, SpecialistReport } from "../../contract/report.ts";
import { isAtLeast, SEVERITIES } from "../../contract/vocabulary.ts";
import { sum } from "../../shared/collections.ts";
import { code, listed, plural } from "../../shared/wording.ts";

const RISKS = { Critical: "CRITICAL", High: "HIGH", Medium: "MEDIUM", Low: "LOW", Info: "INFO" } as const;

export function blocks({ label, cleared }: Pick<Finding, "label" | "cleared">): boolean {
  return !cleared && (label === "blocking" || label === "BLOCKED");
}

export function shutsGate(finding: Pick<Finding, "label" | "cleared" | "priority">): boolean {
  return blocks(finding) || (!finding.cleared && finding.priority === "P1");
}

/** What the author is asked to do before merging. */
export function isRequired(finding: Finding): boolean {
  return shutsGate(finding) || (!finding.cleared && isAtLeast(finding.severity, "High"));
}

function riskOf(findings: readonly Finding[]): Overall["risk"] {
  const worst = SEVERITIES.find((severity) => findings.some((finding) => finding.severity === severity)) ?? "Info";
  const criticals = findings.filter(({ severity }) => severity === "Critical").length;
  return criticals === 1 ? "HIGH" : RISKS[worst];
}

function confidenceOf(findings: readonly Finding[], specialists: readonly SpecialistReport[]): number {
  const weight = sum(findings, ({ score }) => score);
  if (weight > 0) return Math.round(sum(findings, ({ score, confidence }) => score * confidence) / weight);
  const passes = specialists
    .flatMap(({ rules, model }) => [rules, model])
    .filter((state) => state !== "off" && state !== "skipped");
  return passes.length === 0
    ? 100
    : Math.round((100 * passes.filter((state) => state === "done").length) / passes.length);
}

function summaryOf(findings: readonly Finding[], { complete, fileCount, narrowedTo }: Standing): string {
  const part = narrowedTo && listed(narrowedTo.map(code), 3);
  if (fileCount === 0 && complete) return part ? `No changes in ${part}.` : "No changes to review.";
  const counts = SEVERITIES.map((severity) => ({
    severity,
    count: findings.filter((one) => one.severity === severity).length,
  }));
  const found = counts.filter(({ count }) => count > 0).map(({ severity, count }) => `${count} ${severity}`);
  const files = plural(fileCount, "file");
  const kinds =
    found.length > 1
      ? `${findings.length} findings (${found.join(", ")})`
      : `${found[0] ?? "No"} ${findings.length === 1 ? "finding" : "findings"}`;
  const result = `${kinds} in a change to ${files}${part ? ` in ${part}` : ""}.`;
  return complete ? result : `${result} The review did not finish, so there may be more.`;
}

export interface Standing {
  complete: boolean;
  areGapsAccepted: boolean;
  hasUnreadSource: boolean;
  /** The base already holds the whole change. */
  isRedundant: boolean;
  fileCount: number;
  narrowedTo?: readonly string[];
}

/** The decision is computed from the findings alone. Nothing in the change or in a model's reply can set it. */
export function decide(all: readonly Finding[], specialists: readonly SpecialistReport[], standing: Standing): Overall {
  const { complete, areGapsAccepted, hasUnreadSource, isRedundant } = standing;
  const findings = all.filter(({ cleared }) => !cleared);
  const asksChanges = findings.some(({ severity }) => isAtLeast(severity, "High"));
  const decision = findings.some(blocks) ? "BLOCK" : asksChanges ? "APPROVE_WITH_CHANGES" : "APPROVE";
  const approves = decision === "APPROVE" && complete && !hasUnreadSource;
  const verdict = decision === "BLOCK" ? "REQUEST_CHANGES" : approves ? "APPROVE" : "COMMENT";
  const cleared =
    all.length > findings.length
      ? ` ${plural(all.length - findings.length, "finding has", "findings have")} been cleared.`
      : "";
  return {
    risk: riskOf(findings),
    decision,
    confidence: confidenceOf(findings, specialists),
    verdict: isRedundant ? "CLOSE" : verdict,
    complete,
    gate: (complete || areGapsAccepted) && !findings.some(shutsGate) ? "open" : "shut",
    summary: summaryOf(findings, standing) + cleared,
  };
}

export function actionsFor(findings: readonly Finding[], complete: boolean): string[] {
  const fixes = findings
    .filter(isRequired)
    .map(
      ({ id, file, line, title, label }) =>
        `${label === "BLOCKED" ? "Decide on" : "Fix"} ${id} at ${code(`${file}:${line}`)}: ${title}`,
    );
  return complete ? fixes : [...fixes, "Run the review again, or check by hand what it did not finish"];
}
