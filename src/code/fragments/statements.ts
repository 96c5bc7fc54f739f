import type { FragmentTable } from "./table.ts";

/** Patterns look at the two ends of a statement, so cutting out its middle bounds their cost. */
const KEPT_AT_EACH_END = 120;

export interface IndentedStatement {
  text: string;
  indentation: string;
}

export function abridge(text: string): string {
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
  const count = (mark: string): number => ` ${statement} `.split(mark).length;
  return count(" ? ") - count(" : ");
}
