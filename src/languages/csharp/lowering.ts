import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering, type LoweringTable } from "../../code/syntax/lowering.ts";
import type { Case, Handler } from "../../code/syntax/nodes.ts";
import { compared, loopVariable } from "../parts.ts";
import { declarations } from "./declarations.ts";
import { expressions } from "./expressions.ts";
import { declaredType, lowerType } from "./types.ts";

function caseOf(arm: Concrete, l: Lowering): Case {
  const isBody = (child: Concrete): boolean =>
    arm.type === "switch_section" ? /^block$|^preproc|_statement$/.test(child.type) : child === arm.children.at(-1);
  const tests = arm.children.filter((child) => !isBody(child) && child.type !== "discard");
  return build.caseOf(arm, l.many(tests).map(compared), l.many(arm.children.filter(isBody)));
}

const switchOf: Lower = (node, l) => {
  const arms = (node.get("body") ?? node).ofType("switch_section", "switch_expression_arm");
  const cases = arms.map((arm) => caseOf(arm, l));
  return build.switchOf(node, l.part(node, 0), cases);
};

function handler(clause: Concrete, l: Lowering): Handler {
  const [caught] = clause.ofType("catch_declaration");
  return build.handler(clause, {
    types: l.types(caught?.all("type")),
    variable: l.maybe(caught?.get("name")),
    filter: l.maybe(clause.ofType("catch_filter_clause")[0]),
    body: l.many(clause.get("body")?.children),
  });
}

const statements: Record<string, Lower> = {
  ...each("compilation_unit block", as.block),
  ...each("global_statement expression_statement finally_clause catch_filter_clause", as.children),
  ...each("checked_statement unsafe_statement", as.children),
  labeled_statement: (node, l) => l.many(node.children.slice(1)),
  // Every branch of `#if` is kept, since any may be the one that is built.
  ...each("preproc_if preproc_elif preproc_else", (node, l) =>
    l.many(node.children.filter((child) => child.field !== "condition")),
  ),
  ...each("empty_statement preproc_region preproc_endregion preproc_pragma preproc_nullable", as.nothing),
  if_statement: as.if,
  ...each("for_statement while_statement do_statement", as.loop),
  foreach_statement: (node, l) =>
    build.loop(node, {
      variable: loopVariable(l.part(node, "left"), declaredType(node, l)),
      iterable: l.part(node, "right"),
      body: l.maybe(node.get("body")),
    }),
  ...each("switch_statement switch_expression", switchOf),
  when_clause: (node, l) => build.other(node, "guard", l.many(node.children)),
  try_statement: (node, l) =>
    build.tryOf(node, {
      body: l.maybe(node.get("body")),
      handlers: node.ofType("catch_clause").map((clause) => handler(clause, l)),
      finalizer: l.maybe(node.ofType("finally_clause")[0]),
    }),
  using_statement: (node, l) =>
    build.tryOf(node, {
      resources: l.many(node.children.filter((child) => child.field !== "body")),
      body: l.maybe(node.get("body")),
    }),
  yield_statement: (node, l) => (node.has("break") ? as.jump("return") : as.unary("yield"))(node, l),
  return_statement: as.jump("return"),
  ...each("throw_statement throw_expression", as.jump("throw")),
  break_statement: as.jump("break"),
  continue_statement: as.jump("continue"),
};

export const lowering: LoweringTable = { nodes: { ...expressions, ...statements, ...declarations }, type: lowerType };
