/** The words that every format opens with. */

import { caveatsIn } from "../contract/gaps.ts";
import type { Report } from "../contract/report.ts";
import { blocks } from "../engine/synthesis/decide.ts";

export function isSizeOnly({ specialists }: Report): boolean {
  return specialists.every(({ rules }) => rules === "off");
}

export function hasNoChanges({ files, overall, pull_request: pull, narrowed_to: paths }: Report): boolean {
  return files.length === 0 && overall.complete && !pull && !paths;
}

export function headlineOf(report: Report): string {
  const { overall } = report;
  const decision = overall.decision.replaceAll("_", " ");
  if (isSizeOnly(report)) return "SIZE ONLY";
  if (overall.verdict === "CLOSE") return "CLOSE";
  if (overall.complete && caveatsIn(report).length > 0)
    return `${decision} (${report.narrowed_to ? "in part" : "preview"})`;
  if (overall.complete) return decision;
  return overall.decision === "APPROVE" ? "INCOMPLETE" : `${decision} (incomplete)`;
}

export function nextStepOf(report: Report): string {
  const { overall, findings, complexity } = report;
  if (isSizeOnly(report))
    return `Its complexity is ${complexity.score}, and a review takes about ${complexity.review_minutes} minutes.`;
  if (overall.verdict === "CLOSE")
    return "The base branch already holds all of this change, so the pull request can be closed.";
  if (overall.decision === "BLOCK") {
    const onlyDecisions = !findings.some((finding) => blocks(finding) && finding.label === "blocking");
    return `Do not merge yet. ${onlyDecisions ? "Someone has to take the decisions below." : "Fix what blocks, push, and review again."}`;
  }
  if (!overall.complete && !report.gaps_accepted)
    return "Do not rely on this review alone. Run it again, or check by hand what it did not finish.";
  if (overall.gate === "shut") return "Fix the P1 findings before merging: they keep the ship gate shut.";
  if (report.narrowed_to) return "The rest of the change was not reviewed: review all of it before merging.";
  if (caveatsIn(report).length > 0) return "This is a preview: the committed settings decide whether it may merge.";
  if (overall.decision === "APPROVE_WITH_CHANGES")
    return "Deal with the High findings, or say why they can wait, and then merge.";
  return "Nothing found stands in the way of merging.";
}
