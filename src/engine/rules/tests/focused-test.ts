import type { Node } from "../../../code/syntax/nodes.ts";
import { descendants, simpleName } from "../../../code/syntax/shapes.ts";
import type { CodeRule, SpanEdit } from "../rule.ts";
import { dottedName, marksOf } from "./test-marks.ts";

/** A function under test may be called `fit` too, but it is not given a title and a body. */
function declaresTests(node: Node): boolean {
  if (node.kind !== "call" || dottedName(node).includes(".")) return true;
  const [first] = node.args;
  return node.args.some(({ kind }) => kind === "function")
    ? first?.kind !== "collection"
    : simpleName(node) === "FEntry";
}

/** The `.only`, or the `f` of `fit`. */
function unfocused(node: Node): SpanEdit[] | undefined {
  if (node.kind !== "call") return undefined;
  const only = descendants(node.callee, "member", { ownOnly: true }).find(({ name }) => name === "only");
  if (only) return node.args.length > 0 ? [{ span: { start: only.object.end, end: only.end }, text: "" }] : undefined;
  const isPrefixed = node.callee.kind === "name" && !/^focus/i.test(node.callee.name);
  return isPrefixed ? [{ span: { start: node.start, end: node.start + 1 }, text: "" }] : undefined;
}

export const focusedTest: CodeRule = {
  id: "focused-test",
  summary: "A test is focused, so that the runner leaves out the others.",
  severity: "High",
  confidence: 95,
  effort: "XS",
  roles: { test: "High" },
  lintedAs: [
    "jest/no-focused-tests",
    "vitest/no-focused-tests",
    "mocha/no-exclusive-tests",
    "noFocusedTests",
    "RSpec/Focus",
    "ginkgolinter",
  ],
  *check(context) {
    const { source, show } = context;
    const { focus, focusOption } = source.language.library.tests;
    if (!focus) return;
    for (const { node, option } of marksOf(context, focus, focusOption)) {
      if (!option && !declaresTests(node)) continue;
      const callee = node.kind === "call" ? node.callee : node;
      // In `it(…)->only()` the mark comes after the whole test.
      const isTrailing = callee.kind === "member" && callee.name === "only" && callee.object.kind === "call";
      const mark = option ?? (isTrailing ? { start: callee.object.end, end: node.end } : callee);
      yield {
        at: option ?? callee,
        focus: mark,
        title: `${show(mark)} switches off the other tests`,
        detail: `With ${show(mark)} in place, the runner leaves out the tests that are not focused, and a run can pass while they are broken.`,
        check: "Run this file's tests, and compare the number that ran with the number before the change.",
        edits: option ? undefined : unfocused(node),
      };
    }
  },
};
