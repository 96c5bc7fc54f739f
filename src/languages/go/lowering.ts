import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering, type LoweringTable } from "../../code/syntax/lowering.ts";
import type { Case, Node, Span, Type } from "../../code/syntax/nodes.ts";
import { at, chain, compared, entry, patternVariable, typeAt } from "../parts.ts";
import { declarations } from "./declarations.ts";
import { lowerType } from "./types.ts";

// Calls, conversions and composite literals, which the grammar cannot always tell apart.

const LOOKS_LIKE_TYPE =
  /^(\*|\[|map\[|(struct|interface|func|chan)\b|(\w+\.)?[A-Z]\w*($|\[)|(any|bool|byte|error|rune|string|u?int\d*|float\d+)$)/;
const UNNAMED_TYPES = new Set(["[]", "map", "{}", "chan", "=>", "any", "interface"]);

/** In `f[x](y)` only the look of `x` tells a type argument from an index. */
function callee(node: Concrete, l: Lowering): Node {
  const [base, inner] = node.children;
  const indexed = node.type === "index_expression" || node.type === "generic_type";
  if (!indexed || !base || !inner) return asValue(node, l);
  const key = inner.type === "type_arguments" ? inner.children[0] : inner;
  return LOOKS_LIKE_TYPE.test(l.text(key)) ? asValue(base, l) : asValue(node, l);
}

/** An expression that the grammar may have read as a type. */
function asValue(node: Concrete, l: Lowering): Node {
  const [first, second] = node.children;
  if (node.type === "type_identifier" || node.type === "qualified_type") return chain(node, l.text(node));
  if (first && (node.type === "type_elem" || node.type === "type_arguments")) return asValue(first, l);
  if (first && second && (node.type === "generic_type" || node.type === "type_instantiation_expression")) {
    return build.index(node, asValue(first, l), asValue(second, l));
  }
  return l.one(node);
}

const call: Lower = (node, l) => {
  const target = node.get("function");
  const args = l.many(node.get("arguments")?.children);
  return build.call(node, target ? callee(target, l) : l.part(node, "function"), args);
};

const conversion: Lower = (node, l) => {
  const type = node.get("type");
  const operand = l.part(node, "operand");
  if (type?.type === "generic_type") return build.call(node, callee(type, l), [operand]);
  return build.cast(node, operand, l.type(type));
};

/** An inner literal may leave out its type, which is then the `implied` one. */
function element(node: Concrete, implied: Type | undefined, l: Lowering): Node {
  const value = node.type === "literal_element" ? (node.children[0] ?? node) : node;
  if (value.type !== "literal_value") return l.one(value);
  return composite(value, implied ? typeAt(at(value.start), implied) : null, value, l);
}

function composite(span: Span, type: Type | null, body: Concrete | undefined, l: Lowering): Node {
  const isContainer = type?.name === "[]" || type?.name === "map";
  const elementType = isContainer ? type.args.at(-1) : undefined;
  const items = (body?.children ?? []).map((item) => {
    const [key, value] = item.children;
    if (item.type !== "keyed_element" || !key || !value) return element(item, elementType, l);
    const lowered = element(value, elementType, l);
    if (!isContainer && key.children[0]?.type === "identifier") return build.pair(item, l.text(key), lowered);
    return entry(item, element(key, isContainer ? type.args[0] : undefined, l), lowered);
  });
  if (!type) return build.collection(span, items);
  if (UNNAMED_TYPES.has(type.name)) return build.cast(span, build.collection(body ?? span, items), type);
  return build.call(span, chain(type, type.name), items, "new");
}

const calls: Record<string, Lower> = {
  call_expression: call,
  type_conversion_expression: conversion,
  type_instantiation_expression: (node, l) => (node.children.length > 1 ? asValue(node, l) : as.children(node, l)),
  composite_literal: (node, l) => composite(node, l.type(node.get("type")), node.get("body"), l),
};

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
