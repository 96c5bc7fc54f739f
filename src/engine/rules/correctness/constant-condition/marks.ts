/** Finds a condition that one wrong or misplaced mark has made constant. */
import type { Assign, Call } from "../../../../code/syntax/nodes.ts";
import { simpleName } from "../../../../code/syntax/shapes.ts";
import { isCondition } from "../../../../code/syntax/truth.ts";
import type { CodeContext, CodeHit } from "../../rule.ts";

const MEASURES = /^(len|count|sizeof|(mb_)?strlen|is_array|is_null|is_numeric|gettype|type)$/;
const COMPARES = /^([<>]=?|[=!]=)$/;
const CONSTANT = /^[A-Z][A-Z\d_]+$/;

/** `count(items > 0)`. */
function measuredComparison(call: Call, { source, show }: CodeContext): CodeHit | null {
  const [test, another] = call.args;
  if (call.callee.kind !== "name" || !MEASURES.test(call.callee.name) || test?.kind !== "binary" || another)
    return null;
  if (!COMPARES.test(test.operator) || !isCondition(call) || source.variables.of(call.callee)?.bindings.length)
    return null;
  return {
    at: call,
    title: `${show(call.callee)} is given a comparison`,
    detail: `The bracket closes too late, so ${show(call.callee)} gets the outcome of ${show(test)} and not ${show(test.left)}.`,
    edits: [
      { span: { start: test.left.end, end: test.left.end }, text: ")" },
      { span: { start: call.end - 1, end: call.end }, text: "" },
    ],
  };
}

/** `if (state = "open")`. Brackets of its own are the usual way to say that it is meant. */
function assignedConstant(node: Assign, { source, show }: CodeContext): CodeHit | null {
  const { value, target } = node;
  if (!value || node.declares || node.operator !== "=" || !isCondition(node)) return null;
  const isFixed = value.kind === "literal" || (value.kind === "member" && CONSTANT.test(simpleName(value) ?? ""));
  const isWrapped = node.parent?.kind !== "if" || source.text.endsWith("((", node.start);
  if (!isFixed || isWrapped || source.textOf({ start: target.end, end: value.start }).trim() !== "=") return null;
  // In Ruby, a constant may be nil or be there only to be tested for.
  if (value.kind !== "literal" && source.language.scoping.implicitReturn) return null;
  return {
    at: node,
    title: `${show(node)} assigns, and compares nothing`,
    detail: `The condition overwrites ${show(target)} and then tests ${show(value)}, so it always goes the same way.`,
    fix: "Compare the two values.",
  };
}

export function misplacedMarks(context: CodeContext): Array<CodeHit | null> {
  const { source } = context;
  return [
    ...source.all("call").map((call) => measuredComparison(call, context)),
    ...source.all("assign").map((node) => assignedConstant(node, context)),
  ];
}
