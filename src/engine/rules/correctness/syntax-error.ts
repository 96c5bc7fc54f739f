/**
 * Our grammars lag behind their languages, so an error in the tree proves nothing. A slip is reported only with a second
 * proof: small edits mend the whole file, the change leaves its brackets unpaired, or the language is known to refuse it.
 */
import type { Concrete } from "../../../code/syntax/concrete.ts";
import type { Span } from "../../../code/syntax/nodes.ts";
import { refusalsIn } from "../../../code/syntax/refusals.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { code } from "../../../shared/wording.ts";
import type { ChangedFile } from "../../ingest/changed-file.ts";
import { replacementFor } from "../replacement.ts";
import type { ChangeContext, ChangeRule, LineHit } from "../rule.ts";
import { describe, repairFor, repairsTogether } from "./syntax-error/repairs.ts";

const MAX_LINES_TRIED = 6;
const PAIRS = ["()", "[]", "{}"];
const HOLDS_TEXT = /string|regex|char|text$|heredoc|nowdoc|rune|symbol/;
/** Conflict markers have their own rule, and a preprocessor or a template may pair brackets in any way. */
const NOT_PLAIN_CODE = /^(<{7} |\s*#\s*endif\b|\s*\{%)|\{\{ ?cookiecutter|<%[=-]|@flow\b/m;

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

/** What the grammar accepts and the language does not, unless the old side had it too. */
function refused(source: Source, { file, parsed, budget }: ChangeContext): LineHit[] {
  const { refusals } = source.language;
  if (!refusals) return [];
  budget.charge(source.size >> 4);
  const [first] = refusalsIn(source, refusals);
  if (!first || NOT_PLAIN_CODE.test(source.text)) return [];
  if (parsed.sources("old").some((old) => old.errors.length > 0 || refusalsIn(old, refusals).length > 0)) return [];
  const at = source.lineAt(first.at.start);
  const [line = at] = file.isInHunk(at) ? [] : suspectLines(source, file, first.at).filter((one) => file.isAdded(one));
  return [hitAt(line, line === at ? first.reason : `Line ${at}: ${first.reason}`, file)];
}

/** The grammar stumbled over other lines before. A new error counts if one small edit of its line takes it away. */
function amongKnownErrors(source: Source, old: Source, context: ChangeContext): LineHit[] {
  const { file } = context;
  const isKnown = (error: Span): boolean => {
    const { line, endLine } = old.linesOf(error);
    return line === endLine && !file.isRemoved(line);
  };
  const [fresh, another] = source.errors.filter(({ start }) => file.isAdded(source.lineAt(start)));
  if (!fresh || another || source.errors.length <= old.errors.length || !old.errors.every(isKnown)) return [];
  const line = source.lineAt(fresh.start);
  const repair = repairFor(source, [line], context, old.errors.length);
  return repair && repair.span.start < source.text.length ? [hitAt(line, describe(repair, source), file)] : [];
}

function hitAt(line: number, proof: string, file: ChangedFile): LineHit {
  return {
    line,
    title: file.diff.status === "added" ? "The file does not parse" : "The file no longer parses",
    detail: `${proof} As it stands, none of the file can be built or run.`,
    check: "Run the language's compiler or syntax check on the file.",
  };
}

export const syntaxError: ChangeRule = {
  id: "syntax-error",
  summary: "A file no longer parses, as for a lost bracket or mark, a wrong indentation or a name declared twice.",
  severity: "High",
  confidence: 92,
  effort: "S",
  roles: { test: "Medium", script: "High" },
  checkChange(context): LineHit[] {
    const { file, parsed } = context;
    // The scripts of a page are separate programs, and a server may fill in any part of them.
    const [source] = file.whole && !file.traits.isDocument ? parsed.sources("new") : [];
    // A new test file may be broken on purpose.
    if (!source?.whole || (file.diff.status === "added" && file.role === "test")) return [];
    const [error] = source.errors;
    if (!error) return refused(source, context);
    if (!source.isPlainCode(source.lineAt(error.start))) return [];
    if (NOT_PLAIN_CODE.test(source.text)) return [];
    const [old] = parsed.sources("old");
    if (old && old.errors.length > 0) return amongKnownErrors(source, old, context);
    const lines = suspectLines(source, file, error);
    const brackets = unpaired(source, file);
    const repair = brackets ? undefined : repairFor(source, lines, context);
    const repairs = repair ? [repair] : brackets ? [] : repairsTogether(source, context);
    const proof = brackets ?? repairs.map((one) => describe(one, source)).join(" ");
    const isOnLine = repair !== undefined && repair.span.start < source.text.length;
    const line = [
      ...(isOnLine ? [source.lineAt(repair.span.start)] : []),
      ...lines.filter((at) => file.firstTouched(at, at) !== null),
      ...lines,
    ].find((at) => file.isInHunk(at));
    if (!proof || line === undefined) return [];
    return [
      { ...hitAt(line, proof, file), replacement: isOnLine ? replacementFor([repair], source, context) : undefined },
    ];
  },
};
