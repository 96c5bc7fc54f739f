import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering } from "../../code/syntax/lowering.ts";
import type { Node } from "../../code/syntax/nodes.ts";
import { at, between, chain, entry, withHoles } from "../parts.ts";
import { dotted } from "./declarations.ts";

/** `$a->b`, `A::b` and `A::$b` are members. `$a->$b` and `$a->{…}` choose theirs at run time, as an index does. */
function access(node: Concrete, l: Lowering): Node {
  const object = l.part(node, 0);
  const name = node.get("name") ?? node.children[1] ?? at(node.end);
  const span = { start: node.start, end: name.end };
  const isStaticProperty = node.type === "scoped_property_access_expression" && /^\$\w/.test(l.text(name));
  if (!("type" in name) || name.type === "name" || isStaticProperty) {
    return build.member(span, object, l.text(name).replace(/^\$/, ""));
  }
  return build.index(span, object, l.one(name));
}

const creation: Lower = (node, l) => {
  const [anonymous] = node.ofType("anonymous_class");
  const args = l.many((anonymous ?? node).ofType("arguments")[0]?.children);
  return build.call(node, l.part(node, 0), args, "new");
};

/** `echo`, `include` and the like, which the language has as keywords. */
export function keywordCall(node: Concrete, name: string, l: Lowering): Node {
  const args = node.children.flatMap((child) => (child.type === "sequence_expression" ? child.children : [child]));
  return build.call(node, build.name(at(node.start), name), l.many(args));
}

/** The grammar leaves a heredoc's line breaks out of its parts. */
function template(node: Concrete, pieces: Concrete[], l: Lowering): Node {
  const parts = pieces.flatMap((piece, position) => {
    const gap = { start: pieces[position - 1]?.end ?? piece.start, end: piece.start };
    const breaks = l.text(gap).replace(/[^\n]/g, "");
    return breaks ? [build.literal(gap, "string", breaks), interpolated(piece, l)] : [interpolated(piece, l)];
  });
  return build.template(node, parts);
}

/** Inside a string, `${a}` is `$a`, and the `k` of `$a[k]` is a string. */
function interpolated(piece: Concrete, l: Lowering): Node {
  const [first, second] = piece.children;
  if (piece.type === "dynamic_variable_name" && first?.type === "name") return build.name(piece, `$${l.text(first)}`);
  if (piece.type !== "subscript_expression" || second?.type !== "name") return l.one(piece);
  return build.index(piece, l.part(piece, 0), build.literal(second, "string", l.text(second)));
}

/** In `[$a, 'k' => $b] = …` keys and targets lie side by side. */
const list: Lower = (node, l) => {
  const keys = new Map<Concrete, Concrete>();
  const targets = node.children.filter((child, position) => {
    const next = node.children[position + 1];
    const isKey = next !== undefined && l.text({ start: child.end, end: next.start }).includes("=>");
    if (isKey) keys.set(next, child);
    return !isKey;
  });
  const items = withHoles(node, targets, l, (target) => {
    const key = keys.get(target);
    return key ? entry(between(key, target), l.one(key), l.one(target)) : l.one(target);
  });
  return build.collection(node, items);
};

const operation = as.binary({ ".": "+", and: "&&", or: "||", "===": "==", "!==": "!=", "<>": "!=" });

const binary: Lower = (node, l) => {
  const right = node.get("right");
  const type = node.has("instanceof") && right && /^(qualified_|relative_)?name$/.test(right.type) && l.type(right);
  return type ? build.binary(node, "instanceof", l.part(node, "left"), type) : operation(node, l);
};

const assignment: Lower = (node, l) => {
  const operator = node.has(".=") ? "+=" : node.tokens[0];
  return build.assign(node, l.part(node, "left"), l.part(node, "right"), { operator });
};

export const expressions: Record<string, Lower> = {
  ...each("name qualified_name relative_name relative_scope", (node, l) => chain(node, dotted(node, l))),
  variable_name: (node, l) => build.name(node, l.text(node) === "$this" ? "this" : l.text(node)),
  ...each("integer float", as.literal("number")),
  boolean: as.literal("boolean"),
  null: (node) => build.literal(node, "null", "null"),
  string: (node, l) => build.literal(node, "string", l.text(node).replace(/^b?['"]|['"]$/gi, "")),
  ...each("string_content escape_sequence nowdoc_string", as.literal("string")),
  encapsed_string: (node, l) => template(node, node.children, l),
  ...each("heredoc nowdoc", (node, l) => template(node, node.get("value")?.children ?? [], l)),
  shell_command_expression: (node, l) =>
    build.call(node, build.name(at(node.start), "`"), [template(node, node.children, l)]),
  ...each("member_access_expression nullsafe_member_access_expression", access),
  ...each("scoped_property_access_expression class_constant_access_expression", access),
  subscript_expression: as.index,
  function_call_expression: as.call("function", "arguments"),
  ...each("member_call_expression nullsafe_member_call_expression scoped_call_expression", (node, l) =>
    build.call(node, access(node, l), l.many(node.get("arguments")?.children)),
  ),
  object_creation_expression: creation,
  argument: (node, l) =>
    node.get("name") ? build.pair(node, l.text(node.get("name")), l.part(node, -1)) : l.part(node, -1),
  ...each("include_expression include_once_expression require_expression require_once_expression", (node, l) =>
    keywordCall(node, node.type.replace("_expression", ""), l),
  ),
  print_intrinsic: (node, l) => keywordCall(node, "print", l),
  array_creation_expression: as.collection,
  list_literal: list,
  array_element_initializer: (node, l) =>
    node.has("=>") ? entry(node, l.part(node, 0), l.part(node, -1)) : l.part(node, 0),
  ...each("parenthesized_expression sequence_expression by_ref", as.children),
  cast_expression: as.cast,
  ...each("unary_op_expression update_expression error_suppression_expression clone_expression", as.unary()),
  variadic_unpacking: as.unary("..."),
  yield_expression: as.unary("yield"),
  binary_expression: binary,
  conditional_expression: (node, l) => {
    const [condition, alternative] = [l.part(node, "condition"), l.part(node, "alternative")];
    const consequence = l.maybe(node.get("body"));
    if (!consequence) return build.binary(node, "||", condition, alternative);
    return build.ifOf(node, condition, { consequence, alternative });
  },
  ...each("assignment_expression augmented_assignment_expression reference_assignment_expression", assignment),
};
