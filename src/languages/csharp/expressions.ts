import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering } from "../../code/syntax/lowering.ts";
import type { Node, Span } from "../../code/syntax/nodes.ts";
import { simpleName } from "../../code/syntax/shapes.ts";
import { at, between, chain, entry, patternVariable } from "../parts.ts";
import { declaredType } from "./types.ts";

/** `base`, and the `this` that `prepare` leaves, are keywords and not children. */
function objectOf(node: Concrete, l: Lowering): Node {
  const object = l.maybe(node.get("expression") ?? node.get("qualifier") ?? node.get("condition"));
  const span = { start: node.start, end: Math.min(node.start + "base".length, node.end) };
  return object ?? build.name(span, node.has("base") ? "super" : "this");
}

function member(span: Span, object: Node, written: Concrete | undefined, l: Lowering): Node {
  const name = written?.type === "generic_name" ? written.children[0] : written;
  return build.member({ start: span.start, end: (name ?? span).end }, object, l.text(name).replace(/^@/, ""));
}

function index(node: Concrete, list: Concrete | undefined, l: Lowering): Node {
  const keys = l.many(list?.children);
  return build.index(
    node,
    objectOf(node, l),
    list && keys.length > 1 ? build.collection(list, keys) : (keys[0] ?? null),
  );
}

const conditionalAccess: Lower = (node, l) => {
  const binding = node.children.at(-1);
  if (binding?.type === "element_binding_expression") return index(node, binding, l);
  return member(node, objectOf(node, l), binding?.get("name"), l);
};

const argument: Lower = (node, l) => {
  // The grammar reads `[]` as holding one missing argument.
  if (node.start === node.end) return [];
  const value = l.part(node, -1);
  const passed = node.has("out") || node.has("ref") ? build.unary(node, node.has("out") ? "out" : "ref", value) : value;
  const kept = value.kind === "assign" ? value : passed;
  return node.get("name") ? build.pair(node, l.text(node.get("name")), kept) : kept;
};

/** In an initialiser, `A = 1` sets a member and `[k] = 1` an entry. */
function initialized(node: Concrete, l: Lowering): Node {
  if (node.type !== "assignment_expression" && node.type !== "with_initializer") return l.one(node);
  const [key, value] = [l.part(node, 0), l.part(node, -1)];
  if (key.kind === "name") return build.pair(node, key.name, value);
  return entry(node, key.kind === "collection" && key.items.length === 1 ? (key.items[0] ?? key) : key, value);
}

function initializer(node: Concrete, items: Concrete[], l: Lowering): Node {
  const lowered = items.map((item) => initialized(item, l));
  return build.collection(node, lowered);
}

const creation: Lower = (node, l) => {
  const type = l.type(node.get("type"));
  const args = [...(node.ofType("argument_list")[0]?.children ?? []), ...node.ofType("initializer_expression")];
  return build.call(node, type ? chain(type, type.name) : build.name(at(node.start), "new"), l.many(args), "new");
};

/** `new { A = 1, b.C }` has its names and values side by side. */
const anonymousObject: Lower = (node, l) => {
  const isKey = (child: Concrete | undefined, next: Concrete | undefined): boolean =>
    child?.type === "identifier" && next !== undefined && /^\s*=/.test(l.text({ start: child.end, end: next.start }));
  const pairs = node.children.flatMap((child, position, all) => {
    if (isKey(child, all[position + 1])) return [];
    const key = all[position - 1];
    const value = l.one(child);
    if (key && isKey(key, child)) return build.pair(between(key, child), l.text(key), value);
    return build.pair(child, simpleName(value), value);
  });
  return build.collection(node, pairs);
};

const arrayCreation: Lower = (node, l) => {
  const sizes = l.many(node.get("type")?.get("rank")?.children);
  const items = l.many(node.ofType("initializer_expression"));
  const value = sizes.length > 0 || !items[0] ? build.other(node, "sized_array", [...sizes, ...items]) : items[0];
  return build.cast(node, value, l.type(node.get("type")));
};

const isPattern: Lower = (node, l) => {
  const value = objectOf(node, l);
  const written = node.get("pattern");
  const negated = written?.type === "negated_pattern";
  const pattern = (negated ? l.maybe(written.children[0]) : l.maybe(written)) ?? l.part(node, "pattern");
  if (pattern.kind === "literal") return build.binary(node, negated ? "!=" : "==", value, pattern);
  const test =
    pattern.kind === "assign"
      ? patternVariable(node, pattern.target, value, pattern.type)
      : build.binary(node, "instanceof", value, pattern);
  return negated ? build.unary(node, "!", test) : test;
};

