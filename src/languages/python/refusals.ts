import type { Concrete } from "../../code/syntax/concrete.ts";
import { type Refusal, type Refusals, repeatedAmong } from "../../code/syntax/refusals.ts";
import type { SyntaxTree } from "../../code/syntax/tree.ts";

const NEEDS_PYTHON_3 = /[\s(=]f["'][^"'\n]*\{|^\s*async def |^\s*def .*\) ->|__future__ import .*print_function/m;

/** Null for a statement that follows another on its line. Python 2 takes a tab to the next multiple of eight. */
function indentOf({ start }: Concrete, { text }: SyntaxTree): number | null {
  const lineStart = start === 0 ? 0 : text.lastIndexOf("\n", start - 1) + 1;
  const before = text.slice(lineStart, start);
  if (/[^ \t]/.test(before) || /\\\r?\n$/.test(text.slice(Math.max(0, lineStart - 3), lineStart))) return null;
  return [...before].reduce((width, space) => width + (space === "\t" ? 8 - (width % 8) : 1), 0);
}

function misaligned(block: Concrete, tree: SyntaxTree): Refusal | undefined {
  const [first] = block.children;
  if (!first) return block.type === "block" ? { at: block, reason: "No indented block follows the `:`." } : undefined;
  const expected = block.type === "module" ? 0 : indentOf(first, tree);
  const at = block.children.find(
    (one) => one.type !== "line_continuation" && (indentOf(one, tree) ?? expected) !== expected,
  );
  return at && expected !== null ? { at, reason: "The line is not indented as its block is." } : undefined;
}

export const refusals: Refusals = {
  module: misaligned,
  block: misaligned,
  argument_list(list, tree) {
    const keywords = list.ofType("keyword_argument");
    const from = keywords[0]?.end ?? list.end;
    const at = list.children.find(({ type, start }) => start >= from && !/^keyword_|_splat$|^line_cont/.test(type));
    const names = keywords.map((one) => one.get("name"));
    return at ? { at, reason: "A positional argument follows a keyword." } : repeatedAmong(names, tree, "passed");
  },
  parameters({ children }, tree) {
    const from = children.find(({ type }) => type.endsWith("default_parameter"))?.end ?? Number.POSITIVE_INFINITY;
    const to = children.find(({ start }) => tree.text[start] === "*")?.start ?? Number.POSITIVE_INFINITY;
    const at = children.find(
      ({ type, start }) => from <= start && start < to && /^(identifier|typed_parameter)$/.test(type),
    );
    return at && { at, reason: "A parameter without a default follows one that has one." };
  },
  print_statement: (at, { text }) =>
    /^print\s+["'\w]/.test(text.slice(at.start, at.end)) && NEEDS_PYTHON_3.test(text)
      ? { at, reason: "`print` is a function in Python 3, which the rest of the file needs." }
      : undefined,
};
