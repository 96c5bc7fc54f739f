/** reviewdog's diagnostic format. It posts a message as Markdown, so text is escaped as for a comment. */

import type { Review } from "../contract/report.ts";
import { wellFormed } from "../shared/text.ts";
import { code } from "../shared/wording.ts";
import {
  type Annotation,
  type AnnotationLevel,
  anchorOf,
  annotationsOf,
  levelOf,
  standingOfReview,
  TOOL_NAME,
} from "./annotations.ts";
import { codeBlock, prose } from "./markdown-text.ts";
import { gradeOf, placeOf } from "./view/findings.ts";

const SEVERITIES = { error: "ERROR", warning: "WARNING", note: "INFO" } as const;
const MAX_LISTED = 50;

/** Without columns, a range is whole lines and includes the last. */
interface Range {
  start: { line: number };
  end: { line: number };
}

interface Location {
  path: string;
  range?: Range;
}

interface Diagnostic {
  message: string;
  location?: Location;
  severity: (typeof SEVERITIES)[AnnotationLevel];
  code: { value: string };
  suggestions?: Array<{ range: Range; text: string }>;
  related_locations?: Array<{ message: string; location: Location }>;
}

function rangeOf(line: number, endLine: number): Range {
  return { start: { line }, end: { line: endLine } };
}

function locationOf(path: string, line: number, endLine = line): Location {
  return { path: wellFormed(path), range: rangeOf(line, endLine) };
}

function diagnosticOf({
  finding,
  file,
  line,
  endLine,
  paragraphs,
  fixCode,
  related,
  replacement,
}: Annotation): Diagnostic {
  // reviewdog knows only the new side, where a deleted file has no lines.
  const isOld = finding.side === "old" && file === finding.file;
  const texts = isOld ? [`At ${code(`${finding.file}:${line}`)}:`, ...paragraphs] : paragraphs;
  return {
    message: [...texts.map(prose), ...(fixCode === null ? [] : [codeBlock(fixCode)])].join("\n\n"),
    location: isOld ? { path: wellFormed(finding.file) } : locationOf(file, line, endLine),
    severity: SEVERITIES[levelOf(finding)],
    code: { value: finding.rule },
    suggestions: replacement && [{ range: rangeOf(replacement.line, replacement.end_line), text: replacement.text }],
    related_locations: related
      .filter(({ file }) => !isOld || file !== finding.file)
      .map((one) => ({
        message: prose(`${one.note ? `${one.note}: ` : ""}${code(one.quote)}`),
        location: locationOf(one.file, one.line),
      })),
  };
}

function listOf(title: string, items: readonly string[]): string[] {
  if (items.length === 0) return [];
  const rest = items.length > MAX_LISTED ? [`and ${items.length - MAX_LISTED} more in the JSON report`] : [];
  return [title, [...items.slice(0, MAX_LISTED), ...rest].map((item) => `- ${prose(item)}`).join("\n")];
}

/** The format has no place for the whole, and reviewdog's default filter drops what is not on an added line. */
function summaryOf(review: Review, omission: string | null): Diagnostic {
  const { report } = review;
  const anchor = anchorOf(review);
  const deleted = report.findings
    .filter(({ side, cleared }) => side === "old" && !cleared)
    .map((one) => `${one.id} ${gradeOf(one)} at ${placeOf(one)}: ${one.title}`);
  return {
    message: [
      prose(standingOfReview(report)),
      ...listOf("Not looked at:", [...new Set([...(report.unfinished ?? []), ...report.gaps])]),
      ...listOf("In deleted files:", deleted),
      ...(omission ? [omission] : []),
    ].join("\n\n"),
    location: anchor ? locationOf(anchor.path, anchor.line) : undefined,
    severity: report.overall.gate === "shut" ? "ERROR" : report.overall.complete ? "INFO" : "WARNING",
    code: { value: report.overall.complete ? "review-summary" : "review-incomplete" },
  };
}

export function renderRdjson(review: Review): string {
  const { annotations, omission } = annotationsOf(review.report);
  const diagnostics = [summaryOf(review, omission), ...annotations.map(diagnosticOf)];
  return `${JSON.stringify({ source: { name: TOOL_NAME }, diagnostics })}\n`;
}
