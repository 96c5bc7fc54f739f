import { apiOf } from "../../../code/syntax/library-calls.ts";
import type { Binary, Call, If, Node } from "../../../code/syntax/nodes.ts";
import { descendants, enclosingSymbol, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isCondition, isNull, nullTestOf, pathOf, writtenOperator } from "../../../code/syntax/truth.ts";
import { startingIn } from "../../../code/syntax/usage.ts";
import { wordsOf } from "../../../shared/wording.ts";
import { changedMatching, counterpartOf, holderOf, removedEvidence } from "../both-sides.ts";
import type { ChangeContext, ChangeRule, CodeContext, CodeHit, CodeRule, LineHit } from "../rule.ts";
import { showerOf } from "../show.ts";

/** Numbers for which zero is an ordinary setting, and does not stand for "none". */
const ZERO_COUNTS = /^(temperature|priority|opacity|volume|latitude|longitude|seed|retries)$/;
const NUMBER_WORD =
  /^(count|index|idx|offset|limit|amount|price|total|balance|quantity|score|timeout|ttl|delay|duration|size|position|rank|level|depth|age|percent|rate|seconds|ms)$/;
const NUMBER_TYPE = /^(number|int|float|Decimal)$/;

const lastWordOf = (node: Node): string => wordsOf(simpleName(node) ?? "").at(-1) ?? "";

function isNumber(source: Source, node: Node): boolean {
  const type = source.variables.of(node)?.bindings.find((binding) => binding.type && binding.path.length === 0)?.type;
  if (type)
    return [type, ...(/^(\||Optional)$/.test(type.name) ? type.args : [])].some(({ name }) => NUMBER_TYPE.test(name));
  return NUMBER_WORD.test(lastWordOf(node)) || ZERO_COUNTS.test(lastWordOf(node));
}

function testedPosition(call: Call, { source, show }: CodeContext): CodeHit | null {
  const { parent } = call;
  const isLoose =
    parent?.kind === "binary" &&
    /^[=!]=$/.test(writtenOperator(source, parent)) &&
    /^false$/i.test(source.textOf(parent.right));
  const search = (isLoose || isCondition(call)) && apiOf(source, call, source.language.idioms.positions);
  if (!search) return null;
  return {
    at: call,
    title: `The position from ${show(call.callee)} is used as true or false`,
    detail: `A match at the start gives 0, which counts as false${search.missing === "-1" ? ", and no match gives -1, which counts as true" : " just as no match does"}.`,
    fix: `Compare the result strictly with \`${search.missing}\`.`,
  };
}

/** `temperature || 0.7`. */
function overridden(node: Binary, { source, show }: CodeContext): CodeHit | null {
  const { operator, left, right } = node;
  if (operator !== "||" || right.kind !== "literal" || right.type !== "number" || Number(right.value) === 0)
    return null;
  if (pathOf(left) === null || !ZERO_COUNTS.test(lastWordOf(left))) return null;
  // Scales of priority mostly start at one, tries are seldom switched off, and few places lie on a zero line.
  const isLikely = !/^(priority|retries|latitude|longitude)$/.test(lastWordOf(left));
  const canCoalesce = writtenOperator(source, node) === "||" && node.parent?.kind !== "binary";
  return {
    at: node,
    severity: isLikely ? undefined : "Low",
    title: `A zero in ${show(left)} becomes ${show(right)}`,
    detail: `${show(node)} takes the default for 0 as well as for a missing value, so 0 cannot be chosen.`,
    edits: canCoalesce ? [{ span: { start: left.end, end: right.start }, text: " ?? " }] : undefined,
  };
}

