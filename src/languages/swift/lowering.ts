import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering, type LoweringTable } from "../../code/syntax/lowering.ts";
import type { Node, Span } from "../../code/syntax/nodes.ts";
import { simpleName } from "../../code/syntax/shapes.ts";
import { at, between, entry, patternVariable, postfix } from "../parts.ts";
import { blockIn, declarations, lowerType, patternOf } from "./declarations.ts";

/** The grammar has no node for `nil`, only a word. */
function operand(node: Concrete, field: string, l: Lowering): Node {
  const child = node.get(field);
  return child ? l.one(child) : build.literal(at(field === "lhs" ? node.start : node.end), "null", "nil");
}

const binary =
  (left: string, right: string): Lower =>
  (node, l) => {
    const operator = node.tokens.find((token) => token !== "nil") ?? l.text(node.get("op"));
    return build.binary(node, operator, operand(node, left, l), operand(node, right, l));
  };

const text: Lower = (node, l) => {
  const raw = /^(#+)("""|")([\s\S]*)\2\1$/.exec(l.text(node))?.[3];
  if (raw !== undefined) return build.literal(node, "string", raw);
  const parts = node.children.map((part) =>
    part.type === "interpolated_expression" ? operand(part, "value", l) : build.literal(part, "string", l.text(part)),
  );
  return build.template(node, parts);
};

const call: Lower = (node, l) =>
  postfix(node, l.part(node, 0), (span, callee) => {
    const parts = node.children[1]?.children ?? [];
    const args = parts.flatMap((part) =>
      part.type === "value_arguments" ? l.many(part.children) : part.type === "lambda_literal" ? l.one(part) : [],
    );
    if (l.text(parts[0]).startsWith("[")) return build.index(span, callee, args[0] ?? null);
    const name = simpleName(callee) ?? "";
    if (name === "defer" && args[0]) return build.unary(span, name, args[0]);
    // `f(a) { … }` may be read as two calls.
    if (callee.kind === "call" && parts[0]?.type === "lambda_literal")
      return build.call(span, callee.callee, [...callee.args, ...args], callee.form);
    return build.call(span, callee, args, /^[A-Z]/.test(name) && !name.startsWith("XCT") ? "new" : "call");
  });

const lambda: Lower = (node, l) => {
  const names = node.get("type")?.ofType("lambda_function_type_parameters")[0]?.children ?? [];
  return build.func(node, {
    parameters: names.map((one) => build.parameter(one, l.part(one, "name"))),
    body: blockIn(node, l),
  });
};

const jump: Lower = (node, l) => {
  const how = (["return", "break", "continue"] as const).find((word) => node.has(word)) ?? "throw";
  if (node.has("yield")) return l.many(node.children);
  const value =
    how === "return" || how === "throw" ? node.children.find(({ type }) => type !== "throw_keyword") : undefined;
  return build.jump(node, how, node.has("nil") ? build.literal(at(node.end), "null", "nil") : l.maybe(value));
};

const expressions: Record<string, Lower> = {
  simple_identifier: as.name,
  self_expression: as.named("this"),
  super_expression: as.named("super"),
  ...each("integer_literal real_literal hex_literal oct_literal bin_literal", as.literal("number")),
  boolean_literal: as.literal("boolean"),
  ...each("line_string_literal multi_line_string_literal", text),
  user_type: as.type,
  array_literal: as.collection,
  dictionary_literal: (node, l) => {
    const entries = node.children.flatMap((key, position) => {
      const value = node.children[position + 1];
      return key.field === "key" && value?.field === "value"
        ? entry(between(key, value), l.one(key), l.one(value))
        : [];
    });
    return build.collection(node, entries);
  },
  tuple_expression: (node, l) => {
    const items = l.many(node.all("value"));
    return items.length === 1 ? items : build.collection(node, items);
  },
  navigation_expression: (node, l) =>
    postfix(node, l.part(node, 0), (span, object) =>
      build.member(span, object, l.text(node.get("suffix")?.get("suffix"))),
    ),
  call_expression: call,
  value_argument: (node, l) => {
    const value = operand(node, "value", l);
    return node.get("name") ? build.pair(node, l.text(node.get("name")), value) : value;
  },
  lambda_literal: lambda,
  ...each(
    "additive_expression multiplicative_expression comparison_expression equality_expression",
    binary("lhs", "rhs"),
  ),
  ...each("conjunction_expression disjunction_expression bitwise_operation infix_expression", binary("lhs", "rhs")),
  nil_coalescing_expression: binary("value", "if_nil"),
  // `.name` is a member of whatever type its place asks for.
  prefix_expression: (node, l) =>
    l.text(node).startsWith(".") ? l.part(node, -1) : build.unary(node, l.text(node).charAt(0), l.part(node, -1)),
  postfix_expression: (node, l) => postfix(node, l.part(node, 0), (span, value) => build.cast(span, value, null)),
  as_expression: (node, l) => build.cast(node, l.part(node, 0), l.type(node.children.at(-1))),
  try_expression: (node, l) => l.part(node, "expr"),
  await_expression: as.unary("await"),
  ternary_expression: (node, l) =>
    build.ifOf(node, l.part(node, "condition"), {
      consequence: l.maybe(node.get("if_true")),
      alternative: l.maybe(node.get("if_false")),
    }),
  directly_assignable_expression: as.children,
  assignment: (node, l) =>
    build.assign(node, l.part(node, "target"), operand(node, "result", l), { operator: node.tokens[0] ?? "=" }),
};

/** Commas join its tests, and `let a = b` among them declares `a`. */
function conditionOf(node: Concrete, l: Lowering): Node {
  const parts = node.children.filter(({ field }) => field === "condition" || field === "bound_identifier");
  const tests = parts.flatMap((part, position): Node[] => {
    const before = parts[position - 1];
    const isValue = (one: Concrete | undefined, previous: Concrete | undefined): boolean =>
      !!one && previous?.field === "bound_identifier" && l.text({ start: previous.end, end: one.start }).includes("=");
    if (/pattern$|^type_annotation$/.test(part.type) || isValue(part, before)) return [];
    const next = parts[position + 1];
    if (part.field !== "bound_identifier" || !next || !isValue(next, part)) return [l.one(part)];
    return [patternVariable(between(part, next), l.one(part), l.one(next), null)];
  });
  const [first = build.other(at(node.start), "missing", []), ...rest] = tests;
  return rest.reduce((left, right) => build.binary(between(left, right), "&&", left, right), first);
}

const ifStatement: Lower = (node, l) => {
  const split = node.ofType("else")[0]?.start ?? node.end;
  const branches = node.ofType("statements", "if_statement");
  const branch = (span: Span): Node | null =>
    l.maybe(branches.find(({ start }) => span.start <= start && start < span.end));
  return build.ifOf(node, conditionOf(node, l), {
    consequence: branch({ start: node.start, end: split }),
    alternative: branch({ start: split, end: node.end }),
  });
};

const switchStatement: Lower = (node, l) => {
  const cases = node
    .ofType("switch_entry")
    .map((arm) =>
      build.caseOf(arm, l.many(arm.ofType("switch_pattern")), l.many(arm.ofType("statements")[0]?.children)),
    );
  return build.switchOf(node, l.maybe(node.get("expr")), cases);
};

const doStatement: Lower = (node, l) => {
  const handlers = node.ofType("catch_block").map((clause) => {
    const caught = clause.get("error");
    return build.handler(clause, {
      types: caught ? [build.type(caught, l.text(caught).replace(/^.*\b(as|is) /, ""))] : [],
      body: l.many(clause.ofType("statements")[0]?.children),
    });
  });
  return handlers.length > 0 ? build.tryOf(node, { body: blockIn(node, l), handlers }) : blockIn(node, l);
};

const statements: Record<string, Lower> = {
  ...each("source_file statements", as.block),
  ...each("shebang_line statement_label", as.nothing),
  if_statement: ifStatement,
  guard_statement: (node, l) => {
    const condition = conditionOf(node, l);
    return build.ifOf(node, build.unary(condition, "!", condition), { consequence: blockIn(node, l) });
  },
  switch_statement: switchStatement,
  for_statement: (node, l) =>
    build.loop(node, {
      variable: patternOf(node.get("item") ?? node, l),
      iterable: l.maybe(node.get("collection")),
      head: l.many(node.ofType("where_clause")),
      body: blockIn(node, l),
    }),
  ...each("while_statement repeat_while_statement", (node, l) =>
    build.loop(node, { head: [conditionOf(node, l)], body: blockIn(node, l) }),
  ),
  do_statement: doStatement,
  control_transfer_statement: jump,
};

export const lowering: LoweringTable = { nodes: { ...expressions, ...statements, ...declarations }, type: lowerType };
