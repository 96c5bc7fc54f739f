import { ingredientsOf } from "../../../code/flow/ingredients.ts";
import type { Binary, Node } from "../../../code/syntax/nodes.ts";
import { simpleName, stringValue } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { commentAt } from "../../../code/syntax/usage.ts";
import type { CodeRule } from "../rule.ts";
import { operatorSpan } from "./concrete-nodes.ts";

const LOOSE = /(?<![=!])[=!]=(?!=)/;

const isNull = (node: Node): boolean => node.kind === "literal" && node.type === "null";
/** No number or truth value converts to it. */
const isWord = (node: Node): boolean => Number.isNaN(Number(stringValue(node) ?? 0));
/** Its type is fixed, so there is nothing to convert. */
const hasKnownType = (node: Node): boolean =>
  (node.kind === "unary" && node.operator === "typeof") || /^(length|count|strlen)$/.test(simpleName(node) ?? "");

function isHarmless({ left, right }: Binary, source: Source): boolean {
  // In JavaScript `== null` is the usual test for both null and undefined. In PHP it also matches 0 and "".
  if (!source.language.style.nullEqualsEmpty && (isNull(left) || isNull(right))) return true;
  return (hasKnownType(left) && right.kind === "literal") || (hasKnownType(right) && left.kind === "literal");
}

/** What a page, a request or the environment gives as text, even when it is a number. */
const GIVES_TEXT =
  /^(value|val|data|dataset|attr|getAttribute|text|innerText|textContent|getItem|params|query|body|searchParams|headers|cookies|env|getenv|argv|split|match|\$_[A-Z]+|\$request)$/;

/** The code may work only because of the conversion, as `field.value == 0` does. */
function mayRelyOnIt({ left, right }: Binary, source: Source): boolean {
  const sides = [left, right];
  if (sides.some(isWord)) return false;
  const isConverted = (one: Node): boolean =>
    one.kind === "literal" && (one.type === "boolean" || one.type === "string");
  const givesText = (one: Node): boolean =>
    ingredientsOf(source, one).some((part) =>
      [part, part.kind === "member" || part.kind === "index" ? part.object : part].some((named) =>
        GIVES_TEXT.test(simpleName(named) ?? ""),
      ),
    );
  return sides.some((one) => isConverted(one) || givesText(one));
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
  *check({ source, show, change, file }) {
    const sparesWords = !source.language.style.nullEqualsEmpty && !change.conventions.on("loose-equality", file);
    for (const node of source.all("binary")) {
      const operator = node.operator === "==" || node.operator === "!=" ? operatorSpan(source, node, LOOSE) : null;
      if (!operator || isHarmless(node, source) || /loose|coerc|eqeq|DoubleEquals/i.test(commentAt(source, node)))
        continue;
      if (sparesWords && (isWord(node.left) || isWord(node.right))) continue;
      yield {
        at: node,
        title: `${show(node)} converts types before it compares`,
        detail: 'Values of different types can come out equal, such as `0` and `"0"`, or `""` and `false`.',
        edits: mayRelyOnIt(node, source) ? undefined : [{ span: operator, text: `${node.operator}=` }],
      };
    }
  },
};
