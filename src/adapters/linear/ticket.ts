import type { Ticket } from "../../engine/ingest/pull-request.ts";

/** Markdown that people write in tickets, descriptions and comments. */

const CODE_OR_COMMENT = /```[\s\S]*?```|`[^`\n]*`|<!--[\s\S]*?(?:-->|$)/g;

/** Drops what a template hides from readers. A comment shown as code stays. */
export function withoutComments(markdown: string): string {
  return markdown
    .replaceAll("\r\n", "\n")
    .replace(CODE_OR_COMMENT, (match) => (match.endsWith("-->") ? "" : match))
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

/** Cuts between words: the text is masked later, and half a secret could no longer be recognised. */
export function capped(text: string, length: number): string {
  if (text.length <= length) return text;
  let end = length - 1;
  while (end > 0 && !/[\s\u3000-\u9fff]/.test(text.charAt(end))) end--;
  return `${text.slice(0, end)}…`;
}

const MAX_DESCRIPTION_LENGTH = 8000;
const MAX_CRITERIA = 30;
const MAX_LINE_LENGTH = 500;

const CRITERIA_TITLE =
  /^[#*_ ]*(?:acceptance criteria|acceptance|success criteria|done when|definition of done|AC)[#*_: ]*$/i;
/** Also a line that is all bold, or a short label with a colon. */
const TITLE = /^(?:#{1,6} |(?:\*\*|__)[^*_]+(?:\*\*|__):?$|\w[\w ]{0,30}:$)/;
const ITEM = /^\s*(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?/;
const CHECKBOX = /^\s*(?:[-*+]|\d+[.)])\s+\[[ xX]\]\s/;

/** A ticket of any tracker, from its Markdown. */
export function ticketOf(id: string, title: string, url: string, markdown: string): Ticket {
  const text = withoutComments(markdown);
  const lines = text
    .replace(/```[\s\S]*?```/g, "")
    .split("\n")
    .map((line) => line.trimEnd());
  const titled = criteriaUnderTitle(lines);
  const criteria = titled.length > 0 ? titled : lines.filter((line) => CHECKBOX.test(line));
  return {
    id,
    title: capped(title, MAX_LINE_LENGTH),
    url,
    description: capped(text, MAX_DESCRIPTION_LENGTH),
    acceptanceCriteria: criteria
      .slice(0, MAX_CRITERIA)
      .map((line) => capped(line.replace(ITEM, "").trim(), MAX_LINE_LENGTH)),
  };
}

/** The section's list items with their wrapped lines, or its plain lines if it has no list. */
function criteriaUnderTitle(lines: readonly string[]): string[] {
  const start = lines.findIndex((line) => CRITERIA_TITLE.test(line));
  if (start < 0) return [];
  const depthOf = (line: string): number => /^#*/.exec(line)?.[0].length ?? 0;
  const depth = depthOf(lines[start] ?? "");
  const section: string[] = [];
  for (const line of lines.slice(start + 1)) {
    if (TITLE.test(line)) {
      const isInner =
        depth > 0 ? depthOf(line) === 0 || depthOf(line) > depth : depthOf(line) === 0 && section.length === 0;
      if (!isInner) break;
    } else if (/^\s/.test(line) && !ITEM.test(line) && section.length > 0)
      section.push(`${section.pop()} ${line.trim()}`);
    else if (/[^-=*_\s]/.test(line)) section.push(line);
  }
  const items = section.filter((line) => ITEM.test(line));
  return items.length > 0 ? items : section;
}
