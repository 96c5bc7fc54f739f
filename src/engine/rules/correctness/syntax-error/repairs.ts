/** Finds the small edits with which a file parses. */
import type { Source } from "../../../../code/syntax/source.ts";
import { code } from "../../../../shared/wording.ts";
import type { ChangedFile } from "../../../ingest/changed-file.ts";
import type { ChangeContext, SpanEdit } from "../../rule.ts";

/** Each attempt at a repair parses the file again. */
const MAX_REPARSED_CHARACTERS = 600_000;
const MAX_ATTEMPTS = 40;
const MAX_LINE = 400;
const MAX_LINES_REMOVED = 20;
const MAX_CHARACTERS_LOST = 10;
const LOST_COMMA = [/(?<=\S["'])(?= +[\w$"'])|(?<=\$\w+)(?= +\$\w)/, ","] as const;
const EMPTY_ARGUMENT = [/(?<=, ?),(?=\s*[\w$"'])/, ""] as const;
const LOST_JOIN = /(?<=[\])])(?= +["'])/;

/** Puts back what the change took from a line. New syntax comes with new words, so the line may only have gained marks. */
function restoring(text: string, old: string, start: number): SpanEdit[] {
  const shared = Math.min(text.length, old.length);
  let [head, tail] = [0, 0];
  while (head < shared && text[head] === old[head]) head++;
  while (head + tail < shared && text.at(-1 - tail) === old.at(-1 - tail)) tail++;
  const [gained, lost] = [text.slice(head, text.length - tail), old.slice(head, old.length - tail)];
  const isSlip = /^\W{0,3}$/.test(gained) && lost.length <= MAX_CHARACTERS_LOST && (gained + lost).trim() !== "";
  return isSlip ? [{ span: { start: start + head, end: start + text.length - tail }, text: lost }] : [];
}

/** Puts back a line that differs only in its brackets, commas and quotes, at however many places. */
function repunctuating(text: string, old: string, start: number): SpanEdit[] {
  const [now, before] = [text, old].map((line) => line.replace(/[()[\],;"'\s]/g, ""));
  const indent = text.search(/\S/);
  const span = { start: start + indent, end: start + text.length };
  return now === before && text.trim() !== old.trim() ? [{ span, text: old.trim() }] : [];
}

function* repairsWithin(text: string, start: number, source: Source, file: ChangedFile): Iterable<SpanEdit> {
  for (const [, old] of file.diff.deletions <= MAX_LINES_REMOVED ? file.changedLines("old") : []) {
    const near = restoring(text, old.trimEnd(), start);
    yield* near.length > 0 ? near : repunctuating(text, old, start);
  }
  for (const [wrong, right] of [...(source.language.layout.slips ?? []), LOST_COMMA, EMPTY_ARGUMENT]) {
    const match = wrong.exec(text);
    if (match) yield { span: { start: start + match.index, end: start + match.index + match[0].length }, text: right };
  }
  const gap = start + text.search(LOST_JOIN);
  if (gap >= start) yield { span: { start: gap, end: gap }, text: text.includes(" . ") ? " ." : " +" };
  const end = start + text.search(/[)\];,:]*$/);
  for (const quote of `"'`) if (text.split(quote).length % 2 === 0) yield { span: { start: end, end }, text: quote };
}

function* repairsOf(source: Source, lines: readonly number[], file: ChangedFile): Iterable<SpanEdit> {
  const { optionalSemicolons, indentedBlocks, blockEnd } = source.language.layout;
  const marks = [...(optionalSemicolons ? [] : [";"]), ...(indentedBlocks ? [":"] : []), ","];
  for (const line of lines) {
    const start = source.startOf(line) ?? 0;
    const next = source.startOf(line + 1) ?? source.text.length;
    const comment = source.comments.find((one) => start <= one.start && one.start < next);
    const text = source.text.slice(start, comment?.start ?? next).trimEnd();
    const end = start + text.length;
    if (text.trim() === "") continue;
    if (file.isAdded(line) && text.length <= MAX_LINE) yield* repairsWithin(text, start, source, file);
    // A lone `&` or `*` hands arguments on in newer Ruby than the grammar knows.
    if (!/[,;:{[(&*]$/.test(text)) for (const mark of marks) yield { span: { start: end, end }, text: mark };
    if (/,\s*,$/.test(text)) yield { span: { start: end - 1, end }, text: "" };
    if (text.endsWith(";")) yield { span: { start: end - 1, end }, text: "," };
    const stray = /^(\s*)else (?=if\b)/.exec(text);
    if (stray && file.isAdded(line))
      yield { span: { start: start + (stray[1]?.length ?? 0), end: start + stray[0].length }, text: "" };
    if (text.trim() === blockEnd) yield { span: { start, end }, text: "" };
  }
  const { length } = source.text;
  if (blockEnd) yield { span: { start: length, end: length }, text: blockEnd };
}

export function repairFor(
  source: Source,
  lines: readonly number[],
  { parsed, file }: ChangeContext,
  knownErrors = 0,
): SpanEdit | undefined {
  const { text } = source;
  const attempts = Math.min(MAX_ATTEMPTS, Math.floor(MAX_REPARSED_CHARACTERS / text.length));
  const repairs = [...repairsOf(source, lines, file)].slice(0, attempts);
  return repairs.find(({ span, text: mark }) =>
    parsed.parsesCleanly(text.slice(0, span.start) + mark + text.slice(span.end), knownErrors),
  );
}

/** Several lines each lost or gained a mark, so no single edit mends the file, but putting them all back does. */
export function repairsTogether(source: Source, { parsed, file }: ChangeContext): SpanEdit[] {
  const [added, removed] = [[...file.changedLines("new")], [...file.changedLines("old")]];
  if (added.length !== removed.length || added.length > MAX_LINES_REMOVED) return [];
  const edits = added.flatMap(([line, text], at) =>
    restoring(text.trimEnd(), removed[at]?.[1].trimEnd() ?? "", source.startOf(line) ?? 0),
  );
  if (edits.length < 2 || edits.some(({ text }) => /\w/.test(text))) return [];
  const mended = edits.reduceRight(
    (text, { span, text: mark }) => text.slice(0, span.start) + mark + text.slice(span.end),
    source.text,
  );
  return parsed.parsesCleanly(mended) ? edits : [];
}

export function describe({ span, text }: SpanEdit, source: Source): string {
  const line = source.lineAt(span.start);
  if (span.start === source.text.length) return `An ${code(text)} is missing.`;
  const old = code(source.textOf(span).trim());
  if (text === "") return `A ${old} on line ${line} is one too many.`;
  return `It parses with ${code(text.trim())} ${span.end > span.start ? `in place of ${old} ` : ""}on line ${line}.`;
}
