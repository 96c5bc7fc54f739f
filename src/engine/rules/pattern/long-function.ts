import type { Func, Node } from "../../../code/syntax/nodes.ts";
import { descendants } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { code } from "../../../shared/wording.ts";
import type { ChangeRule, Merit } from "../rule.ts";
import { grownPastLimit } from "./growth.ts";

const MIN_TABLE_ROWS = 10;
/** Markup takes a line for each attribute, and is no harder to follow for it. */
const MARKUP = /^jsx_(self_closing_)?element$/;

/** A long list of entries is data, however many lines it takes. */
function tablesIn(func: Func): Node[] {
  const literals = [
    ...descendants(func, "collection"),
    ...descendants(func, "call").filter(({ form }) => form === "new"),
  ];
  return literals.filter((node) => (node.kind === "call" ? node.args : node.items).length >= MIN_TABLE_ROWS);
}

/** Lines that hold code. Blank lines, comments and a docstring make a function easier to read, not harder. */
export function linesOfCode(func: Func, source: Source): number {
  const { line, endLine } = source.linesOf(func);
  if (endLine === line) return 1;
  // Named inner functions are measured themselves.
  const inner = descendants(func, "function", { ownOnly: true }).filter((other) => other !== func && other.id);
  const first = func.body?.kind === "block" ? func.body.statements[0] : undefined;
  const prose = [
    ...source.commentsWithin(func),
    ...inner,
    ...tablesIn(func),
    ...descendants(func, "other").filter(({ type }) => MARKUP.test(type)),
    ...(first?.kind === "literal" ? [first] : []),
  ].sort((a, b) => a.start - b.start);
  let text = "";
  let from = func.start;
  for (const span of prose) {
    if (span.start < from) continue;
    text += `${source.textOf({ start: from, end: span.start })}${source.textOf(span).includes("\n") ? "\n" : ""}`;
    from = span.end;
  }
  text += source.textOf({ start: from, end: func.end });
  return text.split("\n").filter((part) => part.trim() !== "").length;
}

/** A closure that mostly holds other functions is a module or a list of routes, and those are measured themselves. */
function isWrapper(func: Func): boolean {
  const inner = descendants(func, "function", { ownOnly: true }).filter((other) => other !== func);
  const held = inner.reduce((total, { start, end }) => total + end - start, 0);
  return (func.id === null || inner.length > 2) && held > 0.7 * (func.end - func.start);
}

const halved: Merit = {
  rank: 3,
  inFunction({ before, after, kind }) {
    const [was = 0, is = 0] = [before, after].map((symbol) => symbol?.definition.shape?.[1] ?? 0);
    const isHalved = kind === "modified" && was >= 60 && is > 0 && is <= was / 2;
    return isHalved ? `${code(after.path)} is less than half its former size (G30)` : null;
  },
};

export const longFunction: ChangeRule = {
  id: "long-function",
  summary: "A function's lines of code are taken past the limit.",
  severity: "Low",
  confidence: 85,
  effort: "M",
  praises: [halved],
  leads: "if-convention",
  measuresFunctions: true,
  topics: [
    { words: /\blong (functions|methods)\b/i, rank: 16 },
    {
      words: /\b(functions?|methods?)\b/i,
      amount: /\b(\d{1,4})[ -](?:lines?|LOC)\b|length\D{0,20}(\d{1,4})\b/i,
      rank: 5,
    },
  ],
  source: "universal:long-method",
  checkChange: (context) =>
    grownPastLimit(
      {
        of(func, source) {
          const { line, endLine } = source.linesOf(func);
          const spanned = endLine - line + 1;
          return spanned > context.limit && isWrapper(func) ? 0 : linesOfCode(func, source);
        },
        countsLines: true,
        describe: ({ name, amount, growth }) => ({
          title: `${name} has ${amount} lines of code${growth}`,
          detail: `${name} has ${amount} lines of code${growth}; the limit is ${context.limit}. Blank lines, comments, markup and tables of data are not counted.`,
        }),
      },
      context,
    ),
};
