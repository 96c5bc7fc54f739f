import type { Scan } from "./scanner.ts";
import { type FragmentTable, type StatementEnding, spellOut } from "./table.ts";

/** Patterns look at the two ends of a statement, so cutting out its middle bounds their cost. */
const KEPT_AT_EACH_END = 120;

export interface IndentedStatement {
  text: string;
  indentation: string;
}

function abridge(text: string): string {
  return text.length > 2 * KEPT_AT_EACH_END ? text.slice(0, KEPT_AT_EACH_END) + text.slice(-KEPT_AT_EACH_END) : text;
}

/** Splits a skeleton into its statements or list items, each on one line. */
export function statementsOf(skeleton: string, { after, into }: FragmentTable["continues"]): IndentedStatement[] {
  const statements: IndentedStatement[] = [];
  for (const line of skeleton.split("\n")) {
    const text = abridge(line.trim());
    if (text === "") continue;
    const last = statements.at(-1);
    const goesOn = last && (after.test(last.text) || (into.test(text) && !/[;,]$/.test(last.text)));
    if (goesOn) last.text = abridge(`${last.text} ${text}`);
    else statements.push({ text, indentation: line.slice(0, line.length - line.trimStart().length) });
  }
  return statements;
}

export function widthOf(indentation: string): number {
  return indentation.replaceAll("\t", "    ").length;
}

/** Positive when a conditional expression lacks its `:` part, negative when it lacks its `?` part. */
export function ternaryBalance(statement: string): number {
  if (!/[?:]/.test(statement)) return 0;
  const count = (mark: string): number => ` ${statement} `.split(mark).length;
  return count(" ? ") - count(" : ");
}

/** Marks the place in a table's endings where a cut-off conditional expression gets its `:` part. */
export const TERNARY = { statement: / \? /, add: " : _" };

/** The last statement of an open level, with the last ones of the levels around it and within it. */
interface CutOff {
  statement: string;
  header: string;
  held: string;
  alone: boolean;
}

function applies(ending: StatementEnding, { header, held, alone }: CutOff): boolean {
  if (ending.under?.test(header) === false || ending.notUnder?.test(header)) return false;
  return ending.holding?.test(held) !== false && (alone || !ending.alone);
}

function finish(table: FragmentTable, cut: CutOff): string {
  let added = "";
  for (const ending of table.endings) {
    if (!applies(ending, cut) || !ending.statement.test(cut.statement + added)) continue;
    added += ending.add.repeat(ending === TERNARY ? Math.max(0, ternaryBalance(cut.statement)) : 1);
  }
  return spellOut(added);
}

/** Finishes the last statement of each level that a text leaves open, and closes the level. */
export function closingOf(table: FragmentTable, { nesting, heredocEnds }: Scan): string {
  const levels = [nesting.base, ...nesting.open];
  const statements = levels.map((level) => statementsOf(level.skeleton, table.continues));
  const last = (depth: number): string => statements[depth]?.at(-1)?.text ?? "";
  const closings = levels.map(({ mode, closer }, depth) => {
    const alone = !statements[depth]?.[1];
    const cut = { statement: last(depth), header: last(depth - 1), held: last(depth + 1), alone };
    return (mode === "code" ? finish(table, cut) : "") + (closer === "end" ? "\nend" : closer);
  });
  return heredocEnds + closings.reverse().join("");
}
