import type { Scan } from "./scanner.ts";
import { statementsOf, ternaryBalance } from "./statements.ts";
import { type FragmentTable, type StatementEnding, spellOut } from "./table.ts";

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
