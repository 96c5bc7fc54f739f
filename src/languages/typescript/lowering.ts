import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering, type LoweringTable } from "../../code/syntax/lowering.ts";
import type { Node, Type } from "../../code/syntax/nodes.ts";
import { entry, withHoles } from "../parts.ts";
import { declarations, keyOf } from "./declarations.ts";

function lowerType(node: Concrete, l: Lowering): Type {
  const [first] = node.children;
  switch (node.type) {
    case "type_annotation":
    case "parenthesized_type":
    case "readonly_type":
    case "constraint":
      return l.type(first) ?? build.type(node, "");
    case "generic_type":
      return build.type(node, l.text(node.get("name")), l.types(node.get("type_arguments")?.children));
    case "type_parameter":
      return build.type(node, l.text(node.get("name")), l.types(node.all("constraint")));
    case "array_type":
      return build.type(node, "[]", l.types(node.children));
    case "tuple_type":
      return build.type(node, "()", l.types(node.children));
    case "union_type":
    case "intersection_type":
      return build.type(node, "|", l.types(node.children));
    case "function_type":
      return build.type(node, "=>", [...parameterTypes(node, l), ...l.types(node.all("return_type"))]);
    case "lookup_type":
      return indexedType(node, l);
    case "type_query":
      return build.type(node, "typeof", l.types(node.children));
    case "object_type":
      return build.type(
        node,
        "{}",
        node.ofType("property_signature").map((property) => entryType(property, l)),
      );
    case "type_identifier":
    case "nested_type_identifier":
    case "predefined_type":
    case "literal_type":
    case "this_type":
    case "identifier":
    case "member_expression":
      return build.type(node, l.text(node));
    default:
      return build.type(node, "");
  }
}

function parameterTypes(signature: Concrete, l: Lowering): Type[] {
  const parameters = (signature.get("parameters")?.children ?? []).filter((one) => one.get("pattern")?.type !== "this");
  return parameters.map((parameter) => l.type(parameter.get("type")) ?? build.type(parameter, ""));
}

