/** A Slack message. Users' text goes in rich text and plain text, where nothing is markup, a link or a mention. */

import type { Finding, Report } from "../contract/report.ts";
import { code, plural, shortened } from "../shared/wording.ts";
import { headlineOf, nextStepOf } from "./headline.ts";
import { accountOf, leadingOf } from "./view/findings.ts";
import { unreadOf, whatChanged } from "./view/opening.ts";

// With these, a message stays far within Block Kit's 50 blocks and 3,000 characters for a text.
const MAX_FINDINGS = 8;
const MAX_GAPS = 5;
const MAX_TEXT_LENGTH = 400;
const MAX_HEADER_LENGTH = 150;

export interface SlackMessage {
  /** For notifications. */
  text: string;
  blocks: object[];
}

type SpanStyle = { bold?: true; code?: true };

function spans(text: string, style: SpanStyle = {}): object[] {
  return shortened(text.replace(/\s+/g, " "), MAX_TEXT_LENGTH)
    .split(/`([^`]+)`/)
    .flatMap((part, at) =>
      part === "" ? [] : [{ type: "text", text: part, style: at % 2 === 1 ? { ...style, code: true } : style }],
    );
}

const line = (...elements: object[][]): object => ({ type: "rich_text_section", elements: elements.flat() });
const richText = (...elements: object[]): object => ({ type: "rich_text", elements });
const plain = (text: string, length: number): object => ({
  type: "plain_text",
  text: shortened(text, length),
  emoji: false,
});
const footnote = (text: string): object => ({ type: "context", elements: [plain(text, MAX_TEXT_LENGTH)] });

/** Slack reads a message's top-level text as markup, in which only these three are special enough to mention or link. */
function escaped(text: string): string {
  return shortened(text, MAX_TEXT_LENGTH).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function findingBlock(finding: Finding): object {
  const { id, label, severity, title, file, line: at, evidence } = finding;
  const quote = (evidence.find((one) => one.file === file && one.line === at) ?? evidence[0])?.quote;
  return richText(
    line(spans(`${id} · ${label === "BLOCKED" ? "Needs a decision" : severity} · ${title}`, { bold: true })),
    line(spans(`${code(shortened(`${file}:${at}`, 200))} `), spans(accountOf(finding))),
    ...(quote ? [{ type: "rich_text_preformatted", elements: [{ type: "text", text: quote }] }] : []),
  );
}

/** `address` is where the whole review can be read. */
export function slackMessage(report: Report, address?: string): SlackMessage {
  const { overall, findings, pull_request: pull } = report;
  const { pressing, summary } = unreadOf(report);
  const gaps = pressing.map(({ text }) => text);
  const change = whatChanged(report);
  const subject = pull ? `Review of ${report.target}` : "Review";
  const open = findings.filter(({ cleared }) => !cleared);
  const shown = leadingOf(open).slice(0, MAX_FINDINGS);
  const missed = [
    ...gaps.slice(0, MAX_GAPS),
    ...(gaps.length > MAX_GAPS ? [`and ${gaps.length - MAX_GAPS} more`] : []),
    ...(summary ? [summary] : []),
  ];
  const rest =
    open.length > shown.length ? [`${plural(open.length - shown.length, "more finding")} in the full report`] : [];
  const blocks = [
    { type: "header", text: plain(`${headlineOf(report)} · ${subject}`, MAX_HEADER_LENGTH) },
    richText(
      ...(pull ? [line(spans(pull.title || report.target, { bold: true }))] : []),
      line(spans(`${overall.summary} ${nextStepOf(report)}`)),
      ...(change ? [line(spans(change))] : []),
    ),
    ...shown.map(findingBlock),
    ...(missed.length > 0
      ? [
          richText(line(spans("Not looked at", { bold: true })), {
            type: "rich_text_list",
            style: "bullet",
            elements: missed.map((gap) => line(spans(gap))),
          }),
        ]
      : []),
    footnote([`Risk ${overall.risk}`, `gate ${overall.gate}`, ...rest, `review ${report.id}`].join(" · ")),
    ...(address ? [richText(line([{ type: "link", url: address, text: "Open the full review" }]))] : []),
  ];
  return { text: escaped(`${headlineOf(report)}: ${overall.summary}`), blocks };
}

/** A message of one sentence, whose backticks mark code. */
export function slackNotice(text: string): SlackMessage {
  return { text: escaped(text), blocks: [richText(line(spans(text)))] };
}
