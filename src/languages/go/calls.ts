/** Calls, conversions and composite literals, which the grammar cannot always tell apart. */
import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, type Lower, type Lowering } from "../../code/syntax/lowering.ts";
import type { Node, Span, Type } from "../../code/syntax/nodes.ts";
import { at, chain, entry, typeAt } from "../parts.ts";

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

export const calls: Record<string, Lower> = {
  call_expression: call,
  type_conversion_expression: conversion,
  type_instantiation_expression: (node, l) => (node.children.length > 1 ? asValue(node, l) : as.children(node, l)),
  composite_literal: (node, l) => composite(node, l.type(node.get("type")), node.get("body"), l),
};
