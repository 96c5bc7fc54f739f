import { exits } from "../../../code/flow/exits.ts";
import type { Binary, If, Node, Switch } from "../../../code/syntax/nodes.ts";
import { descendants, simpleName, stringValue } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isCondition, isLogical, operandsOf, pathOf, writtenOperator } from "../../../code/syntax/truth.ts";
import { siblingsOf } from "../../../code/syntax/usage.ts";
import { identifiersIn } from "../../../shared/wording.ts";
import type { CodeContext, CodeHit, CodeRule } from "../rule.ts";
import { misplacedMarks } from "./constant-condition/marks.ts";

const TYPE_NAME = /^(undefined|object|boolean|number|bigint|string|symbol|function|unknown)$/;
const TESTS_PRESENCE = /^(empty|isset|is_null|not|is|null|nil|None|undefined)$/;
/** Calls that may answer differently the second time. */
const UNSTEADY =
  /next|pop|shift|read|get[cs]$|rand|now|take|accept|consume|eat|match|exec|test|scan|try|parse|advance|skip/i;

/** Its text on one line, since spaces inside a string count. */
const textOf = (source: Source, node: Node): string => source.textOf(node).replace(/\s*\n\s*/g, " ");

function isSteady(node: Node): boolean {
  const changes = descendants(node, "unary").some(({ operator }) => /^(\+\+|--|await|yield|<-)$/.test(operator));
  const asksAgain = descendants(node, "call").some((call) => UNSTEADY.test(simpleName(call) ?? ""));
  return !changes && !asksAgain && descendants(node, "assign").length === 0;
}

function firstRepeat(source: Source, nodes: readonly Node[]): [first: Node, again: Node] | null {
  const seen = new Map<string, Node>();
  for (const node of nodes) {
    const first = seen.get(textOf(source, node));
    if (first && source.isReal(first) && isSteady(node)) return [first, node];
    seen.set(textOf(source, node), node);
  }
  return null;
}

function always(at: Node, outcome: boolean, why: string, { show }: CodeContext): CodeHit {
  return { at, title: `${show(at)} is always ${outcome}`, detail: why };
}

/** `x != 1 || x != 2`, and `x == 1 && x == 2`. */
function contradiction(chain: Binary, operands: Node[], context: CodeContext): CodeHit | null {
  const operator = chain.operator === "||" ? "!=" : "==";
  const seen = new Map<string, string>();
  for (const test of operands) {
    if (test.kind !== "binary" || test.operator !== operator) continue;
    const [subject, value] = test.left.kind === "literal" ? [test.right, test.left] : [test.left, test.right];
    const path = pathOf(subject);
    if (path === null || value.kind !== "literal") continue;
    // `null` and `undefined` are two values, but loose comparison makes others equal too.
    const key = `${value.type} ${path}`;
    if (value.type !== "null" && (seen.get(key) ?? value.value) !== value.value)
      return always(
        chain,
        operator === "!=",
        `${context.show(subject)} cannot equal two different values at once. The other one of \`&&\` and \`||\` was probably meant.`,
        context,
      );
    seen.set(key, value.value);
  }
  return null;
}

function inChain(chain: Binary, context: CodeContext): CodeHit | null {
  const { source, show } = context;
  const operands = operandsOf(chain, chain.operator);
  const [, again] = firstRepeat(source, operands) ?? [];
  // In `node && isReady(node) && node`, the last is the value that is wanted.
  const isValue =
    again === operands.at(-1) &&
    chain.operator === "&&" &&
    operands.length > 2 &&
    again?.kind === "name" &&
    !isCondition(chain);
  if (again && again.kind !== "literal" && !isValue)
    return {
      at: again,
      title: `${show(again)} is tested twice in one condition`,
      detail: "The second test adds nothing, so the one that was meant in its place is missing.",
    };
  const bare = operands.find((one, at) => {
    const previous = operands[at - 1];
    const isTrue = (node: Node): boolean =>
      node.kind === "literal" && /^(string|number)$/.test(node.type) && !/^0?$/.test(node.value);
    return (
      isTrue(one) && previous?.kind === "binary" && previous.operator === "==" && previous.right.kind === "literal"
    );
  });
  if (bare && chain.operator === "||" && isCondition(chain))
    return always(
      chain,
      true,
      `${show(bare)} stands alone and is compared with nothing, and it counts as true.`,
      context,
    );
  return contradiction(chain, operands, context);
}

