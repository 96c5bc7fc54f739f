import type { Binary, Literal, Node } from "../../../code/syntax/nodes.ts";
import { enclosing, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { commentAt } from "../../../code/syntax/usage.ts";
import { wordsOf } from "../../../shared/wording.ts";
import type { CodeRule } from "../rule.ts";

const PLAIN = new Set([0, 0.5, 1, 2, 10, 100, 1000]);
/** Sizes of bytes and machine words, and the ends of their ranges. */
const BINARY = new Set([127, 128, 255, 256, 1024, 65535, 65536]);
/** They convert between units of time, size or angle. */
const FACTORS = new Set([3, 4, 7, 8, 12, 16, 24, 32, 60, 64, 180, 360, 365, 3600, 86400, 1e6, 1e9]);
const COMPARISON = /^([<>]=?|[=!]=)$/;
const ARITHMETIC = /^[-+*/]$/;
const UNIT = /^(nano|micro|milli)?(second|minute|hour|day|week)s?$|^([kmg]i?b|ms|pi)$/i;
const UNIT_WORD = /^(secs?|seconds|mins?|minutes|hours|days|km|meters|miles|mps|kmh|mph|knots|kg|lbs)$/;
const LENGTH = /^(len|length|size|strlen)$/;
const COUNT = /^(count|argc|arity|index|idx|i|j|n|pos|offset)$/;
const WELL_KNOWN = /^(status|code|statuscode|version|major|minor|year|month|day|weekday|hour|minute|port)$/;
const TIMER = /^(set(Timeout|Interval)|sleep|delay)$/i;
const LONGEST_PLAIN_DELAY = 60_000;
const LARGEST_SMALL_COUNT = 8;

/** Null for a mask or a mode, whose base already says what it is. */
function decimalValue({ value }: Literal): number | null {
  return /^-?0[xob\d]/i.test(value) ? null : Math.abs(Number.parseFloat(value.replaceAll("_", "")));
}

function lastWordOf(node: Node): string {
  return wordsOf(simpleName(node) ?? "").at(-1) ?? "";
}

function isUnit(node: Node): boolean {
  if (node.kind === "binary") return node.operator === "*" && (isUnit(node.right) || isUnit(node.left));
  return node.kind === "literal" || UNIT.test(lastWordOf(node));
}

function isExplainedComparison(value: number, other: Node, source: Source): boolean {
  const words = wordsOf(source.textOf(other).slice(-60));
  if (words.some((word) => WELL_KNOWN.test(word)) && (value >= 100 || !/^(status|code)$/.test(lastWordOf(other)))) {
    return true;
  }
  if (FACTORS.has(value) && UNIT_WORD.test(lastWordOf(other))) return true;
  // `password.length < 12` already reads as the rule that it is.
  if (LENGTH.test(lastWordOf(other))) return true;
  return value <= LARGEST_SMALL_COUNT && (COUNT.test(lastWordOf(other)) || other.kind === "binary");
}

function isMagicOperand(literal: Node, value: number, parent: Binary, source: Source): boolean {
  const other = parent.left === literal ? parent.right : parent.left;
  if (other.kind === "literal") return false;
  if (COMPARISON.test(parent.operator)) return !isExplainedComparison(value, other, source);
  if (!ARITHMETIC.test(parent.operator) || FACTORS.has(value)) return false;
  // The unit in the name says what the factor converts.
  if (parent.operator !== "+" && parent.operator !== "-" && UNIT_WORD.test(lastWordOf(other))) return false;
  if (parent.operator === "+" || parent.operator === "-") return value > LARGEST_SMALL_COUNT;
  const repeatsList = source.language.style.repeatsLists && other.kind === "collection";
  const product = parent.parent?.kind === "binary" && parent.parent.operator === "*" ? parent.parent.right : other;
  return !repeatsList && !isUnit(other) && (product === parent || !isUnit(product));
}

/** An index, a loop's bound, a keyword argument, a constant's value or a default. */
function isNamedByPlace(expression: Node): boolean {
  let node = expression;
  while (node.parent?.kind === "binary" || node.parent?.kind === "unary") node = node.parent;
  const { parent } = node;
  if (parent?.kind === "assign") return /^[A-Z][A-Z\d_]+$/.test(simpleName(parent.target) ?? "");
  if (parent?.kind === "other") return parent.type.includes("slice") || parent.type.includes("range");
  if (parent?.kind === "pair") return parent.parent?.kind === "call";
  return parent?.kind === "index" || parent?.kind === "parameter" || parent?.kind === "loop";
}

function isMagic(literal: Literal, source: Source): boolean {
  const value = decimalValue(literal);
  if (value === null || Number.isNaN(value) || PLAIN.has(value) || BINARY.has(value)) return false;
  const operand = literal.parent?.kind === "unary" ? literal.parent : literal;
  const { parent } = operand;
  const isUnexplained =
    parent?.kind === "binary"
      ? isMagicOperand(operand, value, parent, source) && !isNamedByPlace(parent)
      : parent?.kind === "call" && TIMER.test(simpleName(parent) ?? "") && value > LONGEST_PLAIN_DELAY;
  if (!isUnexplained) return false;
  const func = enclosing(literal, "function");
  if (source.whole && !func) return false;
  return !/hash/i.test(func?.id?.name ?? "") && commentAt(source, literal) === "";
}

export const magicNumber: CodeRule = {
  id: "magic-number",
  summary: "A threshold, rate or code stands in a comparison or a calculation with nothing to say what it means.",
  severity: "Low",
  confidence: 75,
  effort: "XS",
  leads: "if-convention",
  topics: [{ words: /\bmagic (numbers?|constants?|values?)\b/i, rank: 4 }],
  source: "universal:magic-number",
  metr: "style",
  cleanCode: "G25",
  lintedAs: ["no-magic-numbers", "PLR2004", "mnd", "gomnd", "MagicNumber"],
  habit: true,
  oncePerChange: true,
  *check({ source, show }) {
    for (const literal of source.all("literal")) {
      if (literal.type !== "number" || !isMagic(literal, source)) continue;
      const use = literal.parent?.kind === "unary" ? literal.parent.parent : literal.parent;
      yield {
        at: literal,
        title: `Nothing says what ${show(literal)} means in ${show(use ?? literal)}`,
        detail: `A reader must guess why it is ${show(literal)}, and whether other uses of that number must change with it.`,
      };
    }
  },
};
