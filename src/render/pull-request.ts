/** A review as it is posted on a pull request: a body, and a comment for each finding that has a line. */

import type { Finding, Report } from "../contract/report.ts";
import { isRequired } from "../engine/synthesis/decide.ts";
import type { Assets } from "../shared/assets.ts";
import { code, plural, shortened } from "../shared/wording.ts";
import { headlineOf, nextStepOf } from "./headline.ts";
import { excerptOf } from "./markdown.ts";
import { addressOf, codeBlock, fill, inlineCode, suggestionBlock } from "./markdown-text.ts";
import {
  accountOf,
  actionOf,
  decisionsOf,
  doubtOf,
  fixCodeOf,
  gradeOf,
  groundsOf,
  leadingOf,
  othersThan,
  placeOf,
} from "./view/findings.ts";
import { unreadOf, whatChanged } from "./view/opening.ts";

const MAX_LISTED = 10;
const MAX_INSTRUCTION_PART = 1500;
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
  /** The review's page. */
  link?: string;
  /** The name by which comments can address the service, if it hears them. */
  botName?: string;
}

/** Whole by itself, since it is pasted into a tool that has not seen the review. */
function instructionFor(finding: Finding): string {
  const { file, line, end_line: end, title, suggested_fix: fix, replacement } = finding;
  const lines = line === end ? `line ${line}` : `lines ${line} to ${end}`;
  const parts = [
    `A code review reports this in ${file}, ${lines}: ${title.replace(/\.$/, "")}.`,
    accountOf(finding),
    fix && `Suggested fix: ${fix}`,
    replacement && `${actionOf(replacement)}\n${replacement.text}`.trim(),
  ].flatMap((part) => (part ? [shortened(part, MAX_INSTRUCTION_PART)] : []));
  return codeBlock([...parts, "Check that it still holds. If so, fix it and change nothing else."].join("\n"), "text");
}

function viewOf(finding: Finding): object {
  const fixCode = fixCodeOf(finding);
  const isDecision = finding.label === "BLOCKED";
  // A comment stands beside its own lines, so only evidence from elsewhere needs quoting.
  const isBeside = finding.evidence.every(
    ({ file, line, note }) =>
      file === finding.file && line >= finding.line && line <= finding.end_line && note !== "removed",
  );
  return {
    ...finding,
    place: placeOf(finding),
    grade: gradeOf(finding),
    grounds: groundsOf(finding),
    excerpt: finding.evidence.length > 0 && excerptOf(finding),
    account: accountOf(finding),
    isBeside,
    isDecision,
    choices: finding.options ?? [],
    fixText: !isDecision && fixCode === null && finding.suggested_fix,
    fixCode: !isDecision && fixCode !== null && codeBlock(fixCode),
    quickCheck: finding.quick_check ?? "",
    // What a person has to decide is not for an agent.
    instruction: !isDecision && instructionFor(finding),
  };
}

/** `fence` is the word that opens a suggestion, or null if the comment can take none. */
export function renderComment(finding: Finding, fence: string | null, assets: Assets, link?: string): string {
  const text = finding.replacement?.text;
  const suggestion =
    fence && text !== undefined && text.length <= MAX_SUGGESTION_LENGTH && suggestionBlock(text, fence);
  return fill(assets.template("pull-request-comment"), {
    ...viewOf(finding),
    suggestion,
    link: link && addressOf(link),
  });
}

/** Shows fewer findings, and then fewer of the other lists, until it fits. */
export function renderReviewBody(
  report: Report,
  { inline, others, fixed, isFirst, link, botName }: Posting,
  maxLength: number,
  assets: Assets,
): string {
  const required = report.findings.filter(isRequired);
  const isDetailed = (one: Finding): boolean => one.lead && !one.discussed;
  const unplaced = leadingOf(others).filter(isDetailed);
  const ordered = [...unplaced, ...othersThan([...inline, ...unplaced], others)];
  const named = [...new Set([...leadingOf(inline), ...required])].sort(
    (a, b) => Number(isRequired(b)) - Number(isRequired(a)),
  );
  const { pressing, routine, summary } = unreadOf(report);
  const standing = report.findings.filter(({ cleared }) => !cleared).length - inline.length - others.length;
  const line = (one: Finding): object => ({
    ...one,
    place: placeOf(one),
    credit: one.discussed
      ? `raised by ${code(one.discussed.by)}`
      : one.quieted
        ? "the team often dismisses these"
        : doubtOf(one) && "not verified",
  });
  for (let count = Math.max(others.length, MAX_LISTED); ; count = Math.floor(count * 0.7)) {
    const shown = ordered.slice(0, count);
    const listed = Math.min(count, MAX_LISTED);
    const text = fill(assets.template("pull-request-review"), {
      id: report.id,
      link: link && addressOf(link),
      hint: botName && named[0] && inlineCode(`@${botName} clear ${named[0].id}: why`),
      headline: headlineOf(report),
      summary: report.overall.summary,
      nextStep: nextStepOf(report),
      since:
        !isFirst &&
        `Since the last review: ${inline.length + others.length} new, ${fixed} fixed, ${standing} as before.`,
      whatChanged: isFirst && whatChanged(report),
      named: named.slice(0, listed).map(line),
      moreNamed: Math.max(0, named.length - listed),
      gaps: [...pressing.slice(0, count).map(({ text }) => text), ...(summary ? [summary] : [])],
      routineGaps: routine.slice(0, count).map(({ text }) => text),
      decisions: decisionsOf(report).slice(0, listed),
      detailed: shown.filter(isDetailed).map(viewOf),
      minor: shown.filter((one) => !isDetailed(one)).map(line),
      minorCount: plural(shown.filter((one) => !isDetailed(one)).length, "other finding"),
      more: ordered.length - shown.length,
    });
    if (text.length <= maxLength || count === 0) return text;
  }
}
