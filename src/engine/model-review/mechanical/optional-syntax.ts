/** What formatters add, drop or respell without changing the meaning, in the grammars' own names. */
import type { Concrete } from "../../../code/syntax/concrete.ts";
import type { Source } from "../../../code/syntax/source.ts";

const CLOSERS = new Set([")", "]", "}", ">"]);
/** Here a lone comma is what makes a tuple. */
const TUPLE_LIKE = /tuple|destructured|_list_pattern|pattern_list|expression_list/;
/** Parents that take any expression, so that no precedence is at stake. */
const TAKES_ANY_EXPRESSION =
  /^(?!expression_statement)\w+_statement$|declarator$|^assignment(_expression)?$|^arguments?$|^(argument_list|keyword_argument|arrow_function|pair|jsx_expression|elif_clause|let_declaration|if_expression|while_expression)$/;
const BINARY = /^(binary_expression|binary_operator|boolean_operator|comparison_operator)$/;
/** Operators on whose precedence every grammar agrees with its language. */
const PLAIN_OPERATOR = /^(&&|\|\||[-+*/%<>]|[<>]=|[=!]==?|and|or)$/;
const QUOTED = /^([a-zA-Z]{0,2})("""|'''|"|')(.*)\2$/s;

/** The marks between a node's children, without the optional ones. */
export function requiredMarks(marks: string[], node: Concrete, isLastGap: boolean, { language }: Source): string[] {
  const { type } = node;
  if (type === "object_type" || type === "interface_body") return marks.filter((mark) => !/^[,;]$/.test(mark));
  if (type === "import_from_statement") return marks.filter((mark) => !/^[(),]$/.test(mark));
  const kept = language.layout.optionalSemicolons ? marks.filter((mark) => mark !== ";") : marks;
  if (!isLastGap || kept[0] !== "," || node.children.length === 0) return kept;
  const closes = kept[1] === undefined ? type === "match_arm" || type === "where_clause" : CLOSERS.has(kept[1]);
  const makesTuple = /^(token_tree|subscript)$/.test(type) || (node.children.length === 1 && TUPLE_LIKE.test(type));
  return closes && !makesTuple ? kept.slice(1) : kept;
}

/** A node that means nothing: a backslash that joins lines, or a stray `;` among statements. */
export function isFiller(node: Concrete, parent: Concrete): boolean {
  return (
    node.type === "line_continuation" ||
    (node.type === "empty_statement" && (parent.type === "program" || parent.type === "statement_block"))
  );
}

/** The node without redundant parentheses, or the leading `|` of a union. */
export function unwrapped(node: Concrete, parent: Concrete, source: Source): Concrete {
  const [only, second] = node.children;
  if (!only || second) return node;
  if (node.type === "union_type") return unwrapped(only, parent, source);
  if (node.type === "formal_parameters" && parent.type === "arrow_function") {
    const name = only.children[0] ?? only;
    return name.type === "identifier" && name.start === only.start && name.end === only.end ? name : node;
  }
  if (node.type !== "parenthesized_expression") return node;
  if (source.language.layout.looseWordOperators && only.tokens.some((token) => /^[a-z]/i.test(token))) return node;
  const isRedundant = TAKES_ANY_EXPRESSION.test(parent.type) || (isPlainBinary(parent) && isPlainBinary(only));
  return isRedundant ? unwrapped(only, parent, source) : node;
}

function isPlainBinary({ type, tokens }: Concrete): boolean {
  return BINARY.test(type) && tokens.every((token) => PLAIN_OPERATOR.test(token));
}

/** A string's prefix and content, if they mean the same between either kind of quotes. */
export function unquoted(node: Concrete, parent: Concrete, { text, language }: Source): string | null {
  if (node.type !== "string" && node.type !== "encapsed_string") return null;
  const [, prefix, , content] = QUOTED.exec(text.slice(node.start, node.end)) ?? [];
  if (prefix === undefined || content === undefined || node.ofType("interpolation").length > 0) return null;
  const { quoteSensitive } = language.layout;
  if (quoteSensitive) return quoteSensitive.test(content) ? null : `${prefix}"${content}`;
  const isRaw = /r/i.test(prefix) || parent.type === "jsx_attribute";
  return `${prefix}"${isRaw ? content : content.replace(/\\./gs, (pair) => (/['"]/.test(pair) ? pair.slice(1) : pair))}`;
}

/** JSX drops the spacing around a line break, and joins the lines with one space. */
export function jsxText(text: string): string {
  const lines = text.split("\n");
  return lines
    .map((line, at) => (at === 0 ? line : line.trimStart()))
    .map((line, at) => (at === lines.length - 1 ? line : line.trimEnd()))
    .filter((line) => line !== "")
    .join(" ");
}