function inComparison(node: Binary, context: CodeContext): CodeHit | null {
  const { source, show } = context;
  const { operator, left, right } = node;
  if (operator === "<" && left.kind === "member" && left.name === "length" && source.textOf(right) === "0")
    return always(node, false, "A length is never below zero.", context);
  if (operator !== "==" && operator !== "!=") return null;
  const identity = source.language.idioms.identityOperators;
  if (!identity) return null;
  const isFresh = (side: Node): boolean =>
    (side.kind === "collection" && /^[[{]/.test(source.textOf(side))) || (side.kind === "call" && side.form === "new");
  const fresh = [left, right].find(isFresh);
  if (fresh && identity.test(writtenOperator(source, node)))
    return always(
      node,
      operator === "!=",
      `${show(fresh)} makes a new object, and objects are compared by identity here, not by what they hold.`,
      context,
    );
  if (left.kind !== "unary" || right.kind !== "literal") return null;
  if (left.operator === "typeof" && !TYPE_NAME.test(stringValue(right) ?? ""))
    return always(
      node,
      operator === "!=",
      `\`typeof\` gives the name of a type as a string, and never ${show(right)}.`,
      context,
    );
  if (left.operator === "!" && right.type === "string" && right.value !== "" && left.start === node.start)
    return always(
      node,
      operator === "!=",
      `The \`!\` applies first, so a boolean is compared with ${show(right)}.`,
      context,
    );
  return null;
}

function repeatedBranch(tests: Node[], { source, show }: CodeContext): CodeHit | null {
  const [first, again] = firstRepeat(source, tests) ?? [];
  if (!first || !again) return null;
  return {
    at: again,
    trail: [{ span: first, note: "tested first" }],
    title: `The branch for ${show(again)} can never run`,
    detail: `The branch on line ${source.lineAt(first.start)} has the same test and takes every such case.`,
  };
}

function inBranches(node: If, context: CodeContext): CodeHit | null {
  const { source, show } = context;
  const { parent, condition, consequence, alternative } = node;
  if (parent?.kind === "if" && parent.alternative === node) return null;
  const isValue = consequence && alternative && consequence.kind !== "block";
  if (isValue && textOf(source, consequence) === textOf(source, alternative) && source.isReal(alternative))
    return {
      at: node,
      title: `Both outcomes of ${show(condition)} are the same`,
      detail: `The result is ${show(consequence)} either way, so one of the two was probably meant to differ.`,
    };
  const tests: Node[] = [];
  for (let arm: Node | null = node; arm?.kind === "if" && !arm.setup; arm = arm.alternative) tests.push(arm.condition);
  return tests.length > 1 ? repeatedBranch(tests, context) : null;
}

/** `a = f(); if (!a) return; b = g(); if (!a) return;`, where the second guard was meant for `b`. */
function repeatedGuard(guard: If, { source, show }: CodeContext): CodeHit | null {
  const siblings = siblingsOf(guard) ?? [];
  const at = siblings.indexOf(guard);
  const [first, made] = [siblings[at - 2], siblings[at - 1]];
  if (first?.kind !== "if" || made?.kind !== "assign" || made.target.kind !== "name" || first.setup || guard.setup)
    return null;
  const test = textOf(source, guard.condition);
  if (textOf(source, first.condition) !== test || first.alternative || !exits(first.consequence)) return null;
  // Anything but a plain variable may have been changed by the statement between them.
  const [subject, another] = identifiersIn(test).filter((word) => !TESTS_PRESENCE.test(word));
  const between = identifiersIn(source.textOf(made));
  if (!subject || another || between.includes(subject) || !source.isReal(first)) return null;
  const earlier = siblings[at - 3];
  if (earlier?.kind !== "assign" || !identifiersIn(source.textOf(earlier.target)).includes(subject)) return null;
  return {
    at: guard.condition,
    trail: [{ span: first.condition, note: "tested first" }],
    title: `${show(guard.condition)} is tested again, and ${show(made.target)} is not`,
    detail: `Line ${source.lineAt(first.start)} has already left in that case, so this guard never acts. It was probably meant for ${show(made.target)}.`,
  };
}

/** A pattern may come twice with different guards, so only constants count. */
function inCases({ cases }: Switch, context: CodeContext): CodeHit | null {
  const plain = cases.filter(({ tests }) => tests.every(({ kind }) => kind === "literal"));
  const unguarded = plain.filter(
    (arm) => !/\b(if|when)\b/.test(context.source.textOf({ start: arm.start, end: arm.body[0]?.start ?? arm.end })),
  );
  return repeatedBranch(
    unguarded.flatMap(({ tests }) => tests),
    context,
  );
}

export const constantCondition: CodeRule = {
  id: "constant-condition",
  summary: "A condition always gives the same answer, repeats an earlier one, or chooses between two equal outcomes.",
  severity: "Medium",
  confidence: 88,
  effort: "XS",
  source: "CWE-570",
  roles: { script: "Low", example: "Low" },
  lintedAs: [
    "no-constant-binary-expression",
    "no-dupe-else-if",
    "no-duplicate-case",
    "valid-typeof",
    "F632",
    "SA4000",
    "ifs_same_cond",
  ],
  check(context) {
    const { source } = context;
    const inBinary = (node: Binary): CodeHit | null => {
      if (!isLogical(node)) return inComparison(node, context);
      return node.parent?.kind === "binary" && node.parent.operator === node.operator ? null : inChain(node, context);
    };
    return [
      ...source.all("binary").map(inBinary),
      ...source.all("if").map((node) => inBranches(node, context) ?? repeatedGuard(node, context)),
      ...source.all("switch").map((node) => inCases(node, context)),
      ...misplacedMarks(context),
    ].filter((hit) => hit !== null);
  },
};
