import { enclosing } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isTestCode } from "../../../code/syntax/test-code.ts";
import { commentsOnLines, statementOf } from "../../../code/syntax/usage.ts";
import { showsLineAbove } from "../declarations.ts";
import type { CodeRule } from "../rule.ts";
import { concreteNodes, nodeAt } from "./concrete-nodes.ts";

const LONGEST_COMMENT = 40;

/** Whether the comment lines that end above a line, or the line's own, argue for safety. True if they run out of view. */
function isArgued(source: Source, line: number): boolean {
  for (let at = line + 1; at >= Math.max(source.lineAt(0), line - LONGEST_COMMENT); at--) {
    const comments = commentsOnLines(source, at, at);
    if (comments.some((comment) => /\bsafe(ty)?\b|\bsound\b/i.test(source.textOf(comment)))) return true;
    // One line may lie between, for an attribute.
    if (comments.length === 0 && at < line - 1) return false;
  }
  return !source.whole;
}

export const unexplainedUnsafe: CodeRule = {
  id: "unexplained-unsafe",
  summary: "An `unsafe` block or impl has no SAFETY comment.",
  severity: "Low",
  confidence: 85,
  effort: "XS",
  metr: "style",
  cleanCode: "G4",
  lintedAs: ["undocumented_unsafe_blocks"],
  habit: true,
  *check({ source, show }) {
    const impls = concreteNodes(source, "impl_item").filter((impl) => impl.has("unsafe"));
    for (const span of [...concreteNodes(source, "unsafe_block"), ...impls]) {
      const at = nodeAt(source, { start: span.start, end: span.start + "unsafe".length });
      if (
        !showsLineAbove(source, span.start) ||
        isTestCode(source, at) ||
        enclosing(at, "function")?.modifiers.includes("unsafe")
      )
        continue;
      const statement = at.parent?.parent ? statementOf(at.parent) : at;
      if ([span, statement].some(({ start }) => isArgued(source, source.lineAt(start)))) continue;
      yield {
        at,
        title: `${show(span)} has no SAFETY comment`,
        detail:
          "The compiler checks less here, and nothing says which conditions make it sound, so a later change can break them unnoticed.",
      };
    }
  },
};