/** `T["key"]` is `[.]`, with `T` and an entry `key:` as its arguments. Any other index gives an element. */
function indexedType(node: Concrete, l: Lowering): Type {
  const [object, index = node] = node.children;
  const key = /^["'](.*)["']$/.exec(l.text(index))?.[1] ?? "";
  return build.type(node, "[.]", [...l.types(object && [object]), build.type(index, `${key}:`)]);
}

/** An entry of an object type is named `key:`, with its type as the argument. */
function entryType(property: Concrete, l: Lowering): Type {
  return build.type(property, `${keyOf(property.get("name"), l)}:`, l.types(property.all("type")));
}

const call: Lower = (node, l) => {
  const args = node.get("arguments");
  const callee = l.part(node, "function");
  if (args?.type === "template_string") return build.call(node, callee, [l.one(args)], "tagged");
  // The grammar reads `await f<T>()` as a call of `await f`.
  if (callee.kind === "unary" && callee.start === node.start) {
    const span = { start: callee.operand.start, end: node.end };
    return build.unary(node, callee.operator, build.call(span, callee.operand, l.many(args?.children)));
  }
  return build.call(node, callee, l.many(args?.children));
};

const element: Lower = (node, l) => {
  const tag = node.get("name");
  const attributes = l.many(node.children.filter((child) => child.field === "attribute"));
  const isComponent = tag && /^[A-Z]|\./.test(l.text(tag));
  if (!isComponent) return build.other(node, "jsx_tag", attributes);
  return build.call(node, l.one(tag), [build.collection(node, attributes)], "tagged");
};

const pair: Lower = (node, l) => {
  const key = node.get("key");
  const value = l.part(node, "value");
  const isComputed = node.type === "pair" && key?.type === "computed_property_name";
  return isComputed ? entry(node, l.part(key, 0), value) : build.pair(node, keyOf(key, l), value);
};

const defaulted: Lower = (node, l): Node => {
  const inner = l.part(node, "left");
  if (inner.kind !== "pair") return build.assign(node, inner, l.part(node, "right"));
  return build.pair(node, inner.key, build.assign(node, inner.value, l.part(node, "right")));
};

const expressions: Record<string, Lower> = {
  ...each("identifier this super import", as.name),
  ...each("true false", as.literal("boolean")),
  ...each("null undefined", as.literal("null")),
  number: as.literal("number"),
  regex: (node, l) => build.literal(node, "regex", l.text(node.get("pattern"))),
  string: (node, l) => build.literal(node, "string", l.text(node).slice(1, -1)),
  ...each("string_fragment escape_sequence", as.literal("string")),
  template_string: (node, l) => build.template(node, l.many(node.children)),
  ...each("template_substitution parenthesized_expression non_null_expression jsx_expression", as.children),
  ...each("satisfies_expression instantiation_expression", (node, l) => l.part(node, 0)),
  as_expression: (node, l) => build.cast(node, l.part(node, 0), l.type(node.children[1])),
  type_assertion: (node, l) => build.cast(node, l.part(node, -1), l.type(node.children[0]?.children[0])),
  member_expression: as.member("object", "property"),
  subscript_expression: (node, l) => build.index(node, l.part(node, "object"), l.maybe(node.get("index"))),
  call_expression: call,
  new_expression: as.call("constructor", "arguments", "new"),
  ...each("array object object_pattern", as.collection),
  array_pattern: (node, l) => {
    const items = withHoles(node, node.children, l, (item) => l.one(item));
    return build.collection(node, items);
  },
  ...each("pair pair_pattern", pair),
  ...each("shorthand_property_identifier shorthand_property_identifier_pattern", (node, l) =>
    build.pair(node, l.text(node), as.name(node, l)),
  ),
  ...each("assignment_pattern object_assignment_pattern", defaulted),
  ...each("spread_element rest_pattern", as.unary("...")),
  ...each("unary_expression await_expression yield_expression update_expression", as.unary()),
  binary_expression: as.binary({ "===": "==", "!==": "!=" }),
  ternary_expression: as.if,
  ...each("assignment_expression augmented_assignment_expression", as.assign),
  ...each("jsx_opening_element jsx_self_closing_element", element),
  jsx_attribute: (node, l) =>
    build.pair(node, l.text(node.children[0]), l.maybe(node.children[1]) ?? build.literal(node, "boolean", "true")),
  ...each("jsx_closing_element jsx_text", as.nothing),
  type_annotation: as.type,
};

const statements: Record<string, Lower> = {
  ...each("program statement_block", as.block),
  ...each("expression_statement else_clause finally_clause decorator ambient_declaration", as.children),
  ...each("empty_statement hash_bang_line", as.nothing),
  if_statement: as.if,
  ...each("for_statement while_statement do_statement", as.loop),
  for_in_statement: (node, l) =>
    build.loop(node, { variable: l.part(node, "left"), iterable: l.part(node, "right"), body: l.part(node, "body") }),
  switch_statement: (node, l) =>
    build.switchOf(
      node,
      l.part(node, "value"),
      (node.get("body")?.children ?? []).map((arm) =>
        build.caseOf(arm, l.many(arm.all("value")), l.many(arm.all("body"))),
      ),
    ),
  try_statement: (node, l) =>
    build.tryOf(node, {
      body: l.maybe(node.get("body")),
      handlers: node.all("handler").map((clause) =>
        build.handler(clause, {
          variable: l.maybe(clause.get("parameter")),
          body: l.many(clause.get("body")?.children),
        }),
      ),
      finalizer: l.maybe(node.get("finalizer")),
    }),
  return_statement: as.jump("return"),
  throw_statement: as.jump("throw"),
  break_statement: as.jump("break"),
  continue_statement: as.jump("continue"),
};

/** For the TypeScript, TSX and JavaScript grammars, which share their names. */
export const lowering: LoweringTable = { nodes: { ...expressions, ...statements, ...declarations }, type: lowerType };
