import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering, type LoweringTable } from "../../code/syntax/lowering.ts";
import type { Case, Handler, Node, Type } from "../../code/syntax/nodes.ts";
import { between, chain, loopVariable, patternVariable } from "../parts.ts";
import { anonymousClass, declarations, declaredType } from "./declarations.ts";

function lowerType(node: Concrete, l: Lowering): Type {
  const parts = node.children.filter((child) => !child.type.endsWith("annotation") && child.type !== "super");
  const [first, second] = parts;
  switch (node.type) {
    case "annotated_type":
    case "wildcard":
      return l.type(first) ?? build.type(node, "?");
    case "generic_type":
      return build.type(node, l.type(first)?.name ?? "", l.types(second?.children));
    case "type_parameter":
      return build.type(node, l.text(first), l.types(second?.children));
    case "scoped_type_identifier":
      return build.type(node, `${l.type(first)?.name}.${l.text(parts.at(-1))}`);
    case "array_type":
      return arrayOf(node, l.types(node.all("element")), l.text(second).split("[").length - 1);
    default:
      return build.type(node, l.text(node));
  }
}

function arrayOf(node: Concrete, element: Type[], dimensions: number): Type {
  let type = build.type(node, "[]", element);
  // The JVM allows no more, and each one nests the tree.
  for (let n = 1; n < Math.min(dimensions, 255); n++) type = build.type(node, "[]", [type]);
  return type;
}

function typeAsValue(node: Concrete | undefined, l: Lowering): Node[] {
  return l.types(node && [node]).map((type) => chain(type, type.name));
}

const invocation: Lower = (node, l) => {
  const name = l.part(node, "name");
  // In `A.super.f()` the receiver is the base.
  const object = node.ofType("super")[0] ?? node.get("object");
  const callee = object ? build.member({ start: node.start, end: name.end }, l.one(object), l.text(name)) : name;
  return build.call(node, callee, l.many(node.get("arguments")?.children));
};

const creation: Lower = (node, l) => {
  const type = l.type(node.get("type")) ?? build.type(node, "");
  const outer = node.has(".") ? l.part(node, 0) : null;
  const callee = outer ? build.member(between(outer, type), outer, type.name) : chain(type, type.name);
  const bodies = node.ofType("class_body").map((body) => anonymousClass(body, type.name, l));
  return build.call(node, callee, [...l.many(node.get("arguments")?.children), ...bodies], "new");
};

const arrayCreation: Lower = (node, l) => {
  const sizes = node.ofType("dimensions_expr").flatMap((size) => size.children);
  const value = l.maybe(node.get("value")) ?? build.other(node, "sized_array", l.many(sizes));
  return build.cast(node, value, arrayOf(node, l.types(node.all("type")), sizes.length));
};

const methodReference: Lower = (node, l) => {
  const [owner] = node.children;
  const [named] = owner && /generic_type|type_identifier/.test(owner.type) ? typeAsValue(owner, l) : [];
  return build.member(node, named ?? l.part(node, 0), node.has("new") ? "new" : l.text(node.children.at(-1)));
};

const instanceOf: Lower = (node, l) => {
  const value = l.part(node, "left");
  const type = l.type(node.get("right"));
  const name = l.name(node.get("name"));
  if (name) return patternVariable(node, name, value, type);
  return build.binary(node, "instanceof", value, type ?? l.part(node, "pattern"));
};

const typePattern: Lower = (node, l) =>
  patternVariable(node, l.part(node, -1), null, declaredType(node.children.at(-2), node, l));

function caseOf(arm: Concrete, l: Lowering): Case {
  const tests = arm.ofType("switch_label").flatMap((label) => label.children);
  const isDefault = tests.some((test) => l.text(test) === "default");
  const body = arm.children.filter((child) => child.type !== "switch_label");
  return build.caseOf(arm, isDefault ? [] : l.many(tests), l.many(body));
}

function handler(clause: Concrete, l: Lowering): Handler {
  const [caught] = clause.ofType("catch_formal_parameter");
  return build.handler(clause, {
    types: l.types(caught?.ofType("catch_type")[0]?.children),
    variable: l.maybe(caught?.get("name")),
    body: l.many(clause.get("body")?.children),
  });
}

const expressions: Record<string, Lower> = {
  ...each("identifier this super underscore_pattern", as.name),
  ...each("decimal_integer_literal hex_integer_literal octal_integer_literal", as.literal("number")),
  ...each("binary_integer_literal decimal_floating_point_literal hex_floating_point_literal", as.literal("number")),
  ...each("true false", as.literal("boolean")),
  null_literal: as.literal("null"),
  character_literal: as.quoted,
  string_literal: (node, l) => {
    const quotes = node.has('"""') ? 3 : 1;
    return build.literal(node, "string", l.text(node).slice(quotes, -quotes));
  },
  ...each("type_identifier scoped_type_identifier generic_type array_type integral_type void_type", as.type),
  field_access: as.member("object", "field"),
  scoped_identifier: as.member("scope", "name"),
  class_literal: (node, l) => build.member(node, typeAsValue(node.children[0], l)[0] ?? l.part(node, 0), "class"),
  method_reference: methodReference,
  array_access: as.index,
  method_invocation: invocation,
  explicit_constructor_invocation: (node, l) => [
    ...l.many(node.all("object")),
    ...[as.call("constructor", "arguments")(node, l)].flat(),
  ],
  object_creation_expression: creation,
  array_creation_expression: arrayCreation,
  ...each("array_initializer element_value_array_initializer", as.collection),
  cast_expression: as.cast,
  instanceof_expression: instanceOf,
  ...each("type_pattern record_pattern_component", typePattern),
  record_pattern: (node, l) =>
    build.other(node, node.type, [...l.types(node.children.slice(0, 1)), ...l.many(node.children[1]?.children)]),
  ...each("parenthesized_expression pattern", as.children),
  ...each("unary_expression update_expression yield_statement", as.unary()),
  binary_expression: as.binary(),
  ternary_expression: as.if,
  assignment_expression: as.assign,
};

const statements: Record<string, Lower> = {
  ...each("program block constructor_body", as.block),
  ...each("expression_statement finally_clause", as.children),
  labeled_statement: (node, l) => l.many(node.children.slice(1)),
  if_statement: as.if,
  ...each("for_statement while_statement do_statement", as.loop),
  enhanced_for_statement: (node, l) =>
    build.loop(node, {
      variable: loopVariable(l.part(node, "name"), declaredType(node.get("type"), node, l)),
      iterable: l.part(node, "value"),
      body: l.maybe(node.get("body")),
    }),
  switch_expression: (node, l) => {
    const cases = (node.get("body")?.children ?? []).map((arm) => caseOf(arm, l));
    return build.switchOf(node, l.part(node, "condition"), cases);
  },
  ...each("try_statement try_with_resources_statement", (node, l) =>
    build.tryOf(node, {
      resources: l.many(node.get("resources")?.children),
      body: l.maybe(node.get("body")),
      handlers: node.ofType("catch_clause").map((clause) => handler(clause, l)),
      finalizer: l.maybe(node.ofType("finally_clause")[0]),
    }),
  ),
  return_statement: as.jump("return"),
  throw_statement: as.jump("throw"),
  break_statement: as.jump("break"),
  continue_statement: as.jump("continue"),
};

export const lowering: LoweringTable = { nodes: { ...expressions, ...statements, ...declarations }, type: lowerType };
