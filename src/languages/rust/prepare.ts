/**
 * The grammar reads a macro's arguments as loose tokens. Where they are a list of expressions, this disguises the
 * invocation as a call: `format!(a)` becomes `format_(a)` and `vec![a; n]` becomes `vec_(a, n)`.
 */
import { type MacroToken, tokenTrees } from "./tokens.ts";

// Whether a macro's arguments would parse as those of a call. A wrong "no" only leaves them as loose tokens.

const WORD = /^[\p{L}\p{N}_]|^"$/u;
const BEFORE_OPERAND = /^(if|else|match|move|async|unsafe|mut|return|while|loop|for|in|let|break)$/;
const NEVER_IN_EXPRESSION = /^(_|fn|struct|enum|trait|impl|dyn|mod|use|pub|static|const|type|ref|where|extern)$/;
const PREFIX = /^([-!*&]|&&|\|\||::)$/;
const INFIX = /^([-+*/%^|&<>=.]|&&|\|\||::|[-+*/%^|&=!<>]=)$/;
const TAKES_PATTERN = /matches$/;

/** The name of the macro whose arguments are the bracket at `position`. */
function macroNameBefore(tokens: MacroToken[], position: number): MacroToken | null {
  const name = tokens[position - 2];
  const bang = tokens[position - 1];
  if (!name || bang?.text !== "!" || name.start + name.text.length !== bang.start) return null;
  return /^[\p{L}_]/u.test(name.text) && !BEFORE_OPERAND.test(name.text) ? name : null;
}

function next(tokens: MacroToken[], from: number, ...texts: string[]): number {
  let at = from;
  while (at < tokens.length && !texts.includes(tokens[at]?.text ?? "")) at++;
  return at;
}

function closingAngle(tokens: MacroToken[], from: number): number {
  let depth = 0;
  for (let at = from; at < tokens.length; at++) {
    if (tokens[at]?.text === "<") depth++;
    if (tokens[at]?.text === ">" && --depth === 0) return at;
  }
  return tokens.length;
}

function fitsBracket({ text, inner = [] }: MacroToken, followsOperand: boolean): boolean {
  if (text !== "{") return isExpressionList(inner, text === "[" ? "vec" : "");
  // A block is taken on trust, unless it opens like JSON or like a map of some macro's own.
  return followsOperand || !(inner[1]?.text === ":" || inner[1]?.text === "=>" || inner[0]?.text === "[");
}

/** Operands and operators must alternate. Types, and the parameters of closures, are skipped. */
function isExpressionList(tokens: MacroToken[], macro: string): boolean {
  if (TAKES_PATTERN.test(macro)) return false;
  let afterOperand = false;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as MacroToken;
    const { text } = token;
    const previous = tokens[at - 1]?.text ?? ",";
    if (token.inner) {
      if (!macroNameBefore(tokens, at) && !fitsBracket(token, afterOperand)) return false;
      afterOperand = true;
    } else if (text === "," || (text === ";" && macro === "vec")) {
      if (!afterOperand && previous !== "..") return false;
      afterOperand = false;
    } else if (text === "as" && afterOperand) at = next(tokens, at, ",", ";") - 1;
    else if (text === "->" && previous.endsWith("|")) at = next(tokens, at, "{") - 1;
    else if (text === "|" && !afterOperand) at = next(tokens, at + 1, "|");
    else if (text === "<" && !afterOperand && previous !== "<") {
      at = closingAngle(tokens, at);
      afterOperand = true;
    } else if (BEFORE_OPERAND.test(text) || text.startsWith("..")) afterOperand = false;
    else if (WORD.test(text)) {
      if (afterOperand || NEVER_IN_EXPRESSION.test(text)) return false;
      afterOperand = true;
    } else if (afterOperand) {
      if (text === "?" || (text === "!" && macroNameBefore(tokens, at + 1))) continue;
      if (!INFIX.test(text) || (text === "<" && /^[A-Z]\w*[a-z]/.test(previous))) return false;
      afterOperand = false;
    } else if (!PREFIX.test(text) && !isShift(tokens, at)) return false;
  }
  return afterOperand || [",", ".."].includes(tokens.at(-1)?.text ?? ",");
}

function isShift(tokens: MacroToken[], at: number): boolean {
  return /^(<<|>>)$/.test(`${tokens[at - 1]?.text}${tokens[at]?.text}`);
}

const ITEM_LISTS = new Set(["mod", "impl", "trait", "extern"]);

function disguise(tokens: MacroToken[], holdsItems: boolean, edits: Map<number, string>): void {
  // The first keyword of the current statement that says what its braces hold.
  let opener = "";
  tokens.forEach((token, position) => {
    if (token.text === "fn" && opener !== "impl") opener = "fn";
    else if (ITEM_LISTS.has(token.text)) opener ||= token.text;
    if (token.inner) {
      const name = token.text === "{" || holdsItems ? null : macroNameBefore(tokens, position);
      if (name && isExpressionList(token.inner, name.text)) asCall(name, token, edits);
      disguise(token.inner, token.text === "{" && ITEM_LISTS.has(opener), edits);
    }
    if (token.text === ";" || token.text === "{") opener = "";
  });
}

function asCall(name: MacroToken, group: MacroToken, edits: Map<number, string>): void {
  edits.set(name.start + name.text.length, "_");
  if (group.text === "[") edits.set(group.start, "(");
  if (group.text === "[" && group.closer !== undefined) edits.set(group.closer, ")");
  for (const token of group.inner ?? []) if (token.text === ";") edits.set(token.start, ",");
}

export function prepare(text: string): string {
  const tokens = /\w!\s*[([]/.test(text) ? tokenTrees(text) : null;
  if (!tokens) return text;
  const edits = new Map<number, string>();
  disguise(tokens, false, edits);
  return text.replace(/[![\];]/g, (original, offset: number) => edits.get(offset) ?? original);
}
