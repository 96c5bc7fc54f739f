/** A review as remarks on lines, for the formats that other tools read. Backticks mark code. */

import type { Evidence, Finding, Place, Replacement, Report, Review } from "../contract/report.ts";
import { isAtLeast } from "../contract/vocabulary.ts";
import { shutsGate } from "../engine/synthesis/decide.ts";
import { code, plural } from "../shared/wording.ts";
import { headlineOf, nextStepOf } from "./headline.ts";
import { visible } from "./markdown-text.ts";
import { linesOfPatch } from "./patch-lines.ts";
import { doubtOf, fixCodeOf, gradeOf } from "./view/findings.ts";

export const TOOL_NAME = "deep-review";
const MAX_ANNOTATIONS = 5000;

export type AnnotationLevel = "error" | "warning" | "note";

export interface Annotation {
  finding: Finding;
  /** 1 for the finding itself, and onwards for its `places`. */
  occurrence: number;
  file: string;
  line: number;
  endLine: number;
  paragraphs: string[];
  /** A suggested fix that is code, which follows the paragraphs. */
  fixCode: string | null;
  related: Evidence[];
  replacement: Replacement | undefined;
}

/** An error is exactly what shuts the gate, so a tool that fails on errors agrees with it. */
export function levelOf(finding: Finding): AnnotationLevel {
  if (shutsGate(finding)) return "error";
  return !finding.cleared && isAtLeast(finding.severity, "Medium") ? "warning" : "note";
}

function openingOf(finding: Finding, title: string): string[] {
  const { id, cleared, side } = finding;
  const doubt = doubtOf(finding);
  return [
    `${title.replace(/\.$/, "")} (${gradeOf(finding)}, ${id}).`,
    cleared ? `Cleared${cleared.by ? ` by ${cleared.by}` : ""}: ${cleared.rationale}` : "",
    doubt && `Not verified. ${doubt}`,
    side === "old" ? "The change deletes this file, so the lines are those of the old side." : "",
  ].filter(Boolean);
}

function annotationOf(finding: Finding): Annotation {
  const { file, line, end_line: endLine, replacement, quick_check: check, options = [] } = finding;
  const isDecision = finding.label === "BLOCKED";
  const fixCode = isDecision ? null : fixCodeOf(finding);
  const advice = isDecision
    ? [`Why a person must decide: ${finding.why_human_judgment ?? ""}`, ...options.map((one) => `Option: ${one}`)]
    : [finding.suggested_fix && `Fix: ${fixCode === null ? finding.suggested_fix : ""}`];
  // A tool applies the text unseen, so it must hide nothing.
  const isOffered =
    replacement && finding.side === "new" && !finding.cleared && visible(replacement.text) === replacement.text;
  return {
    finding,
    occurrence: 1,
    file,
    line,
    endLine,
    paragraphs: [
      ...openingOf(finding, finding.title),
      finding.detail,
      finding.consequence ?? "",
      check ? `To check: ${check}` : "",
      ...advice,
    ].filter(Boolean),
    fixCode,
    related: finding.evidence.filter(
      (one) => one.file !== file || one.line < line || one.line > endLine || one.note === "removed",
    ),
    replacement: isOffered ? replacement : undefined,
  };
}

/** A place that is a finding of its own has its own annotation. */
const repeatedPlaces = ({ places }: Finding): Place[] => places.filter(({ finding }) => !finding);

function repeatsOf(finding: Finding): Annotation[] {
  const first = (file?: string): string =>
    file ? `at ${code(`${finding.file}:${finding.line}`)}` : `on line ${finding.line}`;
  return repeatedPlaces(finding)
    .slice(0, MAX_ANNOTATIONS)
    .map(({ file, line, end_line: endLine, title }, at) => ({
      finding,
      occurrence: at + 2,
      file: file ?? finding.file,
      line,
      endLine,
      paragraphs: [...openingOf(finding, title), `The same fault as ${first(file)}, where the fix is given.`],
      fixCode: null,
      related: [],
      replacement: undefined,
    }));
}

/** Repeats come last, so they are the first to be left out. */
export function annotationsOf({ findings }: Report): { annotations: Annotation[]; omission: string | null } {
  const annotations = findings.slice(0, MAX_ANNOTATIONS).map(annotationOf);
  let total = findings.length;
  for (const finding of findings) {
    total += repeatedPlaces(finding).length;
    if (annotations.length < MAX_ANNOTATIONS)
      annotations.push(...repeatsOf(finding).slice(0, MAX_ANNOTATIONS - annotations.length));
  }
  const left = total - annotations.length;
  return {
    annotations,
    omission: left > 0 ? `Left out here: ${plural(left, "place")}. The JSON report has them all.` : null,
  };
}

export function standingOfReview(report: Report): string {
  const { overall, gaps_accepted: accepted } = report;
  const state = overall.complete ? "complete" : `incomplete${accepted ? ", which a person has accepted" : ""}`;
  return `Review: ${headlineOf(report)}. ${overall.summary} The review is ${state}, and the gate is ${overall.gate}. ${nextStepOf(report)}`;
}

/** Where to say something about the whole review: tools show only what is on an added line. */
export function anchorOf({ report, patches }: Review): { path: string; line: number } | null {
  for (const { path, patch } of patches)
    for (const line of linesOfPatch(patch)) if (line.mark === "+" && line.new) return { path, line: line.new };
  const file = report.files.find(({ status }) => status !== "deleted") ?? report.files[0];
  return file ? { path: file.path, line: 1 } : null;
}
