import Mustache from "mustache";
import type { Assets } from "../core/assets.ts";
import { groupBy, sum } from "../core/collections.ts";
import { code, listed, plural } from "../core/wording.ts";
import type { Evidence, Finding, Report } from "../report/schema.ts";
import { isAtLeast } from "../report/vocabulary.ts";
import { isRequired } from "../synthesis/decide.ts";
import { cell, codeBlock, prose } from "./markdown-text.ts";

const MAX_ACTIONS_SHOWN = 10;
const MAX_TRIAGE_ROWS = 200;

function placeOf({ file, line, side }: Finding): string {
  return `${code(`${file}:${line}`)}${side === "old" ? " (old side)" : ""}`;
}

function excerptOf(evidence: readonly Evidence[], file: string): string {
  const labels = evidence.map((one) => (one.file === file ? `${one.line}` : `${one.file}:${one.line}`));
  const width = labels.reduce((widest, { length }) => Math.max(widest, length), 0);
  const lines = evidence.map(
    ({ quote, note }, at) =>
      `${labels[at]?.padStart(width)} | ${quote}${note && evidence.length > 1 ? `   ← ${note}` : ""}`,
  );
  return codeBlock(lines.map((line) => line.replaceAll("\n", " ")).join("\n"), "text");
}

function detailsOf(finding: Finding): object {
  const { places, evidence, file, suggested_fix: fix } = finding;
  const fixIsCode = fix.trim().includes("\n");
  return {
    ...finding,
    place: placeOf(finding),
    ruleName: code(finding.rule),
    sourceName: code(finding.source),
    excerpt: evidence.length > 0 && excerptOf(evidence, file),
    elsewhere: listed(
      places.map(({ line }) => `line ${line}`),
      12,
    ),
    fixText: !fixIsCode && fix,
    fixCode: fixIsCode && codeBlock(fix.replace(/^```\w*\n|\n```\s*$/g, "")),
    unverified: finding.evidence_tier === "self-assessment",
  };
}

function notesByFile(findings: readonly Finding[]): object[] {
  return [...groupBy(findings, ({ file }) => file)].map(([file, group]) => ({
    path: code(file),
    notes: group.map(({ id, line, title, places, suggested_fix, severity }) => ({
      id,
      line,
      title: title.replace(/\.$/, ""),
      fix: severity === "Info" ? "" : suggested_fix,
      others: places.slice(0, 10).map((place) => ({ line: place.line, title: place.title })),
      more: Math.max(0, places.length - 10),
    })),
  }));
}

function headlineOf({ overall }: Report): string {
  const decision = overall.decision.replaceAll("_", " ");
  if (overall.complete) return decision;
  return overall.decision === "APPROVE" ? "INCOMPLETE" : `${decision} (incomplete)`;
}

function nextStepOf({ overall }: Report): string {
  if (overall.decision === "BLOCK") return "Do not merge yet. Fix what blocks, push, and review again.";
  if (!overall.complete)
    return "Do not rely on this review alone. Run it again, or check by hand what it did not finish.";
  if (overall.gate === "shut") return "Fix the High security findings before merging: they keep the ship gate shut.";
  if (overall.decision === "APPROVE_WITH_CHANGES")
    return "Deal with the High findings, or say why they can wait, and then merge.";
  return "Nothing found stands in the way of merging.";
}

function viewOf(report: Report): object {
  const { findings, files, specialists, usage, triage } = report;
  const required = findings.filter(isRequired);
  const isDetailed = (finding: Finding): boolean => isAtLeast(finding.severity, "Medium") || finding.origin === "model";
  const detailed = findings.filter(isDetailed);
  const modelRan = specialists.some(({ model }) => model !== "off" && model !== "skipped");
  const cost = usage.cost_usd === null ? "" : `, $${usage.cost_usd.toFixed(2)}`;
  return {
    ...report,
    headline: headlineOf(report),
    nextStep: nextStepOf(report),
    additions: sum(files, ({ additions }) => additions),
    deletions: sum(files, ({ deletions }) => deletions),
    method: modelRan
      ? `rules and model (${plural(usage.input_tokens + usage.output_tokens, "token")}${cost})`
      : "rules only",
    required: required.slice(0, MAX_ACTIONS_SHOWN).map((finding) => ({ ...finding, place: placeOf(finding) })),
    moreRequired: Math.max(0, required.length - MAX_ACTIONS_SHOWN),
    matrix:
      detailed.length < 2
        ? []
        : detailed.map((one) => ({ ...one, placeCell: cell(placeOf(one)), titleCell: cell(one.title) })),
    detailed: detailed.map(detailsOf),
    minor: notesByFile(findings.filter((finding) => !isDetailed(finding))),
    triageCount: plural(triage.length, "candidate"),
    triage: triage.slice(0, MAX_TRIAGE_ROWS).map((row) => ({
      cells: [row.claim, code(row.location), row.disposition, row.reason, row.verified_by].map(cell).join(" | "),
    })),
    moreTriage: Math.max(0, triage.length - MAX_TRIAGE_ROWS),
  };
}

/** In the template, `{{text}}` is always escaped, and `{{{text}}}` is only for what this file has made safe. */
export function renderMarkdown(report: Report, assets: Assets): string {
  if (report.files.length === 0 && report.overall.complete) return "No changes to review.\n";
  const text = Mustache.render(
    assets.template("report-template"),
    viewOf(report),
    {},
    { escape: (value) => prose(String(value)) },
  );
  return `${text.trimEnd()}\n`;
}
