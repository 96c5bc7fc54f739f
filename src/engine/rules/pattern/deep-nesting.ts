import { iterationOf } from "../../../code/syntax/library-calls.ts";
import type { Func, Node } from "../../../code/syntax/nodes.ts";
import { forEachChild } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import type { ChangeRule } from "../rule.ts";
import { grownPastLimit } from "./growth.ts";

/** Ternaries, comprehensions, trailing conditions and `with` start otherwise, and are not read as a level. */
const OPENS_LEVEL = /^(if|unless|for|foreach|while|until|do|loop|switch|match|case|select|try|begin)\b/;

function isLevel(node: Node, source: Source): boolean {
  if (node.kind === "function") return source.isReal(node) && iterationOf(source, node) !== null;
  if (node.kind !== "if" && node.kind !== "loop" && node.kind !== "switch" && node.kind !== "try") return false;
  if (node.parent?.kind === "if" && node.parent.alternative === node && node.kind === "if") return false;
  if (node.kind === "try" && node.handlers.length === 0) return false;
  return source.isReal(node) && OPENS_LEVEL.test(source.text.slice(node.start, node.start + 8));
}

function nestingDepth(func: Func, source: Source): number {
  let deepest = 0;
  const visit = (node: Node, above: number): void => {
    // A Ruby block is written, and read, as part of its method.
    if (node.kind === "class" || (node.kind === "function" && !node.modifiers.includes("block"))) return;
    const depth = above + Number(isLevel(node, source));
    deepest = Math.max(deepest, depth);
    forEachChild(node, (child) => visit(child, depth));
  };
  if (func.body && !func.modifiers.includes("block")) visit(func.body, 0);
  return deepest;
}

export const deepNesting: ChangeRule = {
  id: "deep-nesting",
  summary: "A function's branches and loops are nested past the limit.",
  severity: "Low",
  confidence: 85,
  effort: "S",
  leads: "if-convention",
  measuresFunctions: true,
  topics: [
    {
      words:
        /\b(nest(ing|ed)?|indentation)\b.*\b(levels?|depth|deep)\b|\b(levels?|depth) of (nesting|indentation)\b|\bnesting\b/i,
      amount: /\b(\d{1,2})\b/,
      rank: 2,
    },
  ],
  source: "universal:deep-nesting",
  cleanCode: "G30",
  lintedAs: ["max-depth", "PLR1702", "too-many-nested-blocks", "nestif", "Metrics/BlockNesting", "excessive_nesting"],
  checkChange: (context) =>
    grownPastLimit(
      {
        of: nestingDepth,
        describe: ({ name, amount, growth }) => ({
          title: `${name} is nested ${amount} levels deep${growth}`,
          detail: `${name} has ${amount} levels of branches and loops${growth}; the limit is ${context.limit}. A reader of the innermost line must keep every condition in mind.`,
        }),
      },
      context,
    ),
};
