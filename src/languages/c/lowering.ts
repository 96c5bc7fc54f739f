/** One table for C and C++, whose grammars name their common nodes alike. */

import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering, type LoweringTable } from "../../code/syntax/lowering.ts";
import type { Node } from "../../code/syntax/nodes.ts";
import { at, between, compared, loopVariable } from "../parts.ts";
import { declaration, declarations, parametersOf, targetOf } from "./declarations.ts";
import { declaratorOf, lowerType, partsOf, typeOf } from "./declarators.ts";
import { directivesIn } from "./directives.ts";

const qualified: Lower = (node, l) => {
  const root = node.has("::") && !node.get("scope") ? build.name(at(node.start), "::") : null;
  const parts = partsOf(node).reduce<Node | null>(
    (outer, part) => (outer ? build.member(between(node, part), outer, l.text(part)) : build.name(part, l.text(part))),
    root,
  );
  return parts ?? [];
};

const call: Lower = (node, l) => {
  const callee = l.part(node, "function");
  const args = l.many(node.get("arguments")?.children);
  const name = callee.kind === "name" || callee.kind === "member" ? callee.name : "";
  const named = node.get("function");
  const [type] = l.types((named?.get("arguments") ?? named?.get("name")?.get("arguments"))?.ofType("type_descriptor"));
  if (type && args[0] && name.endsWith("_cast")) return build.cast(node, args[0], type);
  const made = build.call(node, callee, args);
  return type && /^make_(unique|shared)$/.test(name) ? build.cast(node, made, type) : made;
};

const creation: Lower = (node, l) => {
  const size = node.get("declarator");
  if (size) return build.other(node, "sized_array", l.many(size.children));
  const type = node.get("type");
  const callee = type ? [qualified(type, l)].flat()[0] : undefined;
  return callee ? build.call(node, callee, l.many(node.get("arguments")?.children), "new") : [];
};

const expressions: Record<string, Lower> = {
  ...each("identifier field_identifier namespace_identifier type_identifier primitive_type this", as.name),
  number_literal: as.literal("number"),
  ...each("true false", as.literal("boolean")),
  ...each("null nullptr", as.literal("null")),
  char_literal: as.literal("number"),
  string_literal: (node, l) => build.literal(node, "string", l.text(node).replace(/^\w*"|"$/g, "")),
  raw_string_literal: (node, l) => build.literal(node, "string", l.text(node.ofType("raw_string_content")[0])),
  concatenated_string: (node, l) => build.template(node, l.many(node.children)),
  type_descriptor: as.type,
  ...each("qualified_identifier template_function", qualified),
  field_expression: (node, l) => {
    const name = partsOf(node.get("field") ?? node).at(-1) ?? node;
    return build.member(between(node, name), l.part(node, "argument"), l.text(name));
  },
  subscript_expression: (node, l) =>
    build.index(node, l.part(node, "argument"), l.maybe(node.get("index") ?? node.get("indices")?.children[0])),
  call_expression: call,
  new_expression: creation,
  delete_expression: (node, l) =>
    build.call(
      node,
      build.name({ start: node.start, end: node.start + "delete".length }, "delete"),
      l.many(node.children),
    ),
  initializer_list: as.collection,
  initializer_pair: (node, l) =>
    build.pair(node, /^\.(\w+)$/.exec(l.text(node.get("designator")))?.[1] ?? null, l.part(node, "value")),
  ...each("cast_expression compound_literal_expression", as.cast),
  ...each("unary_expression update_expression pointer_expression sizeof_expression", as.unary()),
  parameter_pack_expansion: as.unary("..."),
  binary_expression: as.binary({ and: "&&", or: "||" }),
  conditional_expression: as.if,
  assignment_expression: as.assign,
  parenthesized_expression: as.children,
};

/** In a function, `T a(b);` makes an object. */
function statementsIn(nodes: readonly Concrete[], l: Lowering): Node[] {
  return nodes.flatMap((node) => (node.type === "declaration" ? declaration(node, true, l) : l.many([node])));
}

function conditionOf(node: Concrete, l: Lowering): { setup: Node | null; condition: Node } {
  const clause = node.get("condition");
  if (clause?.type !== "condition_clause") return { setup: null, condition: l.part(node, "condition") };
  return { setup: l.maybe(clause.get("initializer")), condition: l.part(clause, "value") };
}

const switchStatement: Lower = (node, l) => {
  const { setup, condition } = conditionOf(node, l);
  const parts = node.get("body")?.children ?? [];
  const cases = parts.map((arm) => {
    const body = arm.type === "case_statement" ? arm.children.filter(({ field }) => !field) : [arm];
    return build.caseOf(arm, l.many(arm.all("value")).map(compared), statementsIn(body, l));
  });
  return build.switchOf(node, condition, cases, setup);
};

const tryStatement: Lower = (node, l) => {
  const handlers = node.ofType("catch_clause").map((clause) => {
    const [caught] = parametersOf(clause.get("parameters"), l);
    return build.handler(clause, {
      types: caught?.type ? [caught.type] : [],
      variable: caught?.target.kind === "name" && caught.target.name ? caught.target : null,
      body: statementsIn(clause.get("body")?.children ?? [], l),
    });
  });
  return build.tryOf(node, { body: l.maybe(node.get("body")), handlers });
};

const statements: Record<string, Lower> = {
  translation_unit: (node, l) => {
    const directives = directivesIn(l.text({ start: 0, end: Number.POSITIVE_INFINITY }));
    const all = [...directives, ...l.many(node.children)].sort((a, b) => a.start - b.start);
    return build.block({ start: 0, end: Math.max(node.end, directives.at(-1)?.end ?? 0) }, all);
  },
  compound_statement: (node, l) => build.block(node, statementsIn(node.children, l)),
  ...each("expression_statement else_clause init_statement condition_clause", as.children),
  labeled_statement: (node, l) => statementsIn(node.children.slice(1), l),
  if_statement: (node, l) => {
    const { setup, condition } = conditionOf(node, l);
    return build.ifOf(node, condition, {
      setup,
      consequence: l.maybe(node.get("consequence")),
      alternative: l.maybe(node.get("alternative")),
    });
  },
  ...each("for_statement while_statement do_statement", as.loop),
  for_range_loop: (node, l) =>
    build.loop(node, {
      variable: loopVariable(targetOf(declaratorOf(node.get("declarator")), node, l), typeOf(node, l)),
      iterable: l.part(node, "right"),
      body: l.maybe(node.get("body")),
    }),
  switch_statement: switchStatement,
  try_statement: tryStatement,
  ...each("return_statement co_return_statement", as.jump("return")),
  throw_statement: as.jump("throw"),
  // Like `break`, `goto` leaves the block and stays in the function.
  ...each("break_statement goto_statement", as.jump("break")),
  continue_statement: as.jump("continue"),
};

export const lowering: LoweringTable = { nodes: { ...expressions, ...statements, ...declarations }, type: lowerType };
