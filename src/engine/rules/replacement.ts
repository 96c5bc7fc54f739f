import type { Source } from "../../code/syntax/source.ts";
import type { Replacement } from "../../contract/report.ts";
import type { ChangeContext, SpanEdit } from "./rule.ts";

const MAX_LINES = 20;
/** Each replacement costs a parse of the file, and repeats of a fault are merged into one finding anyway. */
const MAX_FOR_A_SOURCE = 12;
const MAX_REPARSED_CHARACTERS = 200_000;

const offered = new WeakMap<Source, number>();

/** A rule's edits as whole lines to paste, if they lie in the diff and the code parses with them. */
export function replacementFor(
  edits: readonly SpanEdit[] | undefined,
  source: Source,
  { file, parsed }: Pick<ChangeContext, "file" | "parsed">,
): Replacement | undefined {
  const ordered = edits?.toSorted((a, b) => a.span.start - b.span.start) ?? [];
  const [first] = ordered;
  const last = ordered.at(-1);
  const count = offered.get(source) ?? 0;
  if (!first || !last || count >= MAX_FOR_A_SOURCE || count * source.text.length > MAX_REPARSED_CHARACTERS)
    return undefined;
  // Its source is elsewhere, so an edit here would be lost.
  if (file.origin || /[.-]min\.\w+$/.test(file.path)) return undefined;
  const span = { start: first.span.start, end: last.span.end };
  const { line, endLine } = source.linesOf(span);
  if (!source.isReal(span) || source.textOf(span).length !== span.end - span.start || endLine - line >= MAX_LINES)
    return undefined;
  for (let at = line; at <= endLine; at++) if (!file.isInHunk(at)) return undefined;

  const { text } = source;
  const from = span.start === 0 ? 0 : text.lastIndexOf("\n", span.start - 1) + 1;
  const to = text.indexOf("\n", Math.max(span.start, span.end - 1));
  // The code of a template or a notebook is not written as the file has it.
  const written = Array.from({ length: endLine - line + 1 }, (_, at) => file.lineAt(line + at)).join("\n");
  if (file.dialect?.host && written !== text.slice(from, to)) return undefined;
  let lines = "";
  let copied = from;
  for (const edit of ordered) {
    lines += text.slice(copied, edit.span.start) + edit.text;
    copied = edit.span.end;
  }
  lines += text.slice(copied, to);
  offered.set(source, count + 1);
  if (!parsed.parsesAsWell(source, text.slice(0, from) + lines + text.slice(to))) return undefined;
  return { line, end_line: endLine, text: lines.trim() === "" ? "" : lines };
}
