import type { Report } from "../contract/report.ts";
import { isRequired } from "../engine/synthesis/decide.ts";
import type { Assets } from "../shared/assets.ts";
import { sum } from "../shared/collections.ts";
import { headlineOf, nextStepOf } from "./headline.ts";
import { cell, fill } from "./markdown-text.ts";
import { decisionsOf, detailsOf, notesByFile, placeOf } from "./view/findings.ts";
import { architectureNotes, impactView } from "./view/impact.ts";
import { pullRequestNotes } from "./view/pull-request.ts";
import {
  addedSuppressions,
  isDetailed,
  MAX_DETAILED,
  methodOf,
  questionsOf,
  splitOf,
  strengthsOf,
  tablesOf,
  unansweredEfforts,
} from "./view/report.ts";

const MAX_ACTIONS_SHOWN = 10;

const row = (cells: readonly string[]): string => cells.map(cell).join(" | ");

function viewOf(report: Report): object {
  const { findings, files } = report;
  const required = findings.filter(isRequired);
  const serious = findings.filter(isDetailed);
  const detailed = serious.slice(0, MAX_DETAILED);
  const minor = findings.filter((finding) => !isDetailed(finding));
  const impact = impactView(report);
  const tables = tablesOf(report);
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
    suppressed: addedSuppressions(report),
    matrix:
      detailed.length < 2
        ? []
        : detailed.map((one) => row([one.id, one.severity, one.category, placeOf(one), one.title])),
    detailed: detailed.map(detailsOf),
    moreDetailed: serious.length - detailed.length,
    minor: notesByFile(minor),
    questions: questionsOf(report, minor),
    extraLarge: unansweredEfforts(report),
    decisions: decisionsOf(report),
    pull: report.pull_request && pullRequestNotes(report.pull_request),
    impact: impact && { ...impact, rows: impact.rows.map(row) },
    architecture: architectureNotes(report),
    strengths: strengthsOf(report),
    split: splitOf(report),
    tables: tables && {
      ...tables,
      dimensions: tables.dimensions.map(row),
      areas: tables.areas.map(row),
      triage: tables.triage.map(row),
    },
  };
}

export function renderMarkdown(report: Report, assets: Assets): string {
  if (report.files.length === 0 && report.overall.complete && !report.pull_request) return "No changes to review.\n";
  return `${fill(assets.template("report-template"), viewOf(report))}\n`;
}
