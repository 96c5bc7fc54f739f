import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering, type LoweringTable } from "../../code/syntax/lowering.ts";
import type { Node } from "../../code/syntax/nodes.ts";
import { simpleName } from "../../code/syntax/shapes.ts";
import { between } from "../parts.ts";
import { declarations, itemsOf } from "./declarations.ts";
import { caseOf, patternOf, patterns } from "./patterns.ts";
import { tokenArguments } from "./token-trees.ts";
import { lowerType } from "./types.ts";

const path: Lower = (node, l) => {
  const owner = node.get("path");
  if (!owner) return l.part(node, "name");
  // At the head of a path, `self` is the module.
  const object = owner.type === "self" ? as.name(owner, l) : l.one(owner);
  return build.member(node, object, l.text(node.get("name")));
};

function namedArgument(argument: Node): Node {
  if (argument.kind !== "assign" || !argument.value || argument.operator !== "=") return argument;
  return build.pair(argument, simpleName(argument.target), argument.value);
}

const call: Lower = (node, l) => {
  const callee = l.part(node, "function");
  const args = l.many(node.get("arguments")?.children);
  const isMacro = callee.kind !== "call" && simpleName(callee)?.endsWith("!");
  return build.call(node, callee, isMacro ? args.map(namedArgument) : args);
};

const macroInvocation: Lower = (node, l) => {
  const callee = l.part(node, "macro");
  if (callee.kind === "name" || callee.kind === "member") callee.name += "!";
  const args = node.ofType("token_tree").flatMap((tree) => tokenArguments(tree, l));
  return build.call(node, callee, args);
};

function stringOf(node: Concrete, l: Lowering): Node {
  const text = l.text(node);
  const quote = node.type === "char_literal" ? "'" : '"';
  return build.literal(node, "string", text.slice(text.indexOf(quote) + 1, text.lastIndexOf(quote)));
}

/** Halved at each step, so that a long chain does not make a deep tree. */
function conjunction(conditions: Node[]): Node[] {
  const middle = Math.ceil(conditions.length / 2);
  if (conditions.length < 2) return conditions;
  const [left] = conjunction(conditions.slice(0, middle));
  const [right] = conjunction(conditions.slice(middle));
  return left && right ? [build.binary(between(left, right), "&&", left, right)] : [];
}

const expressions: Record<string, Lower> = {
  ...each("identifier type_identifier primitive_type field_identifier shorthand_field_identifier", as.name),
  ...each("super crate metavariable", as.name),
  self: as.named("this"),
  ...each("integer_literal float_literal negative_literal", as.literal("number")),
  boolean_literal: as.literal("boolean"),
  ...each("string_literal raw_string_literal char_literal", stringOf),
  ...each("scoped_identifier scoped_type_identifier", path),
  field_expression: as.member("value", "field"),
  ...each("generic_function generic_type generic_type_with_turbofish bracketed_type", (node, l) => l.part(node, 0)),
  qualified_type: (node, l) => build.cast(node, l.part(node, "type"), l.type(node.get("alias"))),
  index_expression: as.index,
  call_expression: call,
  macro_invocation: macroInvocation,
  struct_expression: as.call("name", "body", "new"),
  field_initializer: (node, l) => build.pair(node, l.text(node.get("field")), l.part(node, "value")),
  shorthand_field_initializer: (node, l) => build.pair(node, l.text(node.children.at(-1)), l.part(node, -1)),
  base_field_initializer: as.unary("..."),
  ...each("array_expression tuple_expression unit_expression", as.collection),
  ...each("unary_expression reference_expression try_expression", as.unary()),
  await_expression: as.unary("await"),
  type_cast_expression: as.cast,
  binary_expression: as.binary(),
  let_chain: (node, l) => conjunction(l.many(node.children)),
  ...each("assignment_expression compound_assignment_expr", as.assign),
};

const statements: Record<string, Lower> = {
  ...each("source_file block", (node, l) => build.block(node, itemsOf(node, l))),
  ...each("expression_statement parenthesized_expression else_clause unsafe_block const_block", as.children),
  ...each("empty_statement label attribute_item inner_attribute_item shebang", as.nothing),
  // `return` and `?` leave only the block, as they would a closure.
  async_block: (node, l) => build.func(node, { body: l.part(node, -1), modifiers: [...node.tokens, "block"] }),
  if_expression: as.if,
  ...each("while_expression loop_expression", as.loop),
  for_expression: (node, l) =>
    build.loop(node, { variable: patternOf(node, l), iterable: l.part(node, "value"), body: l.part(node, "body") }),
  match_expression: (node, l) => {
    const cases = (node.get("body")?.ofType("match_arm") ?? []).map((arm) => caseOf(arm, l));
    return build.switchOf(node, l.part(node, "value"), cases);
  },
  return_expression: as.jump("return"),
  break_expression: (node, l) => build.jump(node, "break", l.many(node.children)[0] ?? null),
  continue_expression: as.jump("continue"),
};

export const lowering: LoweringTable = {
  nodes: { ...expressions, ...patterns, ...statements, ...declarations },
  type: lowerType,
};
