import type { Handler } from "../../../code/syntax/nodes.ts";
import { simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { hasText } from "../../../code/syntax/usage.ts";

const RAISES = /\b(raise|fail|exit|abort|reraise|exc_info|set_exception)\b/;

/** All of the handler is in view, and it neither raises again, ends the program nor keeps the exception for later. */
export function carriesOn(handler: Handler, source: Source): boolean {
  const caught = handler.variable && simpleName(handler.variable);
  const isKept = handler.body.some(
    (node) => node.kind === "assign" && node.value?.kind === "name" && node.value.name === caught,
  );
  return !isKept && source.isComplete(handler) && !hasText(source, handler, RAISES);
}
