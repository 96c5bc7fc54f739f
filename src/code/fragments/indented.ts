import { closingOf, type IndentedStatement, statementsOf } from "./closings.ts";
import { openingsOf } from "./openings.ts";
import { readingsOf } from "./readings.ts";
import { scan } from "./scanner.ts";
import { type Completer, type Completion, type Fragment, type FragmentTable, spellOut } from "./table.ts";

const CLAUSE = /^(?:else|elif|except|finally)\b/;
const CASE = /^case\b.*:$/;
const METHOD = /^(?:(?:async )?def|@)/;
const GUESSES_PER_READING = 3;

const isHeader = ({ text }: IndentedStatement): boolean => text.endsWith(":");
const deeper = (indentation: string): string => indentation + (indentation.includes("\t") ? "\t" : "    ");
const shallower = (indentation: string): string => indentation.slice(0, indentation.includes("\t") ? -1 : -4);

/** The statements at each margin that the hunk steps out to, the innermost margin first. */
function marginsOf(statements: IndentedStatement[]): IndentedStatement[][] {
  const margins: IndentedStatement[][] = [];
  for (const statement of statements) {
    const current = margins.at(-1);
    const width = current?.[0]?.indentation.length ?? Number.POSITIVE_INFINITY;
    if (statement.indentation.length < width) margins.push([statement]);
    else if (statement.indentation.length === width) current?.push(statement);
  }
  return margins;
}

/** The header of the block that ends just above `following`, and that holds `body`. */
function headerOf(following: IndentedStatement[], body: IndentedStatement[], inClass: boolean): string {
  const [first = "", second = ""] = following.map(({ text }) => text);
  if (/^(?:except|finally)\b/.test(first)) return "try:";
  if (/^else\b/.test(first) && /^finally\b/.test(second)) return "except _:";
  if (CLAUSE.test(first)) return "if _:";
  if (CASE.test(first)) return "case _:";
  if (body.some(({ text }) => CASE.test(text))) return "match _:";
  if (following[0]?.indentation) return METHOD.test(first) ? "def _():" : "if _:";
  return inClass ? "class _:" : "def _():";
}

/** Opens the blocks that the statements start inside. Each gets an invented statement, so none looks whole. */
function blocksAbove(statements: IndentedStatement[], section: string): string {
  const margins = marginsOf(statements);
  const first = statements[0];
  if (!first) return "";
  if (first.indentation && margins.at(-1)?.[0]?.indentation) margins.push([]);
  if (CLAUSE.test(first.text)) margins.unshift([{ text: "", indentation: deeper(first.indentation) }]);
  let prefix = "";
  for (const [index, body] of margins.slice(0, -1).entries()) {
    const following = margins[index + 1] ?? [];
    const outer = following[0]?.indentation ?? "";
    const inner = body[0]?.indentation ?? "";
    const inClass = section.startsWith("class ")
      ? inner.length <= 4
      : !section && body.some((s) => METHOD.test(s.text));
    const header = headerOf(following, body, inClass);
    const before = header === "except _:" ? `${outer}try: _\n` : "";
    prefix = `${before}${outer}${header}\n${header === "match _:" ? "" : `${inner}_\n`}${prefix}`;
  }
  return prefix;
}

/** Carries the open blocks on below the hunk, since only a dedent shows where one ends. */
function blocksBelow(statements: IndentedStatement[]): string {
  const last = statements.at(-1);
  if (!last) return "";
  const inner = isHeader(last) ? deeper(last.indentation) : last.indentation;
  const next = last.text.startsWith("@") ? "def _(): _" : /^match\b.*:$/.test(last.text) ? "case _: _" : "_";
  let suffix = inner || next !== "_" ? `${inner}${next}\n` : "";
  let width = inner.length;
  for (const { text, indentation } of statements.slice().reverse()) {
    if (indentation.length >= width) continue;
    width = indentation.length;
    if (text === "try:") suffix += `${indentation}finally: _\n`;
  }
  return suffix;
}

/** Where a statement that began above the hunk must have begun, judging by the one after it. */
function resumedIndentation(resumed: IndentedStatement, next: IndentedStatement | undefined): string {
  if (!next) return resumed.indentation;
  if (!isHeader(resumed)) return CLAUSE.test(next.text) ? deeper(next.indentation) : next.indentation;
  return resumed.indentation.length < next.indentation.length ? resumed.indentation : shallower(next.indentation);
}

function complete(table: FragmentTable, { text, section, startsFile }: Fragment, opening: string): Completion {
  const statementsIn = (code: string): IndentedStatement[] =>
    statementsOf(scan(code, table.lexicon).nesting.base.skeleton, table.continues);
  const statements = statementsIn(opening + text);
  const [first, second] = statements;
  let lead = "";
  if (opening && first) {
    first.indentation = /^[ \t]*(?=\S)/m.exec(text.slice(0, 400))?.[0] ?? "";
    first.indentation = resumedIndentation(first, second);
    lead = first.indentation + opening;
  }
  const prefix = startsFile ? "" : spellOut(blocksAbove(statements, section)) + lead;
  const closing = closingOf(table, scan(prefix + text, table.lexicon));
  const below = blocksBelow(statementsIn(prefix + text + closing));
  return { prefix, suffix: `${closing}\n${spellOut(below)}` };
}

function* guesses(table: FragmentTable, fragment: Fragment): Generator<Completion> {
  if (fragment.startsFile) {
    yield complete(table, fragment, "");
    return;
  }
  for (const reading of readingsOf(fragment.text, table.lexicon)) {
    const openings = openingsOf(table, reading, fragment.section, true).slice(0, GUESSES_PER_READING);
    for (const { text } of openings) yield complete(table, fragment, text);
  }
}

/** Python's completer. The table covers brackets and strings, with `file` as the scope of all statements. */
export function indentedCompleter<S extends string>(table: FragmentTable<S>): Completer {
  return (fragment) => guesses(table, fragment);
}
