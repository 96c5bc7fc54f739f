import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { each, type Lower, type Lowering } from "../../code/syntax/lowering.ts";
import type { Func, Node, Parameter } from "../../code/syntax/nodes.ts";
import { at, between, typeAt } from "../parts.ts";
import { declaredType, genericsOf } from "./types.ts";

export function modified(node: Concrete, l: Lowering): { modifiers: string[]; decorators: Node[] } {
  const keywords = node.tokens.filter((token) => /^(event|using|record)$/.test(token));
  const interfaces = node
    .ofType("explicit_interface_specifier")
    .map((specifier) => build.other(specifier, "explicit_interface", l.types(specifier.children)));
  return {
    modifiers: [...node.ofType("modifier").map((modifier) => l.text(modifier)), ...keywords],
    decorators: [...l.many(node.ofType("attribute_list")), ...interfaces],
  };
}

/** What follows `=`, which the grammar gives no field. */
export function initializerOf(node: Concrete): Concrete | undefined {
  const last = node.children.at(-1);
  return node.has("=") && last?.field !== "name" ? last : undefined;
}

export function parametersOf(list: Concrete | undefined, l: Lowering): Parameter[] {
  if (!list) return [];
  if (list.type === "implicit_parameter") return [build.parameter(list, build.name(list, l.text(list)))];
  const parameters = list.ofType("parameter").map((node) =>
    build.parameter(node, l.part(node, "name"), {
      ...modified(node, l),
      type: declaredType(node, l),
      fallback: l.maybe(initializerOf(node)),
    }),
  );
  // The parts of a `params` parameter lie directly in the list.
  const name = l.name(list.get("name"));
  if (!name) return parameters;
  const type = declaredType(list, l);
  const parts = { type, gathers: "positional", decorators: modified(list, l).decorators } as const;
  return [...parameters, build.parameter(between(type ?? name, name), name, parts)];
}

/** `: base(…)` and `: this(…)` run first. */
function bodyOf(node: Concrete, l: Lowering): Node | null {
  const body = l.maybe(node.get("body") ?? node.ofType("block")[0]);
  const [initializer] = node.ofType("constructor_initializer");
  if (!initializer) return body;
  const args = initializer.children[0];
  const callee = build.name(at(args?.start ?? initializer.start), initializer.has("base") ? "super" : "this");
  const rest = body?.kind === "block" ? body.statements : body ? [body] : [];
  return build.block(between(initializer, node), [build.call(initializer, callee, l.many(args?.children)), ...rest]);
}

function nameOf(node: Concrete, l: Lowering): Func["id"] {
  const name = l.name(node.get("name"));
  if (name && node.has("~")) name.name = `~${name.name}`;
  if (name || !node.has("operator")) return name;
  const mark = node.tokens.filter((token) => token !== "operator").join("");
  return build.name(at(node.get("parameters")?.start ?? node.start), `operator ${mark}`);
}

const func =
  (...marks: string[]): Lower =>
  (node, l) => {
    const { modifiers, decorators } = modified(node, l);
    return build.func(node, {
      id: nameOf(node, l),
      parameters: parametersOf(node.get("parameters"), l),
      returns: declaredType(node, l),
      generics: genericsOf(node, l),
      body: bodyOf(node, l),
      modifiers: [...modifiers, ...marks],
      decorators,
    });
  };

/** The accessors that have a body, as functions with the property's name and the modifier `get`, `set` or the like. */
export function accessorsOf(property: Concrete, name: string, l: Lowering): Node[] {
  const arrows = property.ofType("arrow_expression_clause");
  const accessors = property.get("accessors")?.children.filter((accessor) => accessor.get("body")) ?? [];
  const type = declaredType(property, l);
  return [...arrows, ...accessors].map((node) => {
    const kind = arrows.includes(node) ? "get" : (node.tokens[0] ?? "get");
    const start = at(node.start);
    const own = type && typeAt(start, type);
    const keys = parametersOf(property.get("parameters"), l).map((key) =>
      build.parameter(start, build.name(start, l.text(key.target)), { type: key.type && typeAt(start, key.type) }),
    );
    const { modifiers, decorators } = modified(node, l);
    return build.func(node, {
      id: build.name(start, name),
      parameters: kind === "get" ? keys : [...keys, build.parameter(start, build.name(start, "value"), { type: own })],
      returns: kind === "get" ? own : null,
      body: l.one(node.get("body") ?? node),
      modifiers: [...(modifiers.length > 0 ? modifiers : modified(property, l).modifiers), kind],
      decorators,
    });
  });
}

export const functions: Record<string, Lower> = {
  ...each("method_declaration local_function_statement lambda_expression anonymous_method_expression", func()),
  ...each("operator_declaration conversion_operator_declaration destructor_declaration", func()),
  constructor_declaration: func("constructor"),
};
