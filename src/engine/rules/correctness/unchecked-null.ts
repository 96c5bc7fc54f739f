import { exits } from "../../../code/flow/exits.ts";
import { apiOf } from "../../../code/syntax/library-calls.ts";
import type { Assign, Binary, Func, Node, Parameter, Unary } from "../../../code/syntax/nodes.ts";
import {
  contains,
  descendants,
  enclosing,
  receiverOf,
  simpleName,
  statementsOf,
  unwrapped,
} from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isLogical, isNull, nullTestOf, pathOf } from "../../../code/syntax/truth.ts";
import { methodCalledOn, siblingsOf, startingIn } from "../../../code/syntax/usage.ts";
import type { ChangeRule, CodeContext, CodeHit, CodeRule } from "../rule.ts";
import { againstPrecedent } from "./unchecked-null/precedent.ts";
import { alwaysFollows, failsOnNull, settles, uncheckedUseOf, usesAfter } from "./unchecked-null/uses.ts";

const MAY_BE_EMPTY =
  /^\$?(r|res\w*|\w*[rR]esp(onse)?|\w*[rR]esult|reply|ret\w*|status|qs|elem\w*|page)$|(s|set|list|dict|map|queue|tree|group)$/i;
const ON_EMPTY = /^(length|size|count|model|query|shape|tag|text|attrib|class)$/;

/** A parameter whose default is null, used as if it had always been given. */
function leftOut(parameter: Parameter, { source, show }: CodeContext): CodeHit | null {
  const { target, fallback, parent: func } = parameter;
  if (!isNull(fallback) || target.kind !== "name" || func?.kind !== "function" || !func.body) return null;
  // A receiver of signals takes any keyword, and is always sent the ones that it names.
  if (simpleName(func.parameters[0]?.target ?? func) === "sender") return null;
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
  if (
    !test ||
    !use ||
    usesAfter(source, name, made.end, enclosing(made, "function") ?? made).find((one) => settles(source, one)) !== test
  )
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

/** The value whose presence a condition asks about, and the answer that it gives when the value is missing. */
function presenceTestOf(node: Node, source: Source): { subject: Node; holdsIfNull: boolean } | null {
  const isNegated = node.kind === "unary" && node.operator === "!";
  const operand = isNegated ? node.operand : null;
  const subject = operand?.kind === "assign" ? operand.target : operand;
  // An empty text or list and a failed response count as false too, and they do have members.
  const isBare = subject?.kind === "name" && !MAY_BE_EMPTY.test(subject.name) && source.language.library.builtIns;
  return isBare ? { subject, holdsIfNull: true } : nullTestOf(node);
}

/** `x == null && x.y`, `if (!x) x.y`, and the same in the branch for the other answer. */
function knownNull(node: Binary | Unary, { source, show }: CodeContext): CodeHit | null {
  const test = presenceTestOf(node, source);
  const path = test && pathOf(test.subject);
  const { parent } = node;
  if (!test || !path || !parent) return null;
  const isJoined =
    parent.kind === "binary" &&
    isLogical(parent) &&
    parent.left === node &&
    (parent.operator === "&&") === test.holdsIfNull;
  const isBranch = parent.kind === "if" && parent.condition === node;
  const branch = isBranch ? (test.holdsIfNull ? parent.consequence : parent.alternative) : null;
  const region = isJoined ? parent.right : branch;
  const [first, second] = region
    ? startingIn(source, test.subject.kind, region).filter((one) => pathOf(one) === path)
    : [];
  // In `x = load(x.id)` the read comes first.
  const use = second && first?.parent?.kind === "assign" && contains(first.parent, second) ? second : first;
  if (!region || !use || !failsOnNull(source, use) || !alwaysFollows(use, region)) return null;
  if (node.kind === "unary" && (use.parent?.kind !== "member" || ON_EMPTY.test(use.parent.name) || methodCalledOn(use)))
    return null;
  // An earlier call may have filled it in.
  if (descendants(region, "call").some(({ end }) => end <= use.start)) return null;
  return {
    at: use,
    title: `${show(use)} is used just where it is known to be missing`,
    detail: `${show(use.parent ?? use)} is only reached when ${show(node)} is ${test.holdsIfNull}, and then it fails. The test is the wrong way round, or another value was meant.`,
  };
}

/** `(error, rows) => { log(rows.length); if (error) … }`. A callback that is given an error gets no result. */
function readBeforeError(func: Func, { source, show }: CodeContext): CodeHit | null {
  const [error, result] = func.parameters.map(({ target }) => target);
  if (
    error?.kind !== "name" ||
    result?.kind !== "name" ||
    !/^err(or)?$/.test(error.name) ||
    func.parent?.kind !== "call"
  )
    return null;
  const guard = statementsOf(func.body).find((one) => one.kind === "if" && pathOf(one.condition) === error.name);
  if (guard?.kind !== "if" || !exits(guard.consequence)) return null;
  const [use] = usesAfter(source, result.name, result.end, func);
  if (!use || use.start > guard.start || !failsOnNull(source, use) || !alwaysFollows(use, result)) return null;
  if (startingIn(source, "jump", { start: result.end, end: use.start }).length > 0) return null;
  return {
    at: use,
    trail: [{ span: guard.condition, note: "tested too late" }],
    title: `${show(result)} is used before ${show(error)} is tested`,
    detail: `After a failure there is no result, so ${show(use.parent ?? use)} throws before line ${source.lineAt(guard.start)} can deal with the error.`,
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
      ...[...source.all("binary"), ...source.all("unary")].map((node) => knownNull(node, context)),
      ...source.all("function").map((func) => readBeforeError(func, context)),
    ].filter((hit) => hit !== null);
  },
  checkChange: againstPrecedent,
};
