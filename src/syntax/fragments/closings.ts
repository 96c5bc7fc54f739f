import type { Level } from "./nesting.ts";
import type { Scan } from "./scanner.ts";
import { statementsOf, ternaryBalance } from "./statements.ts";
import { type FragmentTable, spellOut } from "./table.ts";

/** Marks the place in a table's endings where a cut-off conditional expression gets its `:` part. */
export const TERNARY = { statement: / \? /, add: " : _" };

function finish(table: FragmentTable, statement: string, header: string): string {
  let added = "";
  for (const ending of table.endings) {
    if (ending.under?.test(header) === false || ending.notUnder?.test(header)) continue;
    if (!ending.statement.test(statement + added)) continue;
    added += ending.add.repeat(ending === TERNARY ? Math.max(0, ternaryBalance(statement)) : 1);
  }
  return spellOut(added);
}

/** Finishes the last statement of each level that a text leaves open, and closes the level. */
export function closingOf(table: FragmentTable, { nesting, heredocEnds }: Scan): string {
  const lastStatement = (level: Level): string => statementsOf(level.skeleton, table.continues).at(-1)?.text ?? "";
  let closing = "";
  let header = "";
  for (const level of [nesting.base, ...nesting.open]) {
    const statement = lastStatement(level);
    const finished = level.mode === "code" ? finish(table, statement, header) : "";
    const gap = level.closer === "end" ? "\n" : "";
    closing = finished + gap + level.closer + closing;
    header = statement;
  }
  return heredocEnds + closing;
}
