/** Annotations as GitHub Actions' workflow commands, which need no token. Each line is one command. */
import type { Review } from "../contract/report.ts";
import { groupBy, sum } from "../shared/collections.ts";
import { plural, shortened } from "../shared/wording.ts";
import { type Annotation, annotationsOf, levelOf, standingOfReview, TOOL_NAME } from "./annotations.ts";
import { visible } from "./markdown-text.ts";

/** A step shows ten of each level and drops the rest unsaid. One is kept for the summary. */
const MAX_FOR_A_LEVEL = 9;
const MAX_MESSAGE_LENGTH = 4000;
const COMMANDS = { error: "error", warning: "warning", note: "notice" } as const;

/** The runner also looks for its older `##[command]` form, anywhere in a line. */
const escaped = (text: string, special: RegExp): string =>
  visible(text).replaceAll("##[", "## [").replace(special, encodeURIComponent);

function commandOf(name: string, properties: Record<string, string | number>, paragraphs: readonly string[]): string {
  const pairs = Object.entries(properties).map(([key, value]) => `${key}=${escaped(String(value), /[%\n:,]/g)}`);
  const message = shortened(paragraphs.filter(Boolean).join("\n"), MAX_MESSAGE_LENGTH);
  return `::${name} ${pairs.join(",")}::${escaped(message, /[%\n]/g)}\n`;
}

function annotationCommand({ finding, file, line, endLine, paragraphs, fixCode, replacement }: Annotation): string {
  const title = `${TOOL_NAME}: ${finding.rule}`;
  const properties = { title, file, ...(finding.side === "new" && { line, endLine }) };
  const proposal = replacement?.text ? `For example:\n${replacement.text}` : "";
  return commandOf(COMMANDS[levelOf(finding)], properties, [...paragraphs, fixCode ?? "", proposal]);
}

export function renderGitHub({ report }: Review): string {
  const { annotations, omission } = annotationsOf(report);
  const levels = [...groupBy(annotations, ({ finding }) => levelOf(finding)).values()];
  const left = sum(levels, ({ length }) => Math.max(0, length - MAX_FOR_A_LEVEL));
  const summary = commandOf(report.overall.gate === "shut" ? "error" : "notice", { title: TOOL_NAME }, [
    standingOfReview(report),
    left > 0 ? `Only in the report: ${omission ? "over " : ""}${plural(left, "place")}.` : "",
    ...report.gaps.map((text) => `Not looked at: ${text}`),
  ]);
  return summary + levels.flatMap((own) => own.slice(0, MAX_FOR_A_LEVEL).map(annotationCommand)).join("");
}
