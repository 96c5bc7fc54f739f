import { iterationOf } from "../../../code/syntax/library-calls.ts";
import type { Binary, Call, Node } from "../../../code/syntax/nodes.ts";
import { declaredName, enclosing, receiverOf, simpleName, unwrapped } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { commentAt, statementOf } from "../../../code/syntax/usage.ts";
import { withoutSpacing, wordsOf } from "../../../shared/wording.ts";
import type { CodeContext, CodeHit, CodeRule } from "../rule.ts";

const COMPARES = /^(==|!=|<>|<=?|>=?|<=>)$/;
/** Calls without arguments that give the same answer twice. */
const STEADY =
  /^(get(?!c$|ch|s$|Next|AndI|Random)|Get(?!Next)|is|Is|has|to_?[sSlLuU]|as_)|^(len|size|length|count|id|name|lower|upper|strip|trim|hash|hashCode|Len|ID|String|Unix)$/;
const UNSTEADY = /^(next|pop|shift|read|gets|getc|rand|random|sample|now|new|take)/;
const FLOAT = /^(f32|f64|float\d*|double|Float|Double|number|Number|T|any|unknown|mixed)$/;
const NUMERIC_WORD =
  /^([a-z]|val|value|values|num|number|float|result|reading|sample|measurement|score|ratio|rate|mean|avg|temp|temperature|celsius|cell|parsed|other|obj|item|arr|lat|lon|lng|weight)$/;
const IDENTITY_WORD =
  /^(id|ids|name|token|password|hash|digest|signature|key|email|status|state|role|owner|user|tenant|version|type|kind|path|currency|code|etag|checksum)$/;

function isSteady(source: Source, expression: Node): boolean {
  const node = unwrapped(expression);
  if (node.kind === "member") return isSteady(source, node.object);
  if (node.kind === "index")
    return (
      isSteady(source, node.object) &&
      node.index !== null &&
      (node.index.kind === "literal" || isSteady(source, node.index))
    );
  if (node.kind !== "call") return node.kind === "name";
  const name = simpleName(node) ?? "";
  // Without brackets it reads as an attribute.
  const isAttribute = source.text[node.end - 1] !== ")" && !UNSTEADY.test(name);
  const hasSteadyArguments = node.args.every((argument) => argument.kind === "literal" || isSteady(source, argument));
  return (
    node.form === "call" && (isAttribute || STEADY.test(name)) && hasSteadyArguments && isSteady(source, node.callee)
  );
}

function areSame(source: Source, left: Node, right: Node): boolean {
  if (left.kind !== right.kind || simpleName(left) !== simpleName(right) || !source.isReal(left)) return false;
  return isSteady(source, left) && withoutSpacing(source.textOf(left)) === withoutSpacing(source.textOf(right));
}

/** Only NaN differs from itself, and this is an accepted way to test for it. */
function mayTestForNaN(source: Source, node: Binary): boolean {
  if (node.operator !== "==" && node.operator !== "!=") return false;
  const func = enclosing(node, "function");
  const hints = `${commentAt(source, node)} ${func ? declaredName(func) : ""} ${source.textOf(statementOf(node)).slice(0, 300)}`;
  if (/NaN|NAN|(?<![a-z])nan(?![a-z])|[iI]s_?[nN]an/.test(hints)) return true;
  const word = wordsOf(simpleName(node.left) ?? "").at(-1) ?? "";
  const type = source.variables.of(node.left)?.bindings.find((binding) => binding.type)?.type;
  if (IDENTITY_WORD.test(word) || (type && type.name !== "|" && !FLOAT.test(type.name))) return false;
  if (node.left.kind === "name") return node.operator === "!=" || Boolean(type) || NUMERIC_WORD.test(word);
  return node.operator === "!=" && (Boolean(type) || node.left.kind === "index" || NUMERIC_WORD.test(word));
}

/** `a.rank - a.rank` as a comparator. */
function isOrdering(source: Source, node: Binary): boolean {
  const func = enclosing(node, "function");
  return (
    node.operator === "-" && func?.parameters.length === 2 && node.left.kind !== "name" && !iterationOf(source, func)
  );
}

function operandsOf(call: Call): Array<Node | null | undefined> {
  const [first, second] = call.args;
  return second ? [first, second] : [receiverOf(call), first && unwrapped(first)];
}

function hit(at: Node, operand: Node, { show }: CodeContext): CodeHit {
  return {
    at,
    title: `${show(operand)} is compared with itself`,
    detail: `${show(at)} gives the same answer whatever ${show(operand)} holds, so it checks nothing. One side was probably meant to be another value.`,
  };
}

export const selfComparison: CodeRule = {
  id: "self-comparison",
  summary: "A value is compared with itself, other than to test for NaN.",
  severity: "Medium",
  confidence: 92,
  effort: "XS",
  readsMarkup: true,
  source: "CWE-1025",
  roles: { script: "Low", example: "Low" },
  lintedAs: [
    "no-self-compare",
    "noSelfCompare",
    "PLR0124",
    "comparison-with-itself",
    "SA4000",
    "eq_op",
    "CS1718",
    "Lint/BinaryOperatorWithIdenticalOperands",
  ],
  *check(context) {
    const { source } = context;
    for (const node of source.all("binary")) {
      const compares = COMPARES.test(node.operator) || isOrdering(source, node);
      if (compares && areSame(source, node.left, node.right) && !mayTestForNaN(source, node))
        yield hit(node, node.left, context);
    }
    for (const call of source.all("call")) {
      if (!source.language.library.comparers.test(simpleName(call) ?? "")) continue;
      const [left, right] = operandsOf(call);
      if (left && right && areSame(source, left, right)) yield hit(call, left, context);
    }
  },
};
