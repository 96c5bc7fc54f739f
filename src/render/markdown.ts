import type { Assets } from "../core/assets.ts";
import { sum } from "../core/collections.ts";
import { code, listed, plural } from "../core/wording.ts";
import type { Finding, Report } from "../report/schema.ts";
import { isAtLeast } from "../report/vocabulary.ts";
import { isRequired } from "../synthesis/decide.ts";
import { NOTHING_TO_PRAISE } from "../synthesis/overview.ts";
import { headlineOf, isSizeOnly, nextStepOf } from "./headline.ts";
import { decisionsOf, detailsOf, isDoubted, notesByFile, placeOf } from "./markdown-findings.ts";
import { architectureNotes, impactView } from "./markdown-impact.ts";
import { pullRequestNotes } from "./markdown-pull-request.ts";
import { cell, fill } from "./markdown-text.ts";

const MAX_ACTIONS_SHOWN = 10;
const MAX_DETAILED = 100;
const MAX_QUESTIONS = 5;
const MAX_TRIAGE_ROWS = 200;

const SUPPRESSION_OUTCOMES: Record<Report["suppressions"][number]["outcome"], string> = {
  silenced: "silences",
  unused: "has nothing to silence for",
  "no-reason": "gives no reason, so it does not silence",
  forbidden: "is not allowed by the project to silence",
};

const row = (...cells: Array<string | number>): string => cells.map((one) => cell(String(one))).join(" | ");

function methodOf(report: Report): string {
  const { specialists, usage, graph, complexity, reading } = report;
  if (isSizeOnly(report)) return `flags: ${listed(complexity.risk_flags.map(code)) || "none"}`;
  const graphed = graph.scope === "none" ? "" : `, ${graph.scope} graph`;
  if (specialists.every(({ model }) => model === "off" || model === "skipped")) return `rules only${graphed}`;
  const cost = usage.cost_usd === null ? "" : `, $${usage.cost_usd.toFixed(2)}`;
  const isCached = reading && reading.cached_groups === reading.groups;
  const spent = isCached ? "from the cache" : `${plural(usage.input_tokens + usage.output_tokens, "token")}${cost}`;
  return `rules and model (${reading && reading.depth !== "standard" ? `${reading.depth}, ` : ""}${spent})${graphed}`;
}

/** The tables that fold away. Where rules alone found nothing there are none, so that the report fits on a screen. */
function tablesOf(report: Report): object | null {
  const { triage, dimensions, risk_dashboard, lean_tags, findings } = report;
  if (triage.length === 0 && !report.reading?.lines_read) return null;
  const areas = risk_dashboard.filter((area) => area.findings.length > 0);
  return {
    dimensions: dimensions.map(({ name, result, evidence }) => row(name, result, evidence)),
    areas: areas.map(({ area, blocking, important, minor, findings: ids }) =>
      row(area, blocking, important, minor, listed(ids, 8)),
    ),
    unpraised: report.positives.find((text) => text === NOTHING_TO_PRAISE),
    lean:
      findings.some(({ lean_tag }) => lean_tag) &&
      Object.entries(lean_tags)
        .map(([tag, count]) => `${tag} ${count}`)
        .join(", "),
    triageCount: plural(triage.length, "candidate"),
    triage: triage
      .slice(0, MAX_TRIAGE_ROWS)
      .map((one) => row(one.claim, code(one.location), one.disposition, one.reason, one.verified_by)),
    moreTriage: Math.max(0, triage.length - MAX_TRIAGE_ROWS),
  };
}

function viewOf(report: Report): object {
  const { findings, files, complexity } = report;
  const required = findings.filter(isRequired);
  const isDetailed = (finding: Finding): boolean => isAtLeast(finding.severity, "Medium") || isDoubted(finding);
  const serious = findings.filter(isDetailed);
  const detailed = serious.slice(0, MAX_DETAILED);
  const minor = findings.filter((finding) => !isDetailed(finding));
  const { split = [] } = complexity;
  return {
    ...report,
    headline: headlineOf(report),
    nextStep: nextStepOf(report),
    additions: sum(files, ({ additions }) => additions),
    deletions: sum(files, ({ deletions }) => deletions),
    method: methodOf(report),
    required: required
      .slice(0, MAX_ACTIONS_SHOWN)
      .map((one) => ({ ...one, place: placeOf(one), grade: one.label === "BLOCKED" ? "Decide" : one.severity })),
    moreRequired: Math.max(0, required.length - MAX_ACTIONS_SHOWN),
    suppressed: report.suppressions
      .filter(({ added }) => added)
      .map(
        ({ file, line, rule, reason, outcome }) =>
          `${code(`${file}:${line}`)} ${SUPPRESSION_OUTCOMES[outcome]} ${code(rule)}${reason ? `: "${reason}"` : "."}`,
      ),
    matrix:
      detailed.length < 2
        ? []
        : detailed.map((one) => row(one.id, one.severity, one.category, placeOf(one), one.title)),
    detailed: detailed.map(detailsOf),
    moreDetailed: serious.length - detailed.length,
    minor: notesByFile(minor),
    // A detailed finding asks its own question, and a note shows its whole text.
    questions: report.questions
      .filter((question) => minor.some(({ id, severity }) => severity === "Low" && question.startsWith(`${id} `)))
      .slice(0, MAX_QUESTIONS),
    extraLarge: findings.filter(({ effort, acknowledged, cleared }) => effort === "XL" && !acknowledged && !cleared),
    decisions: decisionsOf(report),
    pull: report.pull_request && pullRequestNotes(report.pull_request),
    impact: impactView(report),
    architecture: architectureNotes(report),
    strengths: report.positives.filter((text) => text !== NOTHING_TO_PRAISE),
    split:
      split.length < 2
        ? []
        : split.map((part) => `${part.title}: ${plural(part.files.length, "file")}, ${plural(part.lines, "line")}`),
    tables: tablesOf(report),
  };
}

export function renderMarkdown(report: Report, assets: Assets): string {
  if (report.files.length === 0 && report.overall.complete && !report.pull_request) return "No changes to review.\n";
  return `${fill(assets.template("report-template"), viewOf(report))}\n`;
}
