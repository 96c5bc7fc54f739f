import type { Node } from "../../../code/syntax/nodes.ts";
import { contains, enclosing, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { commentAt, hasText, siblingsOf } from "../../../code/syntax/usage.ts";
import type { CodeRule } from "../rule.ts";
import { type Mark, marksOf } from "./test-marks.ts";

const RETURNS = /\breturn\b/;
const TRACKED = /#\d+|\b[A-Z]{2,}-\d+|https?:\/\/|\b(issue|bug|ticket)\W{0,2}\d+/;
/** The test is run, but elsewhere. */
const RUN_ELSEWHERE =
  /\b(requires?|needs (a|an|the|real|live|network|docker)|manual(ly)?|nightly|expensive|benchmark|run (it )?with|--ignored|only (on|in|runs))\b/i;

/** It applies only under some condition, such as a platform or a missing service. */
function isConditional(source: Source, { node, option }: Mark): boolean {
  const first = node.kind === "call" ? node.args[0] : undefined;
  const hasCondition = first && first.kind !== "literal" && first.kind !== "template" && first.kind !== "pair";
  const isDeclaration = node.kind === "call" && node.args.length > 1 && node.args.at(-1)?.kind === "function";
  if (!option && hasCondition && !isDeclaration && simpleName(node) === "skip" && first.kind !== "collection")
    return true;
  if (
    node.kind === "call" &&
    node.args.some((argument) => argument.kind === "pair" && /^Skip(When|Unless)$/.test(argument.key ?? ""))
  )
    return true;
  for (let inner = node, above = node.parent; above; inner = above, above = above.parent) {
    if (above.kind === "if" || above.kind === "case" || above.kind === "handler" || above.kind === "binary")
      return true;
    if (
      above.kind === "function" &&
      above.body === inner &&
      above.id &&
      !/^(test|setup)/i.test(above.id.name) &&
      above.decorators.length === 0
    )
      return true;
    if (inner === node && followsGuard(source, node)) return true;
  }
  // A hunk may begin below the condition.
  const home = enclosing(node, "function");
  return !isDeclaration && home?.body != null && contains(home.body, node) && !source.isReal(home);
}

/** An earlier statement of its block may leave the test. */
function followsGuard(source: Source, statement: Node): boolean {
  const siblings = siblingsOf(statement);
  const [first] = siblings ?? [];
  const declares = statement.kind === "call" && statement.args.some(({ kind }) => kind === "function");
  return first !== undefined && !declares && hasText(source, { start: first.start, end: statement.start }, RETURNS);
}

function reasonOf(source: Source, { node, option }: Mark): string {
  const args = option
    ? [option]
    : node.kind === "call" && !node.args.some(({ kind }) => kind === "function")
      ? node.args
      : [];
  return `${args.map((argument) => source.textOf(argument)).join(" ")} ${commentAt(source, node)}`;
}

export const skippedTest: CodeRule = {
  id: "skipped-test",
  summary: "A test is switched off for everyone, with no ticket to bring it back.",
  severity: "Low",
  confidence: 85,
  effort: "S",
  topics: [{ words: /\b(skipp(ed|ing)|disabled) tests?\b/i, rank: 10 }],
  cleanCode: "T4",
  roles: { test: "Low" },
  habit: true,
  lintedAs: ["jest/no-disabled-tests", "vitest/no-disabled-tests", "noSkippedTests", "xUnit1004", "RSpec/Pending"],
  *check(context) {
    const { source, show } = context;
    const { skip, skipOption } = source.language.library.tests;
    for (const mark of marksOf(context, skip, skipOption)) {
      const reason = reasonOf(source, mark);
      if (isConditional(source, mark) || TRACKED.test(reason) || RUN_ELSEWHERE.test(reason)) continue;
      const { node, option } = mark;
      const at = option ?? (node.kind === "call" ? node.callee : node);
      yield {
        at,
        title: `${show(at)} switches a test off`,
        detail:
          "The skip has no condition and names no ticket, so what the test covered can break unseen, and nothing will bring it back.",
      };
    }
  },
};
