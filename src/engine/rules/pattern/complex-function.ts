import type { Func, Node } from "../../../code/syntax/nodes.ts";
import { forEachChild, statementsOf } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import type { ChangeRule } from "../rule.ts";
import { grownPastLimit } from "./growth.ts";

const onlyLeaves = ([first, second]: readonly Node[]): boolean => first?.kind === "jump" && !second;

/** It only hands an error on, as an exception would, or is one more row of a table of results. */
function isRoutine(node: Node, source: Source): boolean {
  if (node.kind === "case") {
    const [only] = node.body;
    const result = node.body.length === 1 && only?.kind === "jump" ? only.value : node.body.length === 1 && only;
    const isFirst = node.parent?.kind === "switch" && node.parent.cases[0] === node;
    return !isFirst && (node.body.length === 0 || (!!result && /^(literal|name|member)$/.test(result.kind)));
  }
  if (node.kind !== "if" || node.alternative || !onlyLeaves(statementsOf(node.consequence))) return false;
  return source.language.library.errors.failed?.test(source.textOf(node.condition)) ?? false;
}

function isDecision(node: Node): boolean {
  if (node.kind === "binary") return node.operator === "&&" || node.operator === "||";
  if (node.kind === "case") return node.tests.length > 0;
  return node.kind === "if" || node.kind === "loop" || node.kind === "handler";
}

/** McCabe's count: one, plus one for each decision. Nested functions have their own. */
function cyclomaticComplexity(func: Func, source: Source): number {
  let paths = 1;
  const visit = (node: Node): void => {
    // A Ruby block is written, and read, as part of its method.
    if (node.kind === "class" || (node.kind === "function" && !node.modifiers.includes("block"))) return;
    if (isDecision(node) && !isRoutine(node, source)) paths++;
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
        of: (func, source) => (func.modifiers.includes("block") ? 0 : cyclomaticComplexity(func, source)),
        describe: ({ name, amount, growth }) => ({
          title: `${name} has a cyclomatic complexity of ${amount}${growth}`,
          detail: `${name} has ${amount} independent paths${growth}; the limit is ${context.limit}. Each is a case to test and to keep in mind.`,
        }),
      },
      context,
    ),
};
