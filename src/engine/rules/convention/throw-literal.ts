import type { Node } from "../../../code/syntax/nodes.ts";
import { stringValue } from "../../../code/syntax/shapes.ts";
import type { CodeRule } from "../rule.ts";

function isText(node: Node): boolean {
  if (node.kind === "binary") return node.operator === "+" && (isText(node.right) || isText(node.left));
  return node.kind === "template" || stringValue(node) !== null;
}

export const throwLiteral: CodeRule = {
  id: "throw-literal",
  summary: "A string is thrown in place of an `Error`.",
  severity: "Low",
  confidence: 95,
  effort: "XS",
  cleanCode: "G24",
  lintedAs: ["no-throw-literal", "only-throw-error", "useThrowOnlyError"],
  habit: true,
  *check({ source, show }) {
    for (const { how, value } of source.all("jump")) {
      if (how !== "throw" || !value || !isText(value)) continue;
      yield {
        at: value,
        title: `${show(value)} is thrown as a string, with no stack trace`,
        detail: "A handler that reads `error.message` or tests `instanceof Error` will not recognise it.",
        edits: [{ span: value, text: `new Error(${source.textOf(value)})` }],
      };
    }
  },
};
