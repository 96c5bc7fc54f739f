import { declarationOf } from "../../../code/syntax/memory.ts";
import type { Binary, Node } from "../../../code/syntax/nodes.ts";
import { simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { commentAt } from "../../../code/syntax/usage.ts";
import type { CodeRule, SpanEdit } from "../rule.ts";
import { operatorSpan } from "./concrete-nodes.ts";

const GIVES_STRING = /^(toString|substring|trim|strip|to(Lower|Upper)Case|getParameter|getHeader|getString)$/;
const IS = /\bis(\s+not)?\b/;

function isString(node: Node, source: Source): boolean {
  // The common tree takes a character for a string.
  if (node.kind === "literal") return source.text[node.start] === '"';
  if (node.kind === "call") return GIVES_STRING.test(simpleName(node) ?? "") && node.callee.kind === "member";
  const [binding] = source.variables.of(node)?.bindings ?? [];
  return binding?.type?.name === "String" && binding.path.length === 0;
}

/** `a == b || a.equals(b)` takes a short cut, and interned strings can be compared by identity. */
function isDeliberate(node: Binary, source: Source): boolean {
  const around = node.parent?.kind === "binary" ? node.parent : node;
  const text = source.text.slice(around.start, Math.min(around.end, node.end + 200));
  return /\.(equals|intern)\(/.test(text) || /identity|intern|same|reference/i.test(commentAt(source, node));
}

function fixOfEquals(node: Binary, source: Source): SpanEdit[] | null {
  const sides = [node.left, node.right];
  if (sides.some((side) => side.kind === "literal" && side.type === "null")) return null;
  if (!sides.some((side) => isString(side, source)) || isDeliberate(node, source)) return null;
  const literal = sides.find((side) => side.kind === "literal");
  const other = literal === node.left ? node.right : node.left;
  const not = node.operator === "!=" ? "!" : "";
  return literal ? [{ span: node, text: `${not}${source.textOf(literal)}.equals(${source.textOf(other)})` }] : [];
}

function fixOfIs(node: Binary, source: Source): SpanEdit[] | null {
  const isValue = (side: Node): boolean =>
    side.kind === "collection" || (side.kind === "literal" && /string|number/.test(side.type));
  const span = isValue(node.left) || isValue(node.right) ? operatorSpan(source, node, IS) : null;
  return span && [{ span, text: node.operator }];
}

/** `strcmp` needs a header that may not be included, so there is no edit. */
function fixOfPointers({ left, right }: Binary, source: Source): SpanEdit[] | null {
  const [literal, other] = left.kind === "literal" ? [left, right] : [right, left];
  if (literal.kind !== "literal" || literal.type !== "string") return null;
  return declarationOf(source, other.kind === "index" ? other.object : other)?.type?.name === "char" ? [] : null;
}

export const identityComparison: CodeRule = {
  id: "identity-comparison",
  summary: "Strings or numbers are compared by identity where their values are meant.",
  severity: "Medium",
  confidence: 90,
  effort: "XS",
  roles: { script: "Low", example: "Low" },
  cleanCode: "G26",
  lintedAs: ["F632", "literal-comparison", "StringLiteralEquality", "UseEqualsToCompareStrings"],
  *check({ source, show }) {
    const { library, style } = source.language;
    const fixOf = library.memory ? fixOfPointers : style.equalsIsIdentity ? fixOfEquals : fixOfIs;
    for (const node of source.all("binary")) {
      const edits = node.operator === "==" || node.operator === "!=" ? fixOf(node, source) : null;
      if (!edits) continue;
      yield {
        at: node,
        title: `${show(node)} compares identity, not value`,
        detail:
          "Equal values need not be the same object. It may work with literals in a test, and fail on a value read at run time.",
        edits,
      };
    }
  },
};
