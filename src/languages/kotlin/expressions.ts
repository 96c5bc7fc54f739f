import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering } from "../../code/syntax/lowering.ts";
import type { Func, Node, Span } from "../../code/syntax/nodes.ts";
import { simpleName } from "../../code/syntax/shapes.ts";
import { at, between, entry, postfix } from "../parts.ts";
import { variableOf } from "./declarations.ts";
import { nameOf } from "./types.ts";

/** Their lambda is given the object that they are called on. */
const PASSES_RECEIVER = /^(let|also|use|takeIf|takeUnless)$/;
/** Their lambda has no parameter, so an `it` inside is that of the lambda around it. */
const PASSES_NOTHING =
  /^(apply|run|with|lazy|runCatching|buildString|launch|async|withContext|synchronized|every|verify)$/;
const MAKES_COLLECTION = /^(list|set|array|map|(mutable|hash|linked|array)(List|Set|Map))Of$/;
/** They give a value of the type that they are asked for. */
const MAKES_ITS_TYPE = /^(mockk?|spyk?|inject|get|receive|body|viewModels|activityViewModels)$/;

/** The grammar finds `${…}`, but mostly leaves `$name` in the text. */
const template: Lower = (node, l) => {
  const quotes = node.type === "string_literal" ? 1 : 3;
  const needsMoreDollars = l.text({ start: Math.max(0, node.start - 1), end: node.start }) === "$";
  const parts: Node[] = [];
  let from = node.start + quotes;
  const addText = (end: number): void => {
    if (end > from) parts.push(build.literal({ start: from, end }, "string", l.text({ start: from, end })));
  };
  const addNames = (end: number): void => {
    const offset = from;
    const mark = needsMoreDollars ? /\$\$([\p{L}_][\p{L}\d_]*)/gu : /\$([\p{L}_][\p{L}\d_]*)/gu;
    const text = l.text({ start: from, end }).replace(/\\./g, (found) => (quotes === 1 ? "  " : found));
    for (const { 0: found, 1: name = "", index } of text.matchAll(mark)) {
      addText(offset + index);
      from = offset + index + found.length;
      parts.push(build.name({ start: from - name.length, end: from }, name));
    }
    addText(end);
  };
  for (const hole of node.ofType("interpolation")) {
    if (!hole.has("${")) continue;
    addNames(hole.start);
    parts.push(l.part(hole, 0));
    from = hole.end;
  }
  addNames(Math.max(from, node.end - quotes));
  return build.template(node, parts);
};

function lambda(node: Concrete, calleeName: string, l: Lowering): Func {
  const [list] = node.ofType("lambda_parameters");
  const parameters = (list?.children ?? []).map((one) => {
    const { target, type } = variableOf(one, l);
    return build.parameter(one, target, { type });
  });
  if (!list && !PASSES_NOTHING.test(calleeName) && /\bit\b/.test(l.text(node)))
    parameters.push(build.parameter(at(node.start), build.name(at(node.start), "it")));
  const statements = node.children.filter((child) => child !== list);
  const body = build.block({ start: list?.end ?? node.start, end: node.end }, l.many(statements));
  return build.func(node, { parameters, body, modifiers: PASSES_RECEIVER.test(calleeName) ? ["given-receiver"] : [] });
}

function collectionOf(span: Span, args: Node[]): Node {
  const items = args.map((item) =>
    item.kind === "binary" && item.operator === "to" ? entry(item, item.left, item.right) : item,
  );
  return build.collection(span, items);
}

const call: Lower = (node, l) =>
  postfix(node, l.part(node, 0), (span, inner) => {
    const name = simpleName(inner) ?? "";
    const trailing = node
      .ofType("annotated_lambda")
      .flatMap((one) => one.ofType("lambda_literal"))
      .map((one) => lambda(one, name, l));
    for (const one of trailing) one.modifiers.push("trailing");
    const [list] = node.ofType("value_arguments");
    // `f(a) { … }` is one call, which the grammar reads as two.
    if (!list && inner.kind === "call") return build.call(span, inner.callee, [...inner.args, ...trailing], inner.form);
    const args = [...l.many(list?.children), ...trailing];
    const types = l.types(node.ofType("type_arguments")[0]?.children);
    if (inner.kind === "name" && MAKES_COLLECTION.test(name)) {
      const items = collectionOf(span, args);
      return types[0] ? build.cast(span, items, build.type(span, /map/i.test(name) ? "Map" : "List", types)) : items;
    }
    // Nothing but its capital marks a constructor.
    const made = build.call(span, inner, args, /^[A-Z]/.test(name) ? "new" : "call");
    return types[0] && MAKES_ITS_TYPE.test(name) && args.length === 0 ? build.cast(span, made, types[0]) : made;
  });

/** `a to b` and the other operators that are spelt as words. Any other name is a function of the left side. */
const infix: Lower = (node, l) => {
  const [left, right] = [l.part(node, 0), l.part(node, -1)];
  const word = node.children[1] ?? node;
  const name = nameOf(word, l);
  if (/^(to|until|downTo|step|and|or|xor|u?sh[lr])$/.test(name)) return build.binary(node, name, left, right);
  return build.call(node, build.member(between(node, at(word.end)), left, name), [right]);
};

const unary: Lower = (node, l) => {
  const [operator = ""] = node.tokens;
  const operand = l.part(node, "argument");
  if (operator !== "!!") return build.unary(node, operator, operand);
  return postfix(node, operand, (span, value) => build.cast(span, value, null));
};

const identifier: Lower = (node, l) => {
  const text = l.text(node);
  if (text === "break" || text === "continue") return build.jump(node, text, null);
  if (text === "[]") return build.collection(node, []);
  if (text === "true" || text === "false") return build.literal(node, "boolean", text);
  return text === "null" ? build.literal(node, "null", text) : build.name(node, nameOf(node, l));
};

const typeTest: Lower = (node, l) => {
  const test = build.binary(node, "instanceof", l.part(node, 0), l.part(node, -1));
  return node.has("!is") ? build.unary(node, "!", test) : test;
};

export const expressions: Record<string, Lower> = {
  identifier,
  // `this@outer` is some other object than the nearest.
  this_expression: (node, l) => build.name(node, l.text(node)),
  super_expression: as.named("super"),
  ...each("number_literal float_literal", as.literal("number")),
  character_literal: as.quoted,
  ...each("string_literal multiline_string_literal", template),
  ...each("user_type nullable_type function_type", as.type),
  collection_literal: as.collection,
  lambda_literal: (node, l) => lambda(node, "", l),
  call_expression: call,
  infix_expression: infix,
  value_argument: (node, l) =>
    node.has("=") ? build.pair(node, nameOf(node.children[0], l), l.part(node, -1)) : l.part(node, -1),
  navigation_expression: (node, l) =>
    postfix(node, l.part(node, 0), (span, object) => build.member(span, object, nameOf(node.children[1], l))),
  index_expression: (node, l) =>
    postfix(node, l.part(node, 0), (span, object) => build.index(span, object, l.maybe(node.children[1]))),
  callable_reference: (node, l) =>
    node.children[1] ? build.member(node, l.part(node, 0), nameOf(node.children[1], l)) : l.part(node, 0),
  spread_expression: as.unary("..."),
  unary_expression: unary,
  ...each("binary_expression range_expression in_expression", as.binary({ "?:": "??", "!in": "not in" })),
  is_expression: typeTest,
  as_expression: (node, l) => build.cast(node, l.part(node, "left"), l.type(node.get("right"))),
  parenthesized_expression: as.children,
  annotated_expression: (node, l) => l.many(node.children.slice(-1)),
  assignment: as.assign,
};