const declaration: Lower = (node, l) => {
  const target = l.part(node, -1);
  return patternVariable(node, target, null, declaredType(node, l));
};

const recursivePattern: Lower = (node, l) => {
  const clauses = l.many(node.children.filter((child) => child.field === null));
  const name = l.name(node.get("name"));
  const own = name ? [patternVariable(node, name, null, declaredType(node, l))] : l.types(node.all("type"));
  return build.other(node, node.type, [...own, ...clauses]);
};

/** `from T x in xs`, `join x in xs on …` and `let x = v` each declare a range variable. */
const queryClause: Lower = (node, l) => {
  const [name, source, ...others] = node.children.filter((child) => child.field !== "type");
  if (!name || !source) return as.children(node, l);
  const value = node.type === "let_clause" ? l.one(source) : build.index(source, l.one(source), null);
  const span = { start: node.start, end: source.end };
  return [build.assign(span, l.one(name), value, { declares: true, type: declaredType(node, l) }), ...l.many(others)];
};

export const expressions: Record<string, Lower> = {
  ...each("identifier predefined_type discard", (node, l) => build.name(node, l.text(node).replace(/^@/, ""))),
  ...each("integer_literal real_literal", as.literal("number")),
  boolean_literal: as.literal("boolean"),
  null_literal: as.literal("null"),
  character_literal: as.quoted,
  ...each("string_literal verbatim_string_literal", (node, l) =>
    build.literal(node, "string", l.text(node).replace(/^@?"|"(u8)?$/gi, "")),
  ),
  ...each("string_content raw_string_content escape_sequence", as.literal("string")),
  ...each("raw_string_literal interpolated_string_expression", (node, l) =>
    build.template(node, l.many(node.children)),
  ),
  ...each("raw_string_start raw_string_end interpolation_start interpolation_quote interpolation_brace", as.nothing),
  ...each("interpolation_alignment_clause interpolation_format_clause", as.nothing),
  ...each("interpolation parenthesized_expression checked_expression ref_expression", as.children),
  generic_name: (node, l) => l.part(node, 0),
  alias_qualified_name: (node, l) => l.part(node, "name"),
  ...each("member_access_expression qualified_name", (node, l) => member(node, objectOf(node, l), node.get("name"), l)),
  conditional_access_expression: conditionalAccess,
  element_access_expression: (node, l) => index(node, node.get("subscript"), l),
  invocation_expression: as.call("function", "arguments"),
  argument,
  ...each("object_creation_expression implicit_object_creation_expression", creation),
  anonymous_object_creation_expression: anonymousObject,
  ...each("array_creation_expression stackalloc_expression", arrayCreation),
  implicit_array_creation_expression: as.children,
  initializer_expression: (node, l) => initializer(node, node.children, l),
  with_initializer: initialized,
  ...each(
    "tuple_expression tuple_pattern element_binding_expression parenthesized_variable_designation",
    as.collection,
  ),
  cast_expression: as.cast,
  as_expression: (node, l) => build.cast(node, l.part(node, "left"), l.type(node.get("right"))),
  ...each("typeof_expression default_expression sizeof_expression", (node, l) =>
    build.other(node, node.type, l.types(node.children)),
  ),
  is_expression: (node, l) =>
    build.binary(node, "instanceof", l.part(node, "left"), l.type(node.get("right")) ?? l.part(node, "right")),
  is_pattern_expression: isPattern,
  ...each("declaration_pattern declaration_expression var_pattern", declaration),
  recursive_pattern: recursivePattern,
  type_pattern: (node, l) => l.types(node.children),
  ...each("constant_pattern parenthesized_pattern property_pattern_clause positional_pattern_clause", as.children),
  subpattern: (node, l) =>
    node.has(":") ? build.pair(node, l.text(node.children[0]), l.part(node, -1)) : l.part(node, 0),
  query_expression: (node, l) =>
    build.loop(node, { head: l.many(node.children.slice(0, -1)), body: l.maybe(node.children.at(-1)) }),
  ...each("from_clause join_clause let_clause", queryClause),
  ...each("prefix_unary_expression await_expression", as.unary()),
  postfix_unary_expression: (node, l) => (node.has("!") ? l.part(node, 0) : as.unary()(node, l)),
  binary_expression: as.binary(),
  conditional_expression: as.if,
  assignment_expression: as.assign,
};
