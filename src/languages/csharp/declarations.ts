import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering } from "../../code/syntax/lowering.ts";
import type { Class, Func, Node, Parameter, Span, Type } from "../../code/syntax/nodes.ts";
import { at, between, chain, importOfPath, typeAt } from "../parts.ts";
import { declaredType, genericsOf } from "./types.ts";

function modified(node: Concrete, l: Lowering): { modifiers: string[]; decorators: Node[] } {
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
function initializerOf(node: Concrete): Concrete | undefined {
  const last = node.children.at(-1);
  return node.has("=") && last?.field !== "name" ? last : undefined;
}

function parametersOf(list: Concrete | undefined, l: Lowering): Parameter[] {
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
function accessorsOf(property: Concrete, name: string, l: Lowering): Node[] {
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

const functions: Record<string, Lower> = {
  ...each("method_declaration local_function_statement lambda_expression anonymous_method_expression", func()),
  ...each("operator_declaration conversion_operator_declaration destructor_declaration", func()),
  constructor_declaration: func("constructor"),
};

function primaryConstructor(node: Concrete, l: Lowering): Node[] {
  const [list] = node.ofType("parameter_list");
  if (!list) return [];
  const parameters = parametersOf(list, l);
  for (const parameter of parameters) parameter.modifiers.push("field");
  const heritage = node.ofType("base_list").flatMap((bases) => [bases, ...bases.children]);
  const [args] = heritage.flatMap((part) => part.ofType("argument_list"));
  const body =
    args && build.block(args, [build.call(args, build.name(at(args.start), "super"), l.many(args.children))]);
  const id = build.name(at(list.start), l.text(node.get("name")));
  return [build.func(between(list, args ?? list), { id, parameters, body, modifiers: ["public", "constructor"] })];
}

const type =
  (flavor: Class["flavor"]): Lower =>
  (node, l) =>
    build.classOf(node, node.has("struct") ? "struct" : flavor, {
      ...modified(node, l),
      id: l.name(node.get("name")),
      bases: l.types(node.ofType("base_list")[0]?.children.filter((base) => base.type !== "argument_list")),
      generics: genericsOf(node, l),
      members: [...primaryConstructor(node, l), ...l.many(node.get("body")?.children)],
    });

const delegate: Lower = (node, l) => {
  const signature = build.func(node, {
    id: build.name(at(node.start), "Invoke"),
    parameters: parametersOf(node.get("parameters"), l),
    returns: declaredType(node, l),
    modifiers: ["public"],
  });
  const parts = { id: l.name(node.get("name")), generics: genericsOf(node, l), members: [signature] };
  return build.classOf(node, "class", { ...modified(node, l), ...parts });
};

/** A bare `new(…)` takes the name of the declared type. */
function declare(span: Span, owner: Concrete, target: Node, type: Type | null, value: Node | null, l: Lowering): Node {
  if (type && value?.kind === "call" && value.callee.kind === "name" && value.callee.name === "new") {
    value.callee = chain(value.callee, type.name);
  }
  return build.assign(span, target, value, { ...modified(owner, l), declares: true, type });
}

const variables: Lower = (node, l) => {
  const [declaration = node] = node.ofType("variable_declaration");
  return declaration.ofType("variable_declarator").map((declarator) => {
    const span = { start: node.start, end: declarator.end };
    const value = l.maybe(initializerOf(declarator));
    return declare(span, node, l.part(declarator, 0), declaredType(declaration, l), value, l);
  });
};

const property: Lower = (node, l) => {
  const target = l.name(node.get("name")) ?? build.name(at(node.start), "[]");
  const value = node.has("=") ? l.maybe(node.get("value")) : null;
  return [declare(node, node, target, declaredType(node, l), value, l), ...accessorsOf(node, target.name, l)];
};

const using: Lower = (node, l) => {
  const path = l.type(node.children.at(-1))?.name ?? "";
  const modifiers = node.tokens.filter((token) => token === "global" || token === "static");
  if (node.has("=")) return importOfPath(node, path.split("."), l.text(node.get("name")), modifiers);
  return build.importOf(node, path, { wildcard: true, modifiers });
};

const attributeArgument: Lower = (node, l) => {
  const value = l.part(node, -1);
  if (node.children.length > 1) return build.pair(node, l.text(node.children[0]), value);
  return value.kind === "assign" && value.value ? build.pair(node, l.text(value.target), value.value) : value;
};

export const declarations: Record<string, Lower> = {
  ...functions,
  using_directive: using,
  ...each("namespace_declaration file_scoped_namespace_declaration", (node, l) => {
    const body = node.get("body");
    return build.namespace(node, l.text(node.get("name")), body ? l.many(body.children) : null);
  }),
  ...each("class_declaration record_declaration struct_declaration", type("class")),
  interface_declaration: type("interface"),
  enum_declaration: type("enum"),
  delegate_declaration: delegate,
  enum_member_declaration: (node, l) =>
    build.assign(node, l.part(node, "name"), l.maybe(node.get("value")), {
      declares: true,
      modifiers: ["public", "const"],
      decorators: modified(node, l).decorators,
    }),
  ...each("field_declaration event_field_declaration local_declaration_statement variable_declaration", variables),
  ...each("property_declaration event_declaration indexer_declaration", property),
  attribute_list: (node, l) => l.many(node.ofType("attribute")),
  attribute: (node, l) => {
    const [args] = node.ofType("attribute_argument_list");
    return args ? build.call(node, l.part(node, "name"), l.many(args.children)) : l.part(node, "name");
  },
  attribute_argument: attributeArgument,
  arrow_expression_clause: as.children,
};
