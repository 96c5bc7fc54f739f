import type { Concrete } from "../../../code/syntax/concrete.ts";
import type { CodeRule } from "../rule.ts";
import { concreteNodes, nodeAt } from "./concrete-nodes.ts";

const allWithin = (node: Concrete): Concrete[] => [node, ...node.children.flatMap(allWithin)];

export const varDeclaration: CodeRule = {
  id: "var-declaration",
  summary: "A variable is declared with `var`.",
  severity: "Low",
  confidence: 90,
  effort: "XS",
  topics: [{ words: /`var`/, rank: 7 }],
  metr: "style",
  cleanCode: "G24",
  lintedAs: ["no-var", "noVar"],
  habit: true,
  *check({ source, show }) {
    const ambient = new Set(concreteNodes(source, "ambient_declaration").flatMap(allWithin));
    const inLoops = concreteNodes(source, "for_in_statement").filter((loop) => loop.has("var"));
    for (const node of [...concreteNodes(source, "variable_declaration"), ...inLoops]) {
      const name = node.get("left") ?? node.children[0]?.get("name");
      // Only `var` declares a property of the global object.
      if (!name || ambient.has(node)) continue;
      yield {
        at: nodeAt(source, name),
        title: `${show(name)} is declared with \`var\``,
        detail: "It is visible in the whole function, even above this line, and closures made in a loop all share it.",
      };
    }
  },
};