/** `priority ? String(priority) : "None"`. */
function hidden(node: If, { show }: CodeContext): CodeHit | null {
  const { condition, consequence, alternative } = node;
  const path = pathOf(condition);
  if (!path || !consequence || !alternative || consequence.kind === "block" || !ZERO_COUNTS.test(lastWordOf(condition)))
    return null;
  const isConverted = ({ callee, args }: Call): boolean =>
    /^(String|str|Number|float|int)$/.test(pathOf(callee) ?? "") && args.some((argument) => pathOf(argument) === path);
  const isGiven = pathOf(consequence) === path || descendants(consequence, "call").some(isConverted);
  if (!isGiven || (alternative.kind === "literal" && Number(alternative.value) === 0)) return null;
  return {
    at: condition,
    title: `A zero in ${show(condition)} is treated as missing`,
    detail: `0 counts as false, so it gives ${show(alternative)} in place of its own value.`,
  };
}

const isDefaulted = (node: Node, operator: string): boolean =>
  node.parent?.kind === "binary" && node.parent.operator === operator && node.parent.left === node;

/** A number that was compared with null, and is now only tested for truth. */
function* loosened(source: Source, context: ChangeContext): Iterable<LineHit> {
  const { file, change } = context;
  for (const test of source.all("binary")) {
    const oldLine = source.lineAt(test.start);
    const subject = test.operator === "??" ? test.left : nullTestOf(test)?.subject;
    const path = subject && file.isRemoved(oldLine) && pathOf(subject);
    if (!subject || !path || !isNumber(source, subject)) continue;
    const holder = holderOf(source, test);
    const after = counterpartOf({ source, node: holder }, oldLine, context);
    if (!after) continue;
    const usesIn = (one: Source, node: Node): Node[] =>
      startingIn(one, subject.kind, node).filter((use) => pathOf(use) === path);
    const losesZero = (use: Node): boolean =>
      isCondition(use) || (isDefaulted(use, "||") && !/\b0$/.test(after.source.textOf(use.parent ?? use)));
    const uses = usesIn(after.source, after.node);
    const isCompared = ({ parent }: Node): boolean =>
      parent?.kind === "binary" && (isNull(parent.right) || after.source.textOf(parent.right) === "0");
    const now = uses.find((use) => losesZero(use) && file.isAdded(after.source.lineAt(use.start)));
    const wasTested = (use: Node): boolean => isCondition(use) || isDefaulted(use, "||");
    const wasCompared = ({ parent }: Node): boolean => parent?.kind === "binary" && source.textOf(parent.right) === "0";
    if (!now || uses.some(isCompared) || usesIn(source, holder).some((use) => wasTested(use) || wasCompared(use)))
      continue;
    const line = after.source.lineAt(now.start);
    const show = showerOf(source, change);
    yield {
      line,
      symbol: enclosingSymbol(now),
      title: `A zero in ${show(subject)} is now treated as missing`,
      detail: `${show(test)} told 0 from no value. A test for truth does not.`,
      evidence: [removedEvidence(file, oldLine), { file: file.path, line, quote: file.lineAt(line) ?? "" }],
    };
  }
}

export const falsyZero: CodeRule & ChangeRule = {
  id: "falsy-zero",
  summary: "A number or a position is tested for truth, so that zero is taken for a missing value.",
  severity: "Medium",
  confidence: 80,
  effort: "XS",
  source: "CWE-697",
  roles: { script: "Low", example: "Low" },
  check(context) {
    const { source } = context;
    if (!source.language.idioms.zeroIsFalse) return [];
    return [
      ...source.all("call").map((call) => testedPosition(call, context)),
      ...source.all("binary").map((node) => overridden(node, context)),
      ...source.all("if").map((node) => hidden(node, context)),
    ].filter((hit) => hit !== null);
  },
  checkChange(context) {
    const { file, parsed } = context;
    if (changedMatching(file, "old", /\b(null|None|undefined)\b|\?\?/).length === 0) return [];
    const sources = parsed.sources("old").filter(({ language }) => language.idioms.zeroIsFalse);
    return sources.flatMap((source) => [...loosened(source, context)]);
  },
};
