/** GitLab's Code Quality report. It shows a description as plain text, in one row. */

import type { Finding, Review } from "../contract/report.ts";
import { isAtLeast } from "../contract/vocabulary.ts";
import { shutsGate } from "../engine/synthesis/decide.ts";
import { wellFormed } from "../shared/text.ts";
import { shortened } from "../shared/wording.ts";
import { type Annotation, anchorOf, annotationsOf, standingOfReview } from "./annotations.ts";
import { visible } from "./markdown-text.ts";

const MAX_DESCRIPTION_LENGTH = 1000;
const MAX_GAPS = 50;

interface Issue {
  description: string;
  check_name: string;
  /** Equal ones become one row, and tell GitLab what is new since the target's pipeline. */
  fingerprint: string;
  severity: "info" | "minor" | "major" | "critical" | "blocker";
  location: { path: string; lines: { begin: number; end: number } };
}

/** The two highest are exactly what shuts the gate. */
function severityOf(finding: Finding): Issue["severity"] {
  if (shutsGate(finding)) return finding.severity === "Critical" ? "blocker" : "critical";
  if (finding.cleared || !isAtLeast(finding.severity, "Low")) return "info";
  return isAtLeast(finding.severity, "Medium") ? "major" : "minor";
}

const rowOf = (text: string): string => shortened(visible(text.replace(/\s+/g, " ").trim()), MAX_DESCRIPTION_LENGTH);

function issueOf({ finding, occurrence, file, line, endLine, paragraphs, fixCode }: Annotation): Issue {
  return {
    description: rowOf([...paragraphs, fixCode ?? ""].join(" ")),
    check_name: finding.rule,
    fingerprint: `${finding.fingerprint}:${occurrence}`,
    severity: severityOf(finding),
    location: { path: wellFormed(file), lines: { begin: line, end: endLine } },
  };
}

/** The format has no place for the whole, and an empty list reads as all clear. So what was not looked at gets rows. */
function gapsOf(review: Review, omission: string | null): Issue[] {
  const { id, overall, unfinished = [], gaps } = review.report;
  const { path, line } = anchorOf(review) ?? { path: ".", line: 1 };
  const row = (name: string, severity: Issue["severity"], text: string, at = 0): Issue => ({
    description: rowOf(text),
    check_name: name,
    // Always new, or the same row in the target's report would hide it.
    fingerprint: `${name}:${id}:${at}`,
    severity,
    location: { path: wellFormed(path), lines: { begin: line, end: line } },
  });
  const texts = [...new Set([...unfinished, ...gaps])].slice(0, MAX_GAPS).map((text) => `Not looked at: ${text}`);
  const severity = overall.gate === "shut" ? "critical" : "info";
  return [
    ...(overall.complete ? [] : [row("review-incomplete", severity, standingOfReview(review.report))]),
    ...[...texts, ...(omission ? [omission] : [])].map((text, at) => row("review-gap", "info", text, at)),
  ];
}

export function renderCodeQuality(review: Review): string {
  const { annotations, omission } = annotationsOf(review.report);
  return `${JSON.stringify([...annotations.map(issueOf), ...gapsOf(review, omission)])}\n`;
}
