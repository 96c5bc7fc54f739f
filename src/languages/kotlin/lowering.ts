import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering, type LoweringTable } from "../../code/syntax/lowering.ts";
import type { Case, Handler, Node } from "../../code/syntax/nodes.ts";
import { between, compared, loopVariable } from "../parts.ts";
import { declarations, variableOf } from "./declarations.ts";
import { expressions } from "./expressions.ts";
import { lowerType, typesIn } from "./types.ts";

/** The grammar names a condition, and leaves the other parts in their order. */
const branches = (node: Concrete): Concrete[] => node.children.filter(({ field, type }) => !field && type !== "label");

function caseOf(arm: Concrete, l: Lowering): Case {
  const tests = arm
    .all("condition")
    .map((test) => (test.type === "type_test" && test.has("is") ? l.part(test, 0) : compared(l.one(test))));
  return build.caseOf(arm, tests, l.many(branches(arm)));
}

const when: Lower = (node, l) => {
  const cases = node.ofType("when_entry").map((arm) => caseOf(arm, l));
  const [subject] = node.ofType("when_subject");
  const [variable] = subject?.ofType("variable_declaration") ?? [];
  const value = subject ? l.part(subject, -1) : null;
  if (!variable || !value) return build.switchOf(node, value, cases);
  const { target, type } = variableOf(variable, l);
  const setup = build.assign(between(variable, value), target, value, { declares: true, type });
  return build.switchOf(node, null, cases, setup);
};

function handler(clause: Concrete, l: Lowering): Handler {
  return build.handler(clause, {
    types: l.types(typesIn(clause)),
    variable: l.maybe(clause.ofType("identifier")[0]),
    body: l.many(clause.ofType("block")[0]?.children),
  });
}

const forLoop: Lower = (node, l) => {
  const [declared, iterable, body] = branches(node).filter(({ type }) => type !== "annotation");
  const { target, type } = variableOf(declared ?? node, l);
  return build.loop(node, { variable: loopVariable(target, type), iterable: l.maybe(iterable), body: l.maybe(body) });
};

const labelled: Lower = (node, l): Node | Node[] => {
  const label = l.text(node.children[0]);
  if (label === "break@" || label === "continue@")
    return build.jump(node, label === "break@" ? "break" : "continue", null);
  return l.many(node.children.slice(1));
};

const statements: Record<string, Lower> = {
  ...each("source_file block", as.block),
  ...each("shebang label", as.nothing),
  if_expression: (node, l) => {
    const [consequence, alternative] = branches(node);
    return build.ifOf(node, l.part(node, "condition"), {
      consequence: l.maybe(consequence),
      alternative: l.maybe(alternative),
    });
  },
  when_expression: when,
  for_statement: forLoop,
  ...each("while_statement do_while_statement", (node, l) =>
    build.loop(node, { head: l.many(node.all("condition")), body: l.maybe(branches(node)[0]) }),
  ),
  try_expression: (node, l) =>
    build.tryOf(node, {
      body: l.maybe(node.ofType("block")[0]),
      handlers: node.ofType("catch_block").map((clause) => handler(clause, l)),
      finalizer: l.maybe(node.ofType("finally_block")[0]?.children[0]),
    }),
  return_expression: (node, l) => build.jump(node, "return", l.maybe(branches(node)[0])),
  throw_expression: as.jump("throw"),
  labeled_expression: labelled,
};

export const lowering: LoweringTable = { nodes: { ...expressions, ...statements, ...declarations }, type: lowerType };
