/**
 * Our grammars lag behind their languages, so an error in the tree proves nothing. A slip is reported only with a second
 * proof: one mark of punctuation mends the whole file, or the change leaves its brackets unpaired.
 */
import type { Concrete } from "../../../code/syntax/concrete.ts";
import type { Span } from "../../../code/syntax/nodes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { code } from "../../../shared/wording.ts";
import type { ChangedFile } from "../../ingest/changed-file.ts";
import { replacementFor } from "../replacement.ts";
import type { ChangeContext, ChangeRule, LineHit, SpanEdit } from "../rule.ts";

/** Each attempt at a repair parses the file again. */
const MAX_REPARSED_CHARACTERS = 600_000;
const MAX_ATTEMPTS = 40;
const MAX_LINES_TRIED = 6;
const PAIRS = ["()", "[]", "{}"];
const HOLDS_TEXT = /string|regex|char|text$|heredoc|nowdoc|rune|symbol/;
/** Conflict markers have their own rule, and a preprocessor or a template may pair brackets in any way. */
const NOT_PLAIN_CODE = /^(<{7} |\s*#\s*if(n?def)?\s+!?[A-Z(]|\s*\{%)|\{\{ ?cookiecutter|<%[=-]|@flow\b/m;

/** The text with its strings and comments blanked out. */
function bareCode({ text, concrete, comments }: Source): string {
  const spans: Span[] = [...comments];
  const visit = (node: Concrete): void =>
    HOLDS_TEXT.test(node.type) ? void spans.push(node) : node.children.forEach(visit);
  visit(concrete);
  const letters = text.split("");
  for (const { start, end } of spans) for (let at = start; at < end; at++) if (letters[at] !== "\n") letters[at] = " ";
  return letters.join("");
}

const surplusIn = (text: string, [opener = "", closer = ""]: string): number =>
  text.split(opener).length - text.split(closer).length;

/** A bracket that is unpaired in the file, by just as many as in the changed lines. */
function unpaired(source: Source, file: ChangedFile): string | undefined {
  const bare = bareCode(source);
  const [added = "", removed = ""] = (["new", "old"] as const).map((side) =>
    Array.from(file.changedLines(side), ([, text]) => text).join("\n"),
  );
  for (const pair of PAIRS) {
    const surplus = surplusIn(bare, pair);
    if (surplus === 0 || surplus !== surplusIn(added, pair) - surplusIn(removed, pair)) continue;
    return surplus > 0 ? `A ${code(pair.charAt(0))} is never closed.` : `A ${code(pair.charAt(1))} closes nothing.`;
  }
  return undefined;
}

/** The changed lines and those just above them, the nearest to the first error first. */
function suspectLines(source: Source, file: ChangedFile, error: Span): number[] {
  const { line, endLine } = source.linesOf(error);
  const touched: number[] = [];
  for (
    let at = file.firstTouched(1, Number.POSITIVE_INFINITY);
    at !== null;
    at = file.firstTouched(at + 1, Number.POSITIVE_INFINITY)
  )
    touched.push(at, at - 1);
  const distance = (at: number): number => Math.min(Math.abs(at - line), Math.abs(at - endLine) + 0.5);
  return [...new Set(touched)]
    .filter((at) => source.startOf(at) !== null)
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, MAX_LINES_TRIED);
}

function* repairsOf(source: Source, lines: readonly number[]): Iterable<SpanEdit> {
  const { optionalSemicolons, indentedBlocks, blockEnd } = source.language.layout;
  const marks = [...(optionalSemicolons ? [] : [";"]), ...(indentedBlocks ? [":"] : []), ","];
  for (const line of lines) {
    const start = source.startOf(line) ?? 0;
    const next = source.startOf(line + 1) ?? source.text.length;
    const comment = source.comments.find((one) => start <= one.start && one.start < next);
    const text = source.text.slice(start, comment?.start ?? next).trimEnd();
    const end = start + text.length;
    if (text.trim() === "") continue;
    if (!/[,;:{[(]$/.test(text)) for (const mark of marks) yield { span: { start: end, end }, text: mark };
    if (/,\s*,$/.test(text)) yield { span: { start: end - 1, end }, text: "" };
    if (text.endsWith(";")) yield { span: { start: end - 1, end }, text: "," };
    if (text.trim() === blockEnd) yield { span: { start, end }, text: "" };
  }
  const { length } = source.text;
  if (blockEnd) yield { span: { start: length, end: length }, text: blockEnd };
}

function repairFor(source: Source, lines: readonly number[], { parsed }: ChangeContext): SpanEdit | undefined {
  const { text } = source;
  const attempts = Math.min(MAX_ATTEMPTS, Math.floor(MAX_REPARSED_CHARACTERS / text.length));
  const repairs = [...repairsOf(source, lines)].slice(0, attempts);
  return repairs.find(({ span, text: mark }) =>
    parsed.parsesCleanly(text.slice(0, span.start) + mark + text.slice(span.end)),
  );
}

function describe({ span, text }: SpanEdit, source: Source): string {
  const line = source.lineAt(span.start);
  if (span.start === source.text.length) return `An ${code(text)} is missing.`;
  const old = code(source.textOf(span).trim());
  if (text === "") return `The last ${old} of line ${line} is one too many.`;
  return `It parses with ${code(text)} ${span.end > span.start ? `in place of ${old} ` : ""}at the end of line ${line}.`;
}

export const syntaxError: ChangeRule = {
  id: "syntax-error",
  summary: "A file no longer parses, for want of a bracket or a mark of punctuation.",
  severity: "High",
  confidence: 92,
  effort: "S",
  roles: { test: "Medium", script: "High" },
  checkChange(context): LineHit[] {
    const { file, parsed } = context;
    const [source] = file.whole ? parsed.sources("new") : [];
    const [error] = source?.errors ?? [];
    if (!source?.whole || !error || NOT_PLAIN_CODE.test(source.text)) return [];
    // A new test file may be broken on purpose.
    const isNew = file.diff.status === "added";
    if ((isNew && file.role === "test") || parsed.sources("old").some(({ errors }) => errors.length > 0)) return [];
    const lines = suspectLines(source, file, error);
    const brackets = unpaired(source, file);
    const repair = brackets ? undefined : repairFor(source, lines, context);
    const proof = brackets ?? (repair && describe(repair, source));
    const isOnLine = repair !== undefined && repair.span.start < source.text.length;
    const line = [
      ...(isOnLine ? [source.lineAt(repair.span.start)] : []),
      ...lines.filter((at) => file.firstTouched(at, at) !== null),
      ...lines,
    ].find((at) => file.isInHunk(at));
    if (!proof || line === undefined) return [];
    return [
      {
        line,
        title: isNew ? "The file does not parse" : "The file no longer parses",
        detail: `${proof} As it stands, none of the file can be built or run.`,
        check: "Run the language's compiler or syntax check on the file.",
        replacement: isOnLine ? replacementFor([repair], source, context) : undefined,
      },
    ];
  },
};
