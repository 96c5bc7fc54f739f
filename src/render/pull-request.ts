/** A review as it is posted on a pull request: a body, and a comment for each finding that has a line. */

import type { Finding, Report } from "../contract/report.ts";
import { isAtLeast } from "../contract/vocabulary.ts";
import { isRequired } from "../engine/synthesis/decide.ts";
import type { Assets } from "../shared/assets.ts";
import { code, plural } from "../shared/wording.ts";
import { headlineOf, nextStepOf } from "./headline.ts";
import { detailsOf } from "./markdown.ts";
import { fill, suggestionBlock } from "./markdown-text.ts";
import { decisionsOf, isDoubted, placeOf } from "./view/findings.ts";

const MAX_LISTED = 10;
/** Leaves room in a comment for the rest of it. */
const MAX_SUGGESTION_LENGTH = 20_000;

export interface Posting {
  /** New findings that get a comment of their own. */
  inline: readonly Finding[];
  /** The other new ones. */
  others: readonly Finding[];
  /** Earlier findings that are gone. */
  fixed: number;
  isFirst: boolean;
}

function viewOf(finding: Finding): object {
  // A comment stands beside its own lines, so only evidence from elsewhere needs quoting.
  const isBeside = finding.evidence.every(
    ({ file, line, note }) =>
      file === finding.file && line >= finding.line && line <= finding.end_line && note !== "removed",
  );
  return { ...detailsOf(finding), isBeside };
}

export function renderComment(finding: Finding, takesSuggestion: boolean, assets: Assets): string {
  const text = takesSuggestion ? finding.replacement?.text : undefined;
  const suggestion = text !== undefined && text.length <= MAX_SUGGESTION_LENGTH && suggestionBlock(text);
  return fill(assets.template("pull-request-comment"), { ...viewOf(finding), suggestion });
}

/** Shows fewer findings, and then fewer of the other lists, until it fits. */
export function renderReviewBody(
  report: Report,
  { inline, others, fixed, isFirst }: Posting,
  maxLength: number,
  assets: Assets,
): string {
  const required = report.findings.filter(isRequired);
  const isDetailed = (one: Finding): boolean => !one.discussed && (isAtLeast(one.severity, "Medium") || isDoubted(one));
  const standing = report.findings.filter(({ cleared }) => !cleared).length - inline.length - others.length;
  const line = (one: Finding): object => ({
    ...one,
    place: placeOf(one),
    credit: one.discussed && `raised by ${code(one.discussed.by)}`,
  });
  for (let count = Math.max(others.length, MAX_LISTED); ; count = Math.floor(count * 0.7)) {
    const shown = others.slice(0, count);
    const listed = Math.min(count, MAX_LISTED);
    const text = fill(assets.template("pull-request-review"), {
      id: report.id,
      headline: headlineOf(report),
      summary: report.overall.summary,
      nextStep: nextStepOf(report),
      since:
        !isFirst &&
        `Since the last review: ${inline.length + others.length} new, ${fixed} fixed, ${standing} as before.`,
      required: required.slice(0, listed).map(line),
      moreRequired: Math.max(0, required.length - listed),
      gaps: report.gaps.slice(0, count),
      decisions: decisionsOf(report).slice(0, listed),
      detailed: shown.filter(isDetailed).map(viewOf),
      minor: shown.filter((one) => !isDetailed(one)).map(line),
      minorCount: plural(shown.filter((one) => !isDetailed(one)).length, "other finding"),
      more: others.length - shown.length,
    });
    if (text.length <= maxLength || count === 0) return text;
  }
}
