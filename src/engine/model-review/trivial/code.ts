import type { Assign, Span } from "../../../code/syntax/nodes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import type { ChangedFile } from "../../ingest/changed-file.ts";
import type { Side } from "../../ingest/diff/types.ts";
import type { ParsedFile } from "../../ingest/parsed-file.ts";
import { namesCode } from "./claims.ts";
import { isInertKey, isInertValue } from "./values.ts";

/** Comments that a compiler, an interpreter or a linter obeys. */
const DIRECTIVE =
  /^#!|^\/\/\w+[: ]|\+build|\b(noqa|nosec|nolint|nosonar|pragma|eslint|biome-ignore|prettier-ignore|istanbul|rubocop|pylint|phpcs|deep-review|(type|coding|encoding|typed|output):)/i;
const CONSTANT_NAME = /^([A-Z][A-Z\d_]*|__version__)$/;
/** Only a member can have these, so they show that a hunk's line is not in a function. */
const MEMBER_MODIFIER = /^(public|private|protected|internal|export|pub)/;
const DECLARATION_HOLDER = /^(block|class|namespace|other)$/;

/** The two sides are the same code once their comments and their declarations of literal constants are left out. */
export function changesOnlyConstants(file: ChangedFile, parsed: ParsedFile): boolean {
  const remainderOf = (side: Side): string | null => {
    const sources = parsed.sources(side);
    if (sources.length !== file.excerpts(side).length) return null;
    const remainders = sources.map((source) => remainder(source, file, side));
    return remainders.includes(null) ? null : remainders.filter((text) => text !== "").join("\n");
  };
  const before = remainderOf("old");
  return before !== null && before === remainderOf("new");
}

/** Null if the source is unclear, or a changed comment names code or is a directive. */
function remainder(source: Source, file: ChangedFile, side: Side): string | null {
  if (source.errors.length > 0) return null;
  const changed = [...file.changedLines(side)];
  const changedWithin = (span: Span): string[] => {
    const { line, endLine } = source.linesOf(span);
    return changed.filter(([at]) => line <= at && at <= endLine).map(([, text]) => text);
  };
  for (const comment of source.comments) {
    const text = source.textOf(comment);
    const touched = changedWithin(comment);
    const said = text.trimEnd().includes("\n") ? touched : [text];
    if (touched.length > 0 && said.some((words) => namesCode(words) || DIRECTIVE.test(words))) return null;
  }
  // Blank lines are dropped below, but inside a string they are part of its value.
  const isInString = [...source.all("literal"), ...source.all("template")].some(
    (node) => source.textOf(node).includes("\n") && changedWithin(node).length > 0,
  );
  if (isInString) return null;

  const constants = source
    .all("assign")
    .flatMap((node) => (isLiteralConstant(node, source) ? lineOf(node, source) : []));
  let kept = "";
  let from = 0;
  for (const { start, end } of [...source.comments, ...constants].sort((a, b) => a.start - b.start)) {
    if (start > from) kept += source.textOf({ start: from, end: start });
    from = Math.max(from, end);
  }
  return (kept + source.textOf({ start: from, end: source.text.length }))
    .split("\n")
    .map((line) => line.trimEnd())
    .filter((line) => line !== "")
    .join("\n");
}

function isLiteralConstant(node: Assign, source: Source): boolean {
  const { target, value, operator, modifiers, decorators } = node;
  if (target.kind !== "name" || value?.kind !== "literal" || value.type === "regex") return false;
  if (operator !== "=" || decorators.length > 0 || !isInertKey(target.name) || !isInertValue(value.value)) return false;
  const isConstant = modifiers.some((word) => /^(const|final|readonly)$/.test(word)) || CONSTANT_NAME.test(target.name);
  for (let above = node.parent; above; above = above.parent) {
    if (!DECLARATION_HOLDER.test(above.kind)) return false;
    if (above.kind === "class" && !isInertKey(above.id?.name ?? "")) return false;
  }
  return isConstant && source.isReal(node);
}

/** The declaration with its keywords and its `;`, if it has a line to itself and is known to be in no function. */
function lineOf(node: Assign, { text, whole }: Source): Span[] {
  const from = Math.max(0, node.start - 80);
  const before = /(?:^|\n)([\w \t]*)$/.exec(text.slice(from, node.start))?.[1];
  const after = /^;?(?=[ \t]*(\n|\/\/|#))/.exec(text.slice(node.end, node.end + 80))?.[0];
  if (before === undefined || after === undefined) return [];
  const isOutside = whole || !/^\s/.test(before) || node.modifiers.some((word) => MEMBER_MODIFIER.test(word));
  return isOutside ? [{ start: node.start - before.length, end: node.end + after.length }] : [];
}
