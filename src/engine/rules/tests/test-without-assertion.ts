import { namesAlong, rootOf } from "../../../code/syntax/library-calls.ts";
import type { Call, Func, Node } from "../../../code/syntax/nodes.ts";
import { enclosing, forEachChild, simpleName, stringValue } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isDiscarded, wrapped } from "../../../code/syntax/usage.ts";
import { declarationsOf } from "../futures.ts";
import type { CodeContext, CodeRule } from "../rule.ts";
import { dottedName, isInTests } from "./test-marks.ts";

const ASSERTS = /assert|^_?(expect(?!ed)|should|must|fail(?![a-z]))|^verify(?![A-Z_][a-z])|snapshot/i;
/** Names for a test's own helper. On an object, they are as likely to be what is being tested. */
const HELPER =
  /^_?(check|verify|validate|ensure|confirm|compare|test|run_?\w*(test|case)|round_?trip)|(Test|_test)!?$/i;
const ONLY_RUNS =
  /(not|n'?t|never|no|without)[ _]?(to[ _]|a[ _]|an[ _])?(throw|raise|rais|panic|crash|fail|error|exception|blow|hang|deadlock|leak)|smoke|compiles|context_?loads|type.?check|\btypes?\b|\brace\b/i;
const TYPE_CHECKS = /@ts-expect-error|@doesNotPerformAssertions|@expectedException/;
const MAX_DEPTH = 3;

interface Test {
  func: Func;
  /** Its name or its title. */
  label: Node;
}

function testOf(func: Func, context: CodeContext): Test | null {
  const { source } = context;
  const { declarers, markers, named, skip } = source.language.library.tests;
  const { parent, id, decorators } = func;
  if (!func.body || !isInTests(context, func)) return null;
  if (parent?.kind === "call") {
    const [title] = parent.args;
    const isTitled = title?.kind === "template" || stringValue(title) !== null;
    return title && isTitled && declarers?.test(dottedName(parent)) ? { func, label: title } : null;
  }
  if (!id || decorators.some((mark) => skip.test(dottedName(mark)) || /fixture|Skip\b/.test(source.textOf(mark))))
    return null;
  const isMarked = decorators.some((mark) => markers?.test(simpleName(mark) ?? ""));
  const isNamed =
    named?.test(id.name) &&
    /test/i.test(context.file.path.split("/").at(-1) ?? "") &&
    !enclosing(func, "function") &&
    !func.modifiers.some((word) => word === "private" || word === "static");
  return isMarked || isNamed ? { func, label: id } : null;
}

function canFail(source: Source, func: Func, depth = 0): boolean {
  const { expects, skip } = source.language.library.tests;
  if (!func.body || func.decorators.some((mark) => expects?.test(source.textOf(mark)))) return true;
  let found = false;
  const visit = (node: Node): void => {
    if (found) return;
    if (node.kind === "jump") found = node.how === "throw";
    else if (node.kind === "call") found = checks(source, node, func, depth) || skip.test(dottedName(node));
    else if (node.kind === "name" && node.parent?.kind === "block")
      found = skip.test(node.name) || HELPER.test(node.name) || ASSERTS.test(node.name);
    found ||= node.parent?.kind === "block" && (expects?.test(source.textOf(node).slice(0, 500)) ?? false);
    forEachChild(node, visit);
  };
  visit(func.body);
  return found;
}

function checks(source: Source, call: Call, test: Func, depth: number): boolean {
  const names = namesAlong(call);
  const name = names.at(-1) ?? "";
  // `expect(x);` has no matcher, and `let x = f().expect("…")` only unwraps.
  if (name === "expect")
    return call.callee.kind === "name"
      ? !isDiscarded(source, call)
      : call.parent?.kind !== "assign" || !source.language.scoping.implicitReturn;
  if (names.some((part) => ASSERTS.test(part)) || source.language.library.tests.asserts?.test(names.join(".")))
    return true;
  const helpers = declarationsOf(source, call);
  if (helpers.length > 0)
    return depth >= MAX_DEPTH || helpers.some((helper) => helper !== test && canFail(source, helper, depth + 1));
  const isOwn =
    names.length === 1 || (names.length === 2 && (source.variables.isSelf(rootOf(call)) || names[0] === "super"));
  if ((isOwn && HELPER.test(name) && wrapped(call).parent?.kind !== "assign") || /^verify_?(all|no|that)/i.test(name))
    return true;
  // Whatever is given the test's own `t` or `done` can fail the test.
  return [call.callee, ...call.args].some((part) => part.kind === "name" && /^(t|done|tb)$/.test(part.name));
}

export const testWithoutAssertion: CodeRule = {
  id: "test-without-assertion",
  summary: "A test checks nothing, so it passes whatever the code returns.",
  severity: "Low",
  confidence: 75,
  effort: "S",
  cleanCode: "T1",
  roles: { test: "Low" },
  habit: true,
  lintedAs: ["jest/expect-expect", "vitest/expect-expect", "RSpec/NoExpectationExample", "UnitTestShouldIncludeAssert"],
  *check(context) {
    const { source, show } = context;
    for (const func of source.all("function")) {
      const test = testOf(func, context);
      if (!test || !source.isComplete(func) || ONLY_RUNS.test(source.textOf(test.label)) || canFail(source, func))
        continue;
      const around = source.text.slice(Math.max(0, func.start - 120), func.end);
      if (TYPE_CHECKS.test(around) || (func.parent?.kind === "call" && func.parent.parent?.kind === "member")) continue;
      yield {
        at: test.label,
        title: `The test ${show(test.label)} checks nothing`,
        detail:
          "It has no assertion, expected error or mock check, so it passes whatever the code gives, as long as nothing throws.",
      };
    }
  },
};
