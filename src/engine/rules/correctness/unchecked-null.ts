import { apiOf } from "../../../code/syntax/library-calls.ts";
import type { Assign, Binary, Node, Parameter } from "../../../code/syntax/nodes.ts";
import { descendants, enclosing, receiverOf, unwrapped } from "../../../code/syntax/shapes.ts";
import { isLogical, isNull, nullTestOf, pathOf } from "../../../code/syntax/truth.ts";
import { siblingsOf, startingIn } from "../../../code/syntax/usage.ts";
import type { ChangeRule, CodeContext, CodeHit, CodeRule } from "../rule.ts";
import { againstPrecedent } from "./unchecked-null/precedent.ts";
import { alwaysFollows, failsOnNull, settles, uncheckedUseOf, usesAfter } from "./unchecked-null/uses.ts";

/** A parameter whose default is null, used as if it had always been given. */
function leftOut(parameter: Parameter, { source, show }: CodeContext): CodeHit | null {
  const { target, fallback, parent: func } = parameter;
  if (!isNull(fallback) || target.kind !== "name" || func?.kind !== "function" || !func.body) return null;
  // A decorator may fill it in.
  if (func.decorators.some((mark) => !/^(static|class)method$/.test(pathOf(mark) ?? "")) || !source.isComplete(func))
    return null;
  const uses = usesAfter(source, target.name, func.body.start, func);
  const use = uses.find((one) => failsOnNull(source, one) && alwaysFollows(one, parameter));
  if (!use || uses.some((one) => one.start < use.start && !failsOnNull(source, one))) return null;
  const mayHaveLeft = startingIn(source, "jump", { start: func.body.start, end: use.start }).some(
    ({ end }) => end < use.start,
  );
  if (mayHaveLeft) return null;
  return {
    at: use,
    trail: [{ span: parameter, note: "may be left out" }],
    title: `${show(target)} may be left out, and is used without a check`,
    detail: `Its default is ${show(fallback ?? target)}, so ${show(use.parent ?? use)} fails for every caller that leaves it out.`,
  };
}

/** The variable that the statement tests for absence, as in `if (!x)`. */
function absenceTestedBy(statement: Node | undefined): Node | null {
  if (statement?.kind !== "if") return null;
  const { condition } = statement;
  if (condition.kind === "unary" && condition.operator === "!") return condition.operand;
  const test = nullTestOf(condition);
  return test?.holdsIfNull ? test.subject : null;
}

/** The test for absence is there, but comes after the use that it should guard. */
function checkedLate(made: Assign, { source, show }: CodeContext): CodeHit | null {
  const value = made.value && unwrapped(made.value);
  const siblings = made.target.kind === "name" && value?.kind === "call" ? siblingsOf(made) : null;
  if (!siblings || value?.kind !== "call") return null;
  const { lookUps } = source.language.idioms;
  const inner = receiverOf(value);
  const isChained = inner?.kind === "call" && apiOf(source, inner, lookUps) && failsOnNull(source, inner);
  if (!isChained && !apiOf(source, value, lookUps)) return null;
  const name = pathOf(made.target) ?? "";
  const following = siblings.slice(siblings.indexOf(made) + 1).slice(0, isChained ? 1 : undefined);
  const test = following.map(absenceTestedBy).find((subject) => subject && pathOf(subject) === name);
  const use = test && (isChained ? inner : uncheckedUseOf(source, made));
  if (!test || !use || usesAfter(source, name, made.end, enclosing(made, "function") ?? made).find(settles) !== test)
    return null;
  const focus = isChained ? { start: use.end, end: value.end } : undefined;
  return {
    at: use,
    focus: focus && { start: focus.end - 1, end: focus.end },
    trail: [{ span: test, note: "tested too late" }],
    title: `${show(made.target)} is tested only after the look-up's result is used`,
    detail: `When the look-up finds nothing, ${show(focus ?? use.parent ?? use)} fails before the test on line ${source.lineAt(test.start)} is reached.`,
  };
}

/** `x == null && x.y`, and `if (x == null) x.y`. */
function knownNull(node: Binary, { source, show }: CodeContext): CodeHit | null {
  const test = nullTestOf(node);
  const path = test && pathOf(test.subject);
  const { parent } = node;
  if (!test || !path || !parent) return null;
  const isJoined =
    parent.kind === "binary" &&
    isLogical(parent) &&
    parent.left === node &&
    (parent.operator === "&&") === test.holdsIfNull;
  const isBranch = parent.kind === "if" && parent.condition === node && test.holdsIfNull;
  const region = isJoined ? parent.right : isBranch ? parent.consequence : null;
  const use = region && startingIn(source, test.subject.kind, region).find((one) => pathOf(one) === path);
  if (!region || !use || !failsOnNull(source, use) || !alwaysFollows(use, region)) return null;
  // An earlier call may have filled it in.
  if (descendants(region, "call").some(({ end }) => end <= use.start)) return null;
  return {
    at: use,
    title: `${show(use)} is used just where it is known to be missing`,
    detail: `${show(use.parent ?? use)} is only reached when ${show(node)} is ${test.holdsIfNull}, and then it fails. The test is probably the wrong way round.`,
  };
}

export const uncheckedNull: CodeRule & ChangeRule = {
  id: "unchecked-null",
  summary:
    "A value is used without a check, although its default, the old code or its other callers show that it may be missing.",
  severity: "Medium",
  confidence: 80,
  effort: "XS",
  source: "CWE-476",
  roles: { script: "Low", example: "Low" },
  check(context) {
    const { source } = context;
    return [
      ...source.all("parameter").map((parameter) => leftOut(parameter, context)),
      ...source.all("assign").map((made) => checkedLate(made, context)),
      ...source.all("binary").map((node) => knownNull(node, context)),
    ].filter((hit) => hit !== null);
  },
  checkChange: againstPrecedent,
};
