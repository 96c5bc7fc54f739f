import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering, type LoweringTable } from "../../code/syntax/lowering.ts";
import type { Case, Node } from "../../code/syntax/nodes.ts";
import { at, compared, patternVariable, typeAt } from "../parts.ts";
import { calls } from "./calls.ts";
import { declarations } from "./declarations.ts";
import { lowerType } from "./types.ts";

const declare: Lower = (node, l) =>
  build.assign(node, l.part(node, "left"), l.part(node, "right"), { declares: node.has(":=") });

const forStatement: Lower = (node, l) => {
  const [range] = node.ofType("range_clause");
  if (!range) return as.loop(node, l);
  const left = range.get("left");
  return build.loop(node, {
    variable: left ? as.collection(left, l) : null,
    iterable: l.part(range, "right"),
    body: l.maybe(node.get("body")),
  });
};

function armsOf(node: Concrete): Concrete[] {
  return node.ofType("expression_case", "type_case", "communication_case", "default_case");
}

function caseOf(arm: Concrete, l: Lowering): Case {
  const values = l.many(arm.get("value")?.children).map(compared);
  const tests = [...values, ...l.types(arm.all("type")), ...l.many(arm.all("communication"))];
  return build.caseOf(arm, tests, l.many(arm.children.filter((child) => child.field === null)));
}

const switchStatement: Lower = (node, l) => {
  const cases = armsOf(node).map((arm) => caseOf(arm, l));
  return build.switchOf(node, l.maybe(node.get("value")), cases, l.maybe(node.get("initializer")));
};

/** An arm with one type declares the switch's variable again, with that type and the same value. */
function narrow(arm: Case, name: string): void {
  const [type] = arm.tests;
  if (arm.tests.length !== 1 || type?.kind !== "type") return;
  const span = { start: arm.start, end: type.end };
  const value = build.name(at(type.start), name);
  arm.body.unshift(patternVariable(span, build.name(at(arm.start), name), value, typeAt(type, type)));
}

const typeSwitch: Lower = (node, l) => {
  const alias = node.get("alias");
  const cases = armsOf(node).map((arm) => caseOf(arm, l));
  let subject: Node = l.part(node, "value");
  if (alias) {
    subject = patternVariable({ start: alias.start, end: subject.end }, l.one(alias), subject, null);
    for (const arm of cases) narrow(arm, l.text(alias));
  }
  return build.switchOf(node, subject, cases, l.maybe(node.get("initializer")));
};

const expressions: Record<string, Lower> = {
  ...each("identifier field_identifier package_identifier blank_identifier iota", as.name),
  ...each("int_literal float_literal imaginary_literal", as.literal("number")),
  ...each("true false", as.literal("boolean")),
  nil: as.literal("null"),
  ...each("interpreted_string_literal raw_string_literal rune_literal", as.quoted),
  ...each("type_identifier qualified_type generic_type pointer_type slice_type array_type map_type", as.type),
  ...each("channel_type function_type struct_type interface_type", as.type),
  selector_expression: as.member("operand", "field"),
  index_expression: as.index,
  slice_expression: (node, l) => {
    const object = l.part(node, "operand");
    const bounds = build.other({ start: object.end, end: node.end }, "slice", l.many(node.children.slice(1)));
    return build.index(node, object, bounds);
  },
  type_assertion_expression: (node, l) => build.cast(node, l.part(node, "operand"), l.type(node.get("type"))),
  expression_list: (node, l) => (node.children.length === 1 ? l.part(node, 0) : as.collection(node, l)),
  parenthesized_expression: as.children,
  ...each("unary_expression variadic_argument inc_statement dec_statement defer_statement go_statement", as.unary()),
  ...each("binary_expression send_statement", as.binary()),
};

const statements: Record<string, Lower> = {
  ...each("source_file block", as.block),
  ...each("statement_list expression_statement labeled_statement for_clause", as.children),
  ...each("empty_statement label_name", as.nothing),
  short_var_declaration: declare,
  receive_statement: (node, l) => (node.get("left") ? declare(node, l) : l.part(node, "right")),
  assignment_statement: as.assign,
  if_statement: (node, l) =>
    build.ifOf(node, l.part(node, "condition"), {
      setup: l.maybe(node.get("initializer")),
      consequence: l.maybe(node.get("consequence")),
      alternative: l.maybe(node.get("alternative")),
    }),
  for_statement: forStatement,
  ...each("expression_switch_statement select_statement", switchStatement),
  type_switch_statement: typeSwitch,
  return_statement: as.jump("return"),
  break_statement: as.jump("break"),
  continue_statement: as.jump("continue"),
};

export const lowering: LoweringTable = {
  nodes: { ...expressions, ...calls, ...statements, ...declarations },
  type: lowerType,
};
