/** The one view of a report: its sections, their order and their words. Markdown, HTML and PDF only draw it. */
import type { CheckedStatement, Finding, Report } from "../../contract/report.ts";
import { NOTHING_TO_PRAISE } from "../../contract/vocabulary.ts";
import { sum } from "../../shared/collections.ts";
import { code, listed, plural } from "../../shared/wording.ts";
import { headlineOf, isSizeOnly, nextStepOf } from "../headline.ts";
import {
  firstItems,
  list,
  paragraph,
  phrase,
  type ReportView,
  type Section,
  type Tone,
  table,
  type ViewBlock,
} from "./blocks.ts";
import {
  cardsOf,
  decisionsOf,
  groundsBlocks,
  leadingOf,
  MAX_DETAILED,
  notesOf,
  othersThan,
  requiredBlocks,
} from "./findings.ts";
import { architectureNotes, impactBlocks } from "./impact.ts";
import { type Unread, unreadOf, whatChanged } from "./opening.ts";
import { pullRequestNotes } from "./pull-request.ts";

const MAX_QUESTIONS = 5;
const MAX_STATEMENTS = 25;
const MAX_TRIAGE_ROWS = 200;

const SUPPRESSION_OUTCOMES: Record<Report["suppressions"][number]["outcome"], string> = {
  silenced: "silences",
  "needs-clearing": "cannot open the gate, so someone must clear the finding of",
  unused: "has nothing to silence for",
  "no-reason": "gives no reason, so it does not silence",
  forbidden: "is not allowed by the project to silence",
};

export function viewOf(report: Report): ReportView {
  const { id, timestamp, overall, findings, positives, explanation, triage } = report;
  const leading = leadingOf(findings).slice(0, MAX_DETAILED);
  const others = othersThan(leading, findings);
  const unread = unreadOf(report);
  const pull = report.pull_request && pullRequestNotes(report.pull_request);
  const open = (title: string, blocks: ViewBlock[]): Section => ({ title, blocks });
  const folded = (title: string, blocks: ViewBlock[]): Section => ({ title, blocks, isFolded: true });
  const sections = [
    open("Before merging", requiredBlocks(findings, leading)),
    open("Findings", cardsOf(leading)),
    open("Decided", list(decisionsOf(report))),
    open("Suppressions that this change adds", list(addedSuppressions(report))),
    open("XL effort", effortBlocks(report)),
    open("Not looked at", unreadBlocks(unread)),
    folded(plural(others.length, leading.length > 0 ? "other finding" : "minor finding"), [
      ...notesOf(others),
      ...list(questionsOf(report, others)),
    ]),
    folded(
      "Fixed since the last review",
      list(
        firstItems(
          (report.since?.fixed ?? []).map(({ file, title }) => ({ text: `${code(file)}: ${title}` })),
          MAX_STATEMENTS,
        ),
      ),
    ),
    folded("What was not looked at, in full", list(unread.routine.map(({ text }) => text))),
    folded("The project's written rules", statementBlocks(report)),
    folded("Impact", impactBlocks(report)),
    folded("Strengths", list(positives.filter((text) => text !== NOTHING_TO_PRAISE))),
    folded("A possible split", splitBlocks(report)),
    folded("The pull request's context", list(pull?.notes ?? [])),
    folded(
      "The change, as the model explains it",
      explanation?.paragraphs.flatMap((text) => paragraph(phrase`${text}`)) ?? [],
    ),
    folded("The repository's architecture", list(architectureNotes(report))),
    folded("Grounds, the eight dimensions, and risk by area", [...groundsBlocks(findings), ...dimensionBlocks(report)]),
    folded(`Triage of ${plural(triage.length, "candidate")}`, triageBlocks(report)),
  ];
  return {
    title: `Review: ${headlineOf(report)}`,
    tone: toneOf(report),
    id,
    timestamp,
    opening: [
      ...paragraph(phrase`${overall.summary} ${nextStepOf(report)}`),
      ...paragraph(report.newer && `This change has a newer review: ${code(report.newer)}.`),
      ...paragraph(whatChanged(report)),
      ...paragraph(sinceOf(report)),
      ...paragraph(pull?.name),
      factsOf(report),
    ],
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  };
}

/** Nothing for a change that had no finding then and has none now. */
export function sinceOf({ since }: Report): string {
  if (!since || since.fixed.length + since.new.length + since.remaining.length === 0) return "";
  const counted = (ids: readonly string[], word: string): string =>
    `${ids.length} ${word}${ids.length > 0 ? ` (${listed(ids, 5)})` : ""}`;
  return `Since the last review: ${since.fixed.length} fixed, ${counted(since.new, "new")}, ${counted(since.remaining, "as before")}.`;
}

function unreadBlocks({ pressing, summary }: Unread): ViewBlock[] {
  const items = pressing.map(({ text, unfinished }) => ({ text, badge: unfinished ? "unfinished" : "" }));
  return items.length > 0 ? list([...items, ...(summary ? [summary] : [])]) : paragraph(summary);
}

