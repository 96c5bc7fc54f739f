/** A terminal shows the end of what was printed, so the detail comes first and the verdict last. */

import { type Gap, gapsIn } from "../../../contract/gaps.ts";
import type { Finding, Patches, Report, Review } from "../../../contract/report.ts";
import { isAtLeast } from "../../../contract/vocabulary.ts";
import { isRequired } from "../../../engine/synthesis/decide.ts";
import { hasNoChanges, headlineOf, isSizeOnly, nextStepOf } from "../../../render/headline.ts";
import { linesOfPatch } from "../../../render/patch-lines.ts";
import {
  accountOf,
  actionOf,
  decisionsOf,
  doubtOf,
  fixCodeOf,
  leadingOf,
  othersThan,
  quietNoteOf,
} from "../../../render/view/findings.ts";
import { addedSuppressions, methodOf, sinceOf, splitOf, unansweredEfforts } from "../../../render/view/report.ts";
import { sum } from "../../../shared/collections.ts";
import { listed, shortened } from "../../../shared/wording.ts";
import { isFixable } from "../fix/offers.ts";
import { withFlagNames } from "../flags.ts";
import type { TerminalStyle } from "./style.ts";
import { oneLine } from "./text.ts";

const CONTEXT_LINES = 1;
const MAX_MARKED_LINES = 4;
const MAX_EVIDENCE = 4;

function linesOf(patch: string, side: Finding["side"]): Map<number, string> {
  const lines = new Map<number, string>();
  for (const { [side]: number, text } of linesOfPatch(patch)) if (number !== null) lines.set(number, text);
  return lines;
}

function frameOf(finding: Finding, patches: Patches, style: TerminalStyle): string[] {
  const { dim, red, bold } = style.colours;
  const { file, line, evidence } = finding;
  const known = linesOf(patches.find(({ path }) => path === file)?.patch ?? "", finding.side);
  const last = Math.min(finding.end_line, line + MAX_MARKED_LINES - 1);
  const rows: Array<{ number: number; text: string }> = [];
  for (let number = line - CONTEXT_LINES; known.has(line) && number <= last + CONTEXT_LINES; number++) {
    const text = known.get(number);
    if (text?.trim() || number === line) rows.push({ number, text: oneLine(text ?? "") });
  }
  const margin = Math.min(...rows.map(({ text }) => text.search(/\S|$/)));
  const digits = String(last + CONTEXT_LINES).length;
  const frame = rows.map(({ number, text }) => {
    const source = shortened(text.slice(margin), style.width - digits - 8);
    const gutter = `${String(number).padStart(digits)} │`;
    return number >= line && number <= last
      ? `  ${red(">")} ${dim(gutter)} ${bold(source)}`
      : `    ${dim(`${gutter} ${source}`)}`;
  });
  const beyond = evidence.filter(
    (one) => one.note === "removed" || one.file !== file || !rows.some(({ number }) => number === one.line),
  );
  const cited = beyond.slice(0, MAX_EVIDENCE).map((one) => {
    const place = `${one.file === file ? "line " : `${one.file}:`}${one.line}${one.note ? `, ${one.note}` : ""}:`;
    return style.wrapped(`${dim(oneLine(place))} ${shortened(oneLine(one.quote).trim(), style.width)}`, "    ");
  });
  const more = beyond.length - cited.length;
  return [...frame, ...cited, ...(more > 0 ? [dim(`    and ${more} more`)] : [])];
}

const MAX_DETAILED = 20;
const MAX_LISTED = 10;

function gradeOf({ id, severity, label }: Finding, { colours }: TerminalStyle): string {
  const paint = isAtLeast(severity, "High") ? colours.red : severity === "Medium" ? colours.yellow : colours.blue;
  return paint(colours.bold(`${oneLine(id)} ${label === "BLOCKED" ? "Decide" : severity}`));
}

function placeOf({ file, line, side }: Finding): string {
  return `${oneLine(file)}:${line}${side === "old" ? " (old side)" : ""}`;
}

export function findingLine(finding: Finding, style: TerminalStyle): string {
  const doubt = doubtOf(finding) && " (not verified)";
  return `${gradeOf(finding, style)} ${style.colours.dim(placeOf(finding))} ${style.prose(finding.title + doubt)}`;
}

