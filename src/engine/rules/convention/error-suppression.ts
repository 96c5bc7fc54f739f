import type { Node } from "../../../code/syntax/nodes.ts";
import { simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { commentAt, isDiscarded, siblingsOf } from "../../../code/syntax/usage.ts";
import type { CodeRule } from "../rule.ts";

/** Deprecations are raised this way, and tidying up may fail without harm. */
const USUAL = /^(trigger_error|unlink|rmdir|fclose|chmod|ini_set|set_time_limit)$/;
const LOOKAHEAD = 3;

/** Many built-ins both warn and return false, so `@` with a test of the result is how their failure is handled. */
function isTested(node: Node, source: Source): boolean {
  const { parent } = node;
  if (isDiscarded(source, node) || !parent) return false;
  if (parent.kind !== "assign")
    return parent.kind === "if" || parent.kind === "binary" || parent.kind === "unary" || parent.kind === "loop";
  if (!siblingsOf(parent)) return true;
  const following = source.text.slice(parent.end, parent.end + 400).split(";", LOOKAHEAD + 1);
  const name = source.textOf(parent.target);
  const isInView = source.whole || source.isReal({ start: parent.end + following.join(";").length, end: parent.end });
  return !isInView || following.some((text) => text.includes(name) && /\bif\b|[=!]==|\?/.test(text));
}

export const errorSuppression: CodeRule = {
  id: "error-suppression",
  summary: "`@` hides a failure that the code does not then test for.",
  severity: "Low",
  confidence: 85,
  effort: "XS",
  cleanCode: "G4",
  lintedAs: ["NoSilencedErrors", "ErrorControlOperator"],
  habit: true,
  *check({ source, show }) {
    for (const node of source.all("unary")) {
      if (node.operator !== "@" || USUAL.test(simpleName(node.operand) ?? "")) continue;
      if (isTested(node, source) || commentAt(source, node) !== "") continue;
      yield {
        at: node,
        title: `${show(node)} hides a failure that nothing tests for`,
        detail: "The code carries on with `false` or `null`, and the warning that would explain it is gone.",
      };
    }
  },
};