const CHECKERS: Record<CheckedStatement["checked_by"], string> = {
  nothing: "Written rules that nothing checked",
  model: "Written rules that the model was given",
  rules: "Written rules that are enforced",
};

export function statementsBy({ convention_sources: { statements = [] } }: Report): Array<[string, string[]]> {
  return Object.entries(CHECKERS).flatMap(([checker, heading]): Array<[string, string[]]> => {
    const own = statements.filter(({ checked_by }) => checked_by === checker);
    return own.length > 0 ? [[heading, own.map(({ source, text }) => `${code(source)} ${text}`)]] : [];
  });
}

function statementBlocks(report: Report): ViewBlock[] {
  return statementsBy(report).flatMap(([label, texts]): ViewBlock[] => [
    { kind: "paragraph", label },
    ...list(
      firstItems(
        texts.map((text) => ({ text })),
        MAX_STATEMENTS,
      ),
    ),
  ]);
}

function toneOf(report: Report): Tone {
  const { gate, complete, decision } = report.overall;
  if (gate === "shut") return "bad";
  if (isSizeOnly(report)) return "quiet";
  return complete && decision === "APPROVE" ? "good" : "warn";
}

function factsOf(report: Report): ViewBlock {
  const { overall, files, complexity } = report;
  const [added, removed] = [sum(files, ({ additions }) => additions), sum(files, ({ deletions }) => deletions)];
  const text = phrase`Risk ${overall.risk} · gate ${overall.gate} · +${added} \u2212${removed}, size ${complexity.size_bucket} · ${methodOf(report)}`;
  return { kind: "paragraph", isQuiet: true, badge: overall.complete ? "complete" : "incomplete", text };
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

export function addedSuppressions(report: Report): string[] {
  return report.suppressions
    .filter(({ added }) => added)
    .map(
      ({ file, line, rule, reason, outcome }) =>
        `${code(`${file}:${line}`)} ${SUPPRESSION_OUTCOMES[outcome]} ${code(rule)}${reason ? `: "${reason}"` : "."}`,
    );
}

/** Only those of rules' Low findings: any other shows its whole text. */
function questionsOf({ questions }: Report, minor: readonly Finding[]): string[] {
  return questions
    .filter((question) =>
      minor.some(
        ({ id, severity, origin }) => severity === "Low" && origin !== "model" && question.startsWith(`${id} `),
      ),
    )
    .slice(0, MAX_QUESTIONS);
}

export function unansweredEfforts({ findings }: Report): Finding[] {
  return findings.filter(({ effort, acknowledged, cleared }) => effort === "XL" && !acknowledged && !cleared);
}

function effortBlocks(report: Report): ViewBlock[] {
  const items = unansweredEfforts(report).map(({ id, title }) => ({ label: id, text: title }));
  const advice = `Each of these is three days' work or more. Say "yes" or "defer" to it before going on.`;
  return [...paragraph(items.length > 0 && advice), ...list(items)];
}

export function splitOf({ complexity: { split = [] } }: Report): string[] {
  return split.length < 2
    ? []
    : split.map((part) => `${part.title}: ${plural(part.files.length, "file")}, ${plural(part.lines, "line")}`);
}

function splitBlocks(report: Report): ViewBlock[] {
  const parts = splitOf(report);
  const advice = "A change of this size is hard to review well. It could go in parts:";
  return [...paragraph(parts.length > 0 && advice), ...list(parts, true)];
}

function dimensionBlocks(report: Report): ViewBlock[] {
  const { triage, reading, dimensions, risk_dashboard, lean_tags, findings, positives } = report;
  // Where rules alone found nothing, the report should fit on a screen.
  if (triage.length === 0 && !reading?.lines_read) return [];
  const results = dimensions.map(({ name, result, evidence }) => [name, result, evidence]);
  const areas = risk_dashboard
    .filter((one) => one.findings.length > 0)
    .map((one) => [one.area, one.blocking, one.important, one.minor, listed(one.findings, 8)]);
  const tags = Object.entries(lean_tags).map(([tag, count]) => `${tag} ${count}`);
  return [
    ...table(["Dimension", "Result", "Evidence"], results),
    ...table(["Area", "Blocking", "Important", "Minor", "Findings"], areas),
    ...paragraph(findings.some(({ lean_tag }) => lean_tag) && phrase`Lean tags: ${tags.join(", ")}`),
    ...paragraph(positives.find((text) => text === NOTHING_TO_PRAISE)),
  ];
}

function triageBlocks({ triage }: Report): ViewBlock[] {
  const rows = triage
    .slice(0, MAX_TRIAGE_ROWS)
    .map((one) => [one.claim, code(one.location), one.disposition, one.reason, one.verified_by]);
  return [
    ...table(["Claim", "Place", "Disposition", "Reason", "Checked by"], rows),
    ...paragraph(triage.length > rows.length && `The JSON report has the other ${triage.length - rows.length} rows.`),
  ];
}
