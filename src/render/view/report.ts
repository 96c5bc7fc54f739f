/** What a full report says, before any format lays it out. Backticks mark code. */

import type { Finding, Report } from "../../contract/report.ts";
import { isAtLeast } from "../../contract/vocabulary.ts";
import { NOTHING_TO_PRAISE } from "../../engine/synthesis/overview.ts";
import { code, listed, plural } from "../../shared/wording.ts";
import { isSizeOnly } from "../headline.ts";
import { isDoubted } from "./findings.ts";

export const MAX_DETAILED = 100;
const MAX_QUESTIONS = 5;
const MAX_TRIAGE_ROWS = 200;

const SUPPRESSION_OUTCOMES: Record<Report["suppressions"][number]["outcome"], string> = {
  silenced: "silences",
  unused: "has nothing to silence for",
  "no-reason": "gives no reason, so it does not silence",
  forbidden: "is not allowed by the project to silence",
};

export interface ReportTables {
  dimensions: string[][];
  areas: string[][];
  unpraised: string | undefined;
  lean: string | false;
  triageCount: string;
  triage: string[][];
  moreTriage: number;
}

const row = (...cells: Array<string | number>): string[] => cells.map(String);

export function isDetailed(finding: Finding): boolean {
  return isAtLeast(finding.severity, "Medium") || isDoubted(finding);
}

export function methodOf(report: Report): string {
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
export function tablesOf(report: Report): ReportTables | null {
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

export function addedSuppressions(report: Report): string[] {
  return report.suppressions
    .filter(({ added }) => added)
    .map(
      ({ file, line, rule, reason, outcome }) =>
        `${code(`${file}:${line}`)} ${SUPPRESSION_OUTCOMES[outcome]} ${code(rule)}${reason ? `: "${reason}"` : "."}`,
    );
}

/** A detailed finding asks its own question, and a note shows its whole text. */
export function questionsOf({ questions }: Report, minor: readonly Finding[]): string[] {
  return questions
    .filter((question) => minor.some(({ id, severity }) => severity === "Low" && question.startsWith(`${id} `)))
    .slice(0, MAX_QUESTIONS);
}

export function unansweredEfforts({ findings }: Report): Finding[] {
  return findings.filter(({ effort, acknowledged, cleared }) => effort === "XL" && !acknowledged && !cleared);
}

export function strengthsOf({ positives }: Report): string[] {
  return positives.filter((text) => text !== NOTHING_TO_PRAISE);
}

export function splitOf({ complexity: { split = [] } }: Report): string[] {
  return split.length < 2
    ? []
    : split.map((part) => `${part.title}: ${plural(part.files.length, "file")}, ${plural(part.lines, "line")}`);
}
