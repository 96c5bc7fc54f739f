import type { Node } from "../../../code/syntax/nodes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { commentAt, siblingsOf } from "../../../code/syntax/usage.ts";
import type { CodeRule } from "../rule.ts";

function repeats(node: Node, source: Source): boolean {
  for (let above: Node | null = node; above && above.kind !== "function"; above = above.parent) {
    if (above.kind === "loop") return source.isReal(above) && above.iterable?.kind !== "collection";
    // A branch that ends by leaving runs once.
    const last = siblingsOf(above)?.at(-1);
    if (last?.kind === "jump" && last.how !== "continue") return false;
  }
  return false;
}

export const deferInLoop: CodeRule = {
  id: "defer-in-loop",
  summary: "`defer` in a loop waits for the function to return, not for the iteration to end.",
  severity: "Medium",
  confidence: 80,
  effort: "S",
  cleanCode: "G26",
  lintedAs: ["deferInLoop", "SA5003"],
  *check({ source, show }) {
    for (const node of source.all("unary")) {
      if (node.operator !== "defer" || !repeats(node, source) || commentAt(source, node) !== "") continue;
      yield {
        at: node,
        title: `${show(node)} does not run until the whole function returns`,
        detail: "Each pass of the loop adds another, so files, connections or locks are all held until the end.",
      };
    }
  },
};
