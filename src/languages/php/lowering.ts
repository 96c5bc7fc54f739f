import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering, type LoweringTable } from "../../code/syntax/lowering.ts";
import type { Case } from "../../code/syntax/nodes.ts";
import { between, branches, compared } from "../parts.ts";
import { declarations, lowerType } from "./declarations.ts";
import { expressions, keywordCall } from "./expressions.ts";

const expressionStatement: Lower = (node, l) => {
  const before = l.text({ start: Math.max(0, node.start - 16), end: node.start });
  if (/<\?=\s*$/.test(before)) return keywordCall(node, "echo", l);
  const [only] = node.children;
  const isBareDie = only?.type === "name" && /^(die|exit)$/i.test(l.text(only));
  return isBareDie ? build.call(node, l.one(only), []) : l.many(node.children);
};

/** In `for (…): … endfor` the statements lie directly in the loop. */
const loop: Lower = (node, l) => {
  const bodies = node.all("body");
  const [first] = bodies;
  const head = l.many(node.children.filter((child) => child.field !== "body"));
  const body = first && bodies.length > 1 ? build.block(between(first, node), l.many(bodies)) : l.maybe(first);
  return build.loop(node, { head, body });
};

function caseOf(arm: Concrete, l: Lowering): Case {
  const tests = arm.get("conditional_expressions")?.children ?? arm.all("value");
  const body = arm.children.filter((child) => child.field === null || child.field === "return_expression");
  return build.caseOf(arm, l.many(tests).map(compared), l.many(body));
}

const switchOf: Lower = (node, l) => {
  const arms = node.get("body")?.children.filter((child) => child.type !== "text_interpolation") ?? [];
  const cases = arms.map((arm) => caseOf(arm, l));
  return build.switchOf(node, l.part(node, "condition"), cases);
};

const tryStatement: Lower = (node, l) =>
  build.tryOf(node, {
    body: l.maybe(node.get("body")),
    handlers: node.ofType("catch_clause").map((clause) =>
      build.handler(clause, {
        types: l.types(clause.get("type")?.children),
        variable: l.maybe(clause.get("name")),
        body: l.many(clause.get("body")?.children),
      }),
    ),
    finalizer: l.maybe(node.ofType("finally_clause")[0]),
  });

const statements: Record<string, Lower> = {
  ...each("program compound_statement colon_block", as.block),
  ...each("php_tag php_end_tag text text_interpolation empty_statement declare_directive", as.nothing),
  ...each("finally_clause declare_statement function_static_declaration", as.children),
  expression_statement: expressionStatement,
  ...each("echo_statement exit_statement unset_statement", (node, l) =>
    keywordCall(node, node.type.replace("_statement", ""), l),
  ),
  if_statement: (node, l) => branches(node, "body", l),
  ...each("for_statement while_statement do_statement", loop),
  foreach_statement: (node, l) =>
    build.loop(node, { variable: l.part(node, 1), iterable: l.part(node, 0), body: l.maybe(node.get("body")) }),
  // `$key => $value` in a `foreach`.
  pair: as.collection,
  ...each("switch_statement match_expression", switchOf),
  try_statement: tryStatement,
  return_statement: as.jump("return"),
  throw_expression: as.jump("throw"),
  break_statement: as.jump("break"),
  continue_statement: as.jump("continue"),
};

export const lowering: LoweringTable = { nodes: { ...expressions, ...statements, ...declarations }, type: lowerType };
