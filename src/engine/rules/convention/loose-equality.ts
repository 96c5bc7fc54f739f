import type { Binary, Node } from "../../../code/syntax/nodes.ts";
import { simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { commentAt } from "../../../code/syntax/usage.ts";
import type { CodeRule } from "../rule.ts";
import { operatorSpan } from "./concrete-nodes.ts";

const LOOSE = /(?<![=!])[=!]=(?!=)/;

const isNull = (node: Node): boolean => node.kind === "literal" && node.type === "null";
/** Its type is fixed, so there is nothing to convert. */
const hasKnownType = (node: Node): boolean =>
  (node.kind === "unary" && node.operator === "typeof") || /^(length|count|strlen)$/.test(simpleName(node) ?? "");

function isHarmless({ left, right }: Binary, source: Source): boolean {
  // In JavaScript `== null` is the usual test for both null and undefined. In PHP it also matches 0 and "".
  if (!source.language.style.nullEqualsEmpty && (isNull(left) || isNull(right))) return true;
  return (hasKnownType(left) && right.kind === "literal") || (hasKnownType(right) && left.kind === "literal");
}

export const looseEquality: CodeRule = {
  id: "loose-equality",
  summary: "`==` or `!=` converts its operands before it compares them.",
  severity: "Low",
  confidence: 85,
  effort: "XS",
  topics: [{ words: /`[=!]=`|\bloose (equality|comparisons?)\b/i, rank: 6 }],
  metr: "style",
  cleanCode: "G26",
  lintedAs: ["eqeqeq", "noDoubleEquals", "strict_comparison"],
  habit: true,
  *check({ source, show }) {
    for (const node of source.all("binary")) {
      const operator = node.operator === "==" || node.operator === "!=" ? operatorSpan(source, node, LOOSE) : null;
      if (!operator || isHarmless(node, source) || /loose|coerc|eqeq|DoubleEquals/i.test(commentAt(source, node)))
        continue;
      yield {
        at: node,
        title: `${show(node)} converts types before it compares`,
        detail: 'Values of different types can come out equal, such as `0` and `"0"`, or `""` and `false`.',
        edits: [{ span: operator, text: `${node.operator}=` }],
      };
    }
  },
};
