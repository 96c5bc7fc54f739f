import type { Span } from "../../../code/syntax/nodes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { commentsOnLines } from "../../../code/syntax/usage.ts";

const EXCUSE = /^\W*(TODO|FIXME|noqa|pylint|nolint\b$)/;
const MEANT =
  /ignor|best.effort|intention|deliberat|safe to|optional|(not|never|n't|cannot) (fail|matter|care|fatal|critical)|harmless|fine\b/i;

/** A comment in it, at the end of its last line or on the lines above says that the silence is meant. */
export function isExplained(source: Source, span: Span): boolean {
  const { line, endLine } = source.linesOf(span);
  const says = (comment: Span, pattern: RegExp): boolean => pattern.test(source.textOf(comment));
  return (
    commentsOnLines(source, line, endLine).some((comment) => !says(comment, EXCUSE)) ||
    commentsOnLines(source, line - 3, line - 1).some((comment) => says(comment, MEANT) && !says(comment, EXCUSE))
  );
}
