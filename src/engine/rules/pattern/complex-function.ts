import type { Func, Node } from "../../../code/syntax/nodes.ts";
import { forEachChild } from "../../../code/syntax/shapes.ts";
import type { ChangeRule } from "../rule.ts";
import { grownPastLimit } from "./growth.ts";

function isDecision(node: Node): boolean {
  if (node.kind === "binary") return node.operator === "&&" || node.operator === "||";
  if (node.kind === "case") return node.tests.length > 0;
  return node.kind === "if" || node.kind === "loop" || node.kind === "handler";
}

/** McCabe's count: one, plus one for each decision. Nested functions have their own. */
export function cyclomaticComplexity(func: Func): number {
  let paths = 1;
  const visit = (node: Node): void => {
    // A Ruby block is written, and read, as part of its method.
    if (node.kind === "class" || (node.kind === "function" && !node.modifiers.includes("block"))) return;
    if (isDecision(node)) paths++;
    forEachChild(node, visit);
  };
  if (func.body) visit(func.body);
  return paths;
}

export const complexFunction: ChangeRule = {
  id: "complex-function",
  summary: "A function's cyclomatic complexity is taken past the limit.",
  severity: "Low",
  confidence: 85,
  effort: "M",
  leads: "if-convention",
  measuresFunctions: true,
  topics: [{ words: /\bcomplexity\b/i, amount: /\b(\d{1,3})\b/, rank: 1 }],
  source: "universal:complexity",
  checkChange: (context) =>
    grownPastLimit(
      {
        of: (func) => (func.modifiers.includes("block") ? 0 : cyclomaticComplexity(func)),
        describe: ({ name, amount, growth }) => ({
          title: `${name} has a cyclomatic complexity of ${amount}${growth}`,
          detail: `${name} has ${amount} independent paths${growth}; the limit is ${context.limit}. Each is a case to test and to keep in mind.`,
        }),
      },
      context,
    ),
};
