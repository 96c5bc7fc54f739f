import type { Message, ReportingDescriptor } from "sarif";
import type { Finding } from "../contract/report.ts";
import { foremost, SEVERITIES, type Severity } from "../contract/vocabulary.ts";
import { ruleOf } from "../engine/family.ts";
import { groupBy } from "../shared/collections.ts";
import { listed } from "../shared/wording.ts";
import { visible } from "./markdown-text.ts";

/** In a SARIF message, braces make a placeholder and brackets a link (§3.11.5 and §3.11.6). */
export function escaped(text: string): string {
  return visible(text)
    .replace(/[\\[\]]/g, "\\$&")
    .replace(/[{}]/g, "$&$&");
}

export function messageOf(...paragraphs: string[]): Message & { text: string } {
  return { text: paragraphs.map(escaped).join("\n\n") };
}

/** One score inside each of GitHub's bands. */
const SECURITY_SCORES: Record<Severity, string> = {
  Critical: "9.5",
  High: "8.0",
  Medium: "5.5",
  Low: "2.0",
  Info: "0.5",
};

export const INCOMPLETE_RULE: ReportingDescriptor = {
  id: "review-incomplete",
  shortDescription: { text: "The review did not finish." },
  fullDescription: { text: "Part of the review did not finish, so a lack of other results is not a pass." },
  help: { text: "Run the review again, or check by hand what it did not finish." },
  defaultConfiguration: { level: "error" },
};

function isUnverified({ origin, evidence_tier: tier }: Finding): boolean {
  return origin === "model" && tier === "self-assessment";
}

/** GitHub grades an alert by its rule, so a claim that nothing confirmed cannot share one with those that were upheld. */
export function ruleIdOf(finding: Finding): string {
  return isUnverified(finding) ? `${finding.rule}-unverified` : finding.rule;
}

function summaryOf(finding: Finding): string {
  const kind = finding.category.toLowerCase();
  if (finding.origin === "model")
    return isUnverified(finding) ? `A model's ${kind} claim that was not verified.` : `A model's ${kind} finding.`;
  const [tool] = finding.origin === "tool" ? (finding.tools ?? []) : [];
  if (tool) return `A ${kind} finding of ${tool.name}.`;
  const rule = ruleOf(finding);
  return rule?.summary ?? `A ${kind} finding.`;
}

function descriptorOf(id: string, first: Finding, findings: readonly Finding[]): ReportingDescriptor {
  const summary = summaryOf(first);
  const sources = [...new Set(findings.map(({ source }) => source))];
  const standing = findings.filter(({ cleared }) => !cleared).map(({ severity }) => severity);
  const worst = foremost(SEVERITIES, standing) ?? "Info";
  const hasOneFix =
    first.suggested_fix !== "" && findings.every(({ suggested_fix }) => suggested_fix === first.suggested_fix);
  const weaknesses = sources.filter((one) => /^CWE-\d+$/.test(one)).map((one) => `external/cwe/${one.toLowerCase()}`);
  return {
    id,
    shortDescription: messageOf(summary),
    fullDescription: messageOf(summary),
    help: messageOf(
      summary,
      hasOneFix && first.label !== "BLOCKED" ? `Fix: ${first.suggested_fix}` : "Each result says what to do.",
      `It rests on ${listed(sources)}.`,
    ),
    properties: {
      tags: [first.category.toLowerCase(), ...weaknesses.slice(0, 5)],
      precision: isUnverified(first) ? "low" : first.confidence >= 85 ? "high" : "medium",
      ...(first.category === "Security" && !isUnverified(first) && { "security-severity": SECURITY_SCORES[worst] }),
    },
  };
}

export function rulesOf(findings: readonly Finding[]): ReportingDescriptor[] {
  return [...groupBy(findings, ruleIdOf)].flatMap(([id, group]) =>
    group[0] ? [descriptorOf(id, group[0], group)] : [],
  );
}
