import type { Concrete } from "../../../code/syntax/concrete.ts";
import type { Source } from "../../../code/syntax/source.ts";

// What formatters add, drop or respell without changing the meaning, in the grammars' own names.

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
function requiredMarks(marks: string[], node: Concrete, isLastGap: boolean, { language }: Source): string[] {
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
function isFiller(node: Concrete, parent: Concrete): boolean {
  return (
    node.type === "line_continuation" ||
    (node.type === "empty_statement" && (parent.type === "program" || parent.type === "statement_block"))
  );
}

/** The node without redundant parentheses, or the leading `|` of a union. */
function unwrapped(node: Concrete, parent: Concrete, source: Source): Concrete {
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
function unquoted(node: Concrete, parent: Concrete, { text, language }: Source): string | null {
  if (node.type !== "string" && node.type !== "encapsed_string") return null;
  const [, prefix, , content] = QUOTED.exec(text.slice(node.start, node.end)) ?? [];
  if (prefix === undefined || content === undefined || node.ofType("interpolation").length > 0) return null;
  const { quoteSensitive } = language.layout;
  if (quoteSensitive) return quoteSensitive.test(content) ? null : `${prefix}"${content}`;
  const isRaw = /r/i.test(prefix) || parent.type === "jsx_attribute";
  return `${prefix}"${isRaw ? content : content.replace(/\\./gs, (pair) => (/['"]/.test(pair) ? pair.slice(1) : pair))}`;
}

/** JSX drops the spacing around a line break, and joins the lines with one space. */
function jsxText(text: string): string {
  const lines = text.split("\n");
  return lines
    .map((line, at) => (at === 0 ? line : line.trimStart()))
    .map((line, at) => (at === lines.length - 1 ? line : line.trimEnd()))
    .filter((line) => line !== "")
    .join(" ");
}

export interface Identifier {
  name: string;
  node: Concrete;
  parent: Concrete;
}

/** A piece of structure or text, or an identifier, which a rename may replace. */
export type OutlineToken = string | Identifier;

/** Starts each token that tells of structure, so that none can be taken for the code's own text. */
export const STRUCTURE = "\0";

const IDENTIFIER = /^(identifier|(type|property|private_property|field)_identifier|name|constant|implicit_parameter)$/;
const VERBATIM =
  /string(?!_array)|heredoc|nowdoc|regex|char|rune|symbol$|subshell|shell_command|text|format_|interpolation|template_lit/;
const NOT_VERBATIM = new Set(["concatenated_string", "chained_string"]);
const MARK = /\w+|[()[\]{},;]|[^\s\w()[\]{},;]+/g;
const COMMENT_OPENER = /^(\/\/[/!]?|\/\*[*!]?|#+)/;
const DIRECTIVE = /^(\/\/(go:|export |line | ?\+build)|#!|#.{0,40}coding[:=])/;

/** A syntax tree in order, without its layout. Two texts with equal outlines mean the same. */
export class Outline {
  readonly tokens: OutlineToken[] = [];
  /** Each word of a comment, with the place and kind of that comment. */
  readonly commentWords: Array<{ place: string; word: string }> = [];
  readonly #source: Source;
  #nextComment = 0;
  #leaves = 0;
  #openBrackets = 0;

  constructor(source: Source) {
    this.#source = source;
    const { printedSpacing } = source.language.layout;
    if (printedSpacing) this.tokens.push(source.text.match(printedSpacing)?.join() ?? "");
    this.#addInside(source.concrete, 0, source.text.length);
  }

  #add(node: Concrete, parent: Concrete): void {
    const source = this.#source;
    const content = unquoted(node, parent, source);
    this.tokens.push(STRUCTURE + (content === null ? node.type : "string"));
    const isLeaf = node.children.length === 0;
    if (content !== null) this.#addLeaf(content);
    else if (isLeaf && IDENTIFIER.test(node.type)) this.#addLeaf({ name: this.#textOf(node), node, parent });
    else if (node.type === "string_start" || node.type === "string_end") {
      this.#addLeaf(this.#textOf(node).replaceAll("'", '"'));
    } else if (this.#isOpaque(node)) this.#addLeaf(this.#textOf(node));
    else this.#addInside(node, node.start, node.end);
    this.tokens.push(STRUCTURE);
  }

  #isOpaque(node: Concrete): boolean {
    // Python's f"{x = }" prints its own source.
    if (node.children.length > 0) return node.type === "interpolation" && node.has("=");
    return VERBATIM.test(node.type) || (node.tokens.length === 0 && !/[([{]/.test(this.#source.text[node.start] ?? ""));
  }

  #addLeaf(token: OutlineToken): void {
    this.tokens.push(token);
    this.#leaves++;
  }

  #addInside(node: Concrete, start: number, end: number): void {
    const holdsStatements = this.#source.language.layout.indentedBlocks?.test(node.type);
    let from = start;
    let indentation: string | null = null;
    for (const child of node.children) {
      if (child.type === "jsx_text") continue;
      const isDropped = isFiller(child, node);
      this.#addGap(node, from, child.start, false);
      from = Math.max(from, child.end);
      if (isDropped) continue;
      if (holdsStatements) indentation = this.#addIndentation(child, indentation);
      const inner = unwrapped(child, node, this.#source);
      const isArrowParameter = node.type === "arrow_function" && child.field === "parameter";
      this.tokens.push(STRUCTURE + (isArrowParameter ? "parameters" : (child.field ?? "")));
      this.#takeText(child.start, inner.start);
      if (inner !== child) this.#openBrackets++;
      this.#add(inner, node);
      if (inner !== child) this.#openBrackets--;
      this.#takeText(inner.end, child.end);
    }
    this.#addGap(node, from, end, true);
  }

  /** The grammar forgives a misaligned statement, and a hunk does not show which block a depth belongs to. */
  #addIndentation({ start }: Concrete, expected: string | null): string | null {
    const { text, whole } = this.#source;
    let from = start;
    while (text[from - 1] === " " || text[from - 1] === "\t") from--;
    if (from > 0 && text[from - 1] !== "\n") return expected;
    const indentation = text.slice(from, start);
    if (!whole || indentation !== (expected ?? indentation)) this.tokens.push(STRUCTURE + indentation);
    return expected ?? indentation;
  }

  #addGap(node: Concrete, from: number, to: number, isLast: boolean): void {
    if (from >= to) return;
    const text = this.#takeText(from, to);
    if (node.type === "jsx_element") {
      const shown = jsxText(text);
      if (shown !== "") this.tokens.push(shown);
    } else if (VERBATIM.test(node.type) && !NOT_VERBATIM.has(node.type)) {
      this.tokens.push(text);
    } else {
      const marks = text.match(MARK) ?? [];
      if (!isLast && this.#breaksStatement(node, from, to)) this.tokens.push(`${STRUCTURE}\n`);
      for (const mark of marks) this.#openBrackets += Number("([{".includes(mark)) - Number(")]}".includes(mark));
      for (const mark of requiredMarks(marks, node, isLast, this.#source)) this.tokens.push(mark);
    }
  }

  /** A line break that ends the statement in the language, although the grammar reads on. */
  #breaksStatement({ type }: Concrete, from: number, to: number): boolean {
    const { text, language } = this.#source;
    const { endedByLineBreak, bracketsJoinLines } = language.layout;
    const endsAtBreak = endedByLineBreak?.test(type) === true && !(bracketsJoinLines && this.#openBrackets !== 0);
    return endsAtBreak && /(?<!\\)\n/.test(text.slice(from, to));
  }

  /** The text of a stretch without its comments, which are noted. */
  #takeText(start: number, end: number): string {
    const { text, comments } = this.#source;
    let taken = "";
    let from = start;
    for (let next = comments[this.#nextComment]; next && next.start < end; next = comments[++this.#nextComment]) {
      this.#addComment(text.slice(next.start, next.end));
      if (next.start < from) continue;
      taken += `${text.slice(from, next.start)} `;
      from = next.end;
    }
    return taken + text.slice(from, end);
  }

  #addComment(comment: string): void {
    const opener = COMMENT_OPENER.exec(comment)?.[0] ?? "";
    const isDirective = DIRECTIVE.test(comment);
    const place = `${this.#leaves} ${isDirective ? comment : opener}`;
    const body = comment.slice(opener.length);
    const prose = opener.startsWith("/*") ? body.replace(/\*\/$/, "").replace(/^[ \t]*\*/gm, "") : body;
    if (isDirective) this.commentWords.push({ place, word: "" });
    else for (const word of prose.match(/\w+|\S/g) ?? []) this.commentWords.push({ place, word });
  }

  #textOf({ start, end }: Concrete): string {
    return this.#source.text.slice(start, end);
  }
}