function detailOf(finding: Finding, { patches }: Review, style: TerminalStyle): string[] {
  const { bold, dim, green } = style.colours;
  const { replacement, options = [], why_human_judgment: question, suggested_fix: fix } = finding;
  const say = (label: string, text: string): string => style.wrapped(`${bold(label)} ${style.prose(text)}`, "  ");
  const block = (text: string): string[] => text.split("\n").map((line) => `    ${green(oneLine(line))}`);
  const lines = [
    style.wrapped(`${gradeOf(finding, style)} ${bold(style.prose(finding.title))}`),
    `  ${placeOf(finding)} ${dim(`· ${oneLine(finding.rule)}`)}`,
    ...frameOf(finding, patches, style),
    style.wrapped(style.prose(accountOf(finding)), "  "),
  ];
  const fixCode = fixCodeOf(finding);
  if (question) lines.push(say("Decide:", question), ...options.map((one) => style.wrapped(style.prose(one), "  - ")));
  else if (fixCode) lines.push(`  ${bold("Fix:")}`, ...block(fixCode));
  else lines.push(say("Fix:", fix));
  if (replacement) lines.push(`  ${actionOf(replacement)}`, ...(replacement.text ? block(replacement.text) : []));
  return lines;
}

/** Takes items that are already harmless. */
export function section(title: string, items: readonly string[], style: TerminalStyle, limit = items.length): string[] {
  if (items.length === 0) return [];
  const more = items.length > limit ? [style.colours.dim(`and ${items.length - limit} more`)] : [];
  return [style.colours.bold(title), ...[...items.slice(0, limit), ...more].map((item) => style.wrapped(item, "  - "))];
}

/** A gap that a flag would close says which. */
function wordingOf({ code, text }: Gap): string {
  if (code === "model-off") return "Logic, edge cases and design: only rules ran, because `--model` was not given.";
  return code === "graph-focused" || code === "graph-over-limit" ? withFlagNames(text) : text;
}

function fixNoteOf({ findings, stored }: Report): string {
  const ids = stored === "no" ? [] : findings.filter(isFixable).map(({ id }) => id);
  return ids.length > 0 ? `\`deep-review fix\` mends ${listed(ids)}.` : "";
}

function verdictOf(report: Report, style: TerminalStyle): string[] {
  const { bold, dim, inverse, red, yellow, green, isColorSupported } = style.colours;
  const { overall, files, complexity } = report;
  const paint = overall.gate === "shut" ? red : overall.decision === "APPROVE" && overall.complete ? green : yellow;
  const headline = isColorSupported ? paint(inverse(bold(` ${headlineOf(report)} `))) : `${headlineOf(report)}:`;
  const facts = [
    `+${sum(files, ({ additions }) => additions)} \u2212${sum(files, ({ deletions }) => deletions)}, size ${complexity.size_bucket}`,
    ...(isSizeOnly(report) ? [] : [`gate ${overall.gate}`]),
    methodOf(report),
  ];
  return [
    style.wrapped(`${headline} ${style.prose(overall.summary)} ${bold(style.prose(nextStepOf(report)))}`),
    ...[fixNoteOf(report), sinceOf(report), report.newer && `This change has a newer review: ${report.newer}`].flatMap(
      (text) => (text ? [style.wrapped(style.prose(text))] : []),
    ),
    style.wrapped(dim(oneLine(facts.join(" · ")))),
    ...(report.stored === "no" ? [] : [dim(`Review ${oneLine(report.id)}`)]),
  ];
}

export function terminalReport(review: Review, style: TerminalStyle): string {
  const { report } = review;
  if (hasNoChanges(report)) return "No changes to review.\n";
  const open = report.findings.filter(({ cleared }) => !cleared);
  const detailed = leadingOf(open).slice(0, MAX_DETAILED);
  const lines = (findings: readonly Finding[]): string[] => findings.map((one) => findingLine(one, style));
  const prose = (texts: readonly string[]): string[] => texts.map((text) => style.prose(text));
  const others = othersThan(detailed, open);
  const blocks = [
    ...detailed.map((finding) => detailOf(finding, review, style)),
    section(detailed.length > 0 ? "Also found" : "Minor", lines(others), style, MAX_LISTED),
    section(
      "Not led with",
      prose(open.flatMap((one) => (one.quieted ? [`${one.id}: ${quietNoteOf(one)}`] : []))),
      style,
      MAX_LISTED,
    ),
    section("A possible split", prose(splitOf(report)), style, MAX_LISTED),
    section("Suppressions that this change adds", prose(addedSuppressions(report)), style),
    section("Decided", prose(decisionsOf(report)), style),
    section("XL efforts, to acknowledge with yes or defer", lines(unansweredEfforts(report)), style),
    section("Not looked at", prose(gapsIn(report).map(wordingOf)), style),
    section("Before merging", lines(open.filter(isRequired)), style, MAX_LISTED),
    verdictOf(report, style),
  ];
  return `${blocks
    .filter((block) => block.length > 0)
    .map((block) => block.join("\n"))
    .join("\n\n")}\n`;
}
