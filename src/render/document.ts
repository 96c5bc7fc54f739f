/** The report as blocks, in the order of `templates/report-template.md`. */

import type { Report, Review } from "../contract/report.ts";
import { isRequired } from "../engine/synthesis/decide.ts";
import { sum } from "../shared/collections.ts";
import { detailedBlocks, minorBlocks } from "./document-findings.ts";
import { headlineOf, isSizeOnly, nextStepOf } from "./headline.ts";
import {
  aside,
  type DocumentBlock,
  leftOut,
  list,
  paragraph,
  type ReportDocument,
  type Section,
  type Tone,
  table,
} from "./view/blocks.ts";
import { decisionsOf, placeOf } from "./view/findings.ts";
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

function toneOf(report: Report): Tone {
  const { gate, complete, decision } = report.overall;
  if (gate === "shut") return "bad";
  if (isSizeOnly(report)) return "quiet";
  return complete && decision === "APPROVE" ? "good" : "warn";
}

function factsOf(report: Report): string {
  const { overall, files, complexity } = report;
  const lines = `+${sum(files, ({ additions }) => additions)} −${sum(files, ({ deletions }) => deletions)}`;
  const state = overall.complete ? "complete" : "incomplete";
  return `Risk ${overall.risk} · gate ${overall.gate} · ${state} · ${lines}, size ${complexity.size_bucket} · ${methodOf(report)}`;
}

function introduced(sentence: string, blocks: DocumentBlock[]): DocumentBlock[] {
  return blocks.length === 0 ? [] : [...paragraph(sentence), ...blocks];
}

function impactBlocks(report: Report): DocumentBlock[] {
  const impact = impactView(report);
  if (!impact) return [];
  return [
    ...table(["Symbol", "Change", "Direct calls", "Reached by", "Tests"], impact.rows),
    ...aside(impact.more && `The JSON report has ${impact.more}.`),
    ...aside(
      impact.isWide && "Reach is not risk: many callers show where a mistake would be felt, not that there is one.",
    ),
    ...list(impact.notes),
  ];
}

function tableSections(report: Report): Section[] {
  const tables = tablesOf(report);
  if (!tables) return [];
  return [
    {
      title: "The eight dimensions, and risk by area",
      blocks: [
        ...table(["Dimension", "Result", "Evidence"], tables.dimensions),
        ...table(["Area", "Blocking", "Important", "Minor", "Findings"], tables.areas),
        ...paragraph(tables.lean, "Lean tags:"),
        ...paragraph(tables.unpraised),
      ],
    },
    {
      title: `Triage of ${tables.triageCount}`,
      blocks: [
        ...table(["Claim", "Place", "Disposition", "Reason", "Checked by"], tables.triage),
        ...leftOut(tables.moreTriage, "more row"),
      ],
    },
  ];
}

export function documentOf({ report, patches }: Review): ReportDocument {
  const { findings, overall, gaps, unfinished = [] } = report;
  const detailed = findings.filter(isDetailed);
  const minor = findings.filter((one) => !isDetailed(one));
  const pull = report.pull_request && pullRequestNotes(report.pull_request);
  const withCard = new Set(detailed.slice(0, MAX_DETAILED));
  const required = findings.filter(isRequired).map((one) => ({
    label: one.id,
    target: withCard.has(one) ? one.id : undefined,
    text: `${one.label === "BLOCKED" ? "Decide" : one.severity} · ${placeOf(one)} · ${one.title}`,
  }));
  const open: Section[] = [
    { title: "Before merging", blocks: list(required) },
    { title: "Decided", blocks: list(decisionsOf(report)) },
    { title: "Suppressions that this change adds", blocks: list(addedSuppressions(report)) },
    {
      title: "Not looked at",
      blocks: list([
        ...unfinished.map((text) => ({ label: "Unfinished:", text })),
        ...gaps.filter((gap) => !unfinished.includes(gap)),
      ]),
    },
    { title: "Findings", blocks: detailedBlocks(detailed, patches) },
    { title: "Minor", blocks: minorBlocks(minor, patches) },
    { title: "Questions", blocks: list(questionsOf(report, minor)) },
    {
      title: "XL effort",
      blocks: introduced(
        `Each of these is three days' work or more. Say "yes" or "defer" to it before going on.`,
        list(unansweredEfforts(report).map(({ id, title }) => ({ label: id, text: title }))),
      ),
    },
    { title: "Impact", blocks: impactBlocks(report) },
    { title: "Strengths", blocks: list(strengthsOf(report)) },
    {
      title: "A possible split",
      blocks: introduced("A change of this size is hard to review well. It could go in parts:", list(splitOf(report))),
    },
  ];
  const folded: Section[] = [
    { title: "The pull request's context", blocks: list(pull?.notes ?? []) },
    {
      title: "The change, as the model explains it",
      blocks: report.explanation?.paragraphs.flatMap((text) => paragraph(text)) ?? [],
    },
    { title: "The repository's architecture", blocks: list(architectureNotes(report)) },
    ...tableSections(report),
  ];
  return {
    title: `Review: ${headlineOf(report)}`,
    tone: toneOf(report),
    id: report.id,
    timestamp: report.timestamp,
    opening: [
      ...paragraph(`${overall.summary} ${nextStepOf(report)}`),
      ...paragraph(pull?.name),
      ...aside(factsOf(report)),
    ],
    sections: [...open, ...folded.map((one) => ({ ...one, isFolded: true }))].filter(({ blocks }) => blocks.length > 0),
  };
}
