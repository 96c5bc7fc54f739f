import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering } from "../../code/syntax/lowering.ts";
import type { Func, Node, Parameter, Span } from "../../code/syntax/nodes.ts";
import { at, between, chain } from "../parts.ts";
import { type Declarator, declaratorOf, partsOf, typeOf } from "./declarators.ts";

const TEST = /^(TYPED_)?TEST(_[FP])?$/;

function modifiersOf(node: Concrete, l: Lowering): string[] {
  const words = node
    .ofType("storage_class_specifier", "type_qualifier", "virtual_specifier")
    .map((word) => l.text(word));
  return [...words.map((word) => (word === "constexpr" ? "const" : word)), ...(node.has("virtual") ? ["virtual"] : [])];
}

/** An array's modifiers also hold its size as written, in brackets. */
function shapeMarks({ shape, nearest }: Declarator, l: Lowering): string[] {
  return shape === "array" ? [shape, `[${l.text(nearest?.get("size"))}]`] : shape ? [shape] : [];
}

export function targetOf({ name }: Declarator, place: Span, l: Lowering): Node {
  if (name?.type === "structured_binding_declarator") return as.collection(name, l);
  return build.name(name ?? at(place.end), l.text(name && partsOf(name).at(-1)));
}

export function parametersOf(list: Concrete | undefined, l: Lowering): Parameter[] {
  if (!list || /^\(\s*void\s*\)$/.test(l.text(list))) return [];
  const parameters = list.children.map((node) => {
    const declarator = declaratorOf(node.get("declarator"));
    return build.parameter(node, targetOf(declarator, node, l), {
      type: typeOf(node, l),
      fallback: l.maybe(node.get("default_value")),
      gathers: node.type.startsWith("variadic") ? "positional" : null,
      modifiers: shapeMarks(declarator, l),
    });
  });
  const rest = at(list.end);
  return list.has("...")
    ? [...parameters, build.parameter(rest, build.name(rest, ""), { gathers: "positional" })]
    : parameters;
}

function receiverOf(type: Concrete, l: Lowering): Parameter {
  return build.parameter(type, build.name(at(type.start), "this"), { type: build.type(type, l.text(type)) });
}

function func(node: Concrete, declarator: Declarator, l: Lowering): Func {
  const parts = declarator.name ? partsOf(declarator.name) : [];
  const [scope, last] = [parts.at(-2), parts.at(-1) ?? at(node.start)];
  const name = l.text(last);
  const list = declarator.nearest?.get("parameters");
  const body = l.maybe(node.get("body"));
  if (TEST.test(name) && list?.children[1]) {
    const decorators = [build.name(last, "Test")];
    // It is a method of its fixture, under a name that no code can call.
    const [suite = list, title] = list.children;
    const id = build.name(title ?? list, `${l.text(suite)}.${l.text(title)}`);
    return build.func(node, { id, receiver: receiverOf(suite, l), body, decorators });
  }
  // A macro in a function's place, such as `PHP_FUNCTION(name) {`, names nothing that can be called.
  if (!node.get("type") && /^[A-Z\d]+_[A-Z\d_]+$/.test(name)) return build.func(node, { body });

  const initialisers = l.many(node.ofType("field_initializer_list")[0]?.children);
  if (body?.kind === "block" && initialisers[0]) {
    body.statements.unshift(...initialisers);
    body.start = initialisers[0].start;
  }
  const isConstructor = !node.get("type") && /^\w+$/.test(name) && (!scope || l.text(scope) === name);
  return build.func(node, {
    id: build.name(last, name),
    receiver: scope ? receiverOf(scope, l) : null,
    parameters: parametersOf(list, l),
    returns: typeOf(node, l),
    body,
    modifiers: [
      ...modifiersOf(node, l),
      ...(declarator.nearest ? modifiersOf(declarator.nearest, l) : []),
      ...(isConstructor ? ["constructor"] : []),
    ],
  });
}

/** `Order order(id)` and `Order order{id}` construct; so does what looks like a prototype whose parameters have no names. */
function constructed(node: Concrete, args: Concrete, l: Lowering): Node {
  const type = typeOf(node, l);
  const given = args.children.map((one) =>
    one.type === "parameter_declaration" ? chain(one, l.text(one)) : l.one(one),
  );
  const callee = type?.name
    .split(".")
    .reduce<Node | null>(
      (outer, part) => (outer ? build.member(at(args.start), outer, part) : build.name(at(args.start), part)),
      null,
    );
  return callee ? build.call(args, callee, given, "new") : build.collection(args, given);
}

function declared(node: Concrete, outermost: Concrete, isLocal: boolean, l: Lowering): Node[] {
  const declarator = declaratorOf(outermost);
  const list = declarator.shape === "function" ? declarator.nearest?.get("parameters") : undefined;
  const constructs =
    isLocal &&
    list?.children.length &&
    list.children.every((one) => /^\w+$/.test(l.text(one)) && one.get("type")?.type === "type_identifier");
  if (list && !constructs) return isLocal ? [] : [func(node, declarator, l)];
  const given =
    outermost.get("value") ??
    node.get("value") ??
    node.all("default_value").find(({ start }) => start >= outermost.end);
  const args = list ?? (given?.type === "argument_list" ? given : undefined);
  const value = args ? constructed(node, args, l) : l.maybe(given);
  const modifiers = [...modifiersOf(node, l), ...(list ? [] : shapeMarks(declarator, l))];
  const span = { start: node.start, end: Math.max(outermost.end, given?.end ?? 0) };
  return [
    build.assign(span, targetOf(declarator, outermost, l), value, { declares: true, type: typeOf(node, l), modifiers }),
  ];
}

/** A declaration may also define the struct or the enum that is its type. */
export function declaration(node: Concrete, isLocal: boolean, l: Lowering): Node[] {
  const defined = node.all("type").filter((type) => type.get("body"));
  return [...l.many(defined), ...node.all("declarator").flatMap((one) => declared(node, one, isLocal, l))];
}

function membersOf(node: Concrete, l: Lowering): Node[] {
  let access = node.type === "class_specifier" ? "private" : "public";
  return (node.get("body")?.children ?? []).flatMap((child) => {
    if (child.type === "access_specifier") access = l.text(child);
    const members = l.many([child]);
    for (const one of members) if ("modifiers" in one) one.modifiers.push(access);
    return members;
  });
}

function record(node: Concrete, name: Concrete | undefined, span: Span, l: Lowering): Node {
  const bases = node.ofType("base_class_clause")[0]?.children.filter(({ type }) => type !== "access_specifier");
  return build.classOf(span, node.type === "enum_specifier" ? "enum" : "class", {
    id: l.name(name && partsOf(name).at(-1)),
    bases: l.types(bases),
    members: membersOf(node, l),
  });
}

const typeDefinition: Lower = (node, l) => {
  const type = node.get("type");
  const names = node.all("declarator").flatMap((one) => declaratorOf(one).name ?? []);
  const own = type?.get("name") ?? names[0];
  const defined = type?.get("body") ? [record(type, own, node, l)] : [];
  const aliases = names.filter((name) => l.text(name) !== l.text(defined[0] ? own : type?.get("name")));
  return [
    ...defined,
    ...aliases.map((name) => build.classOf(node, "alias", { id: l.name(name), bases: l.types(node.all("type")) })),
  ];
};

const namespace: Lower = (node, l) => {
  const body = l.many(node.get("body")?.children);
  const name = node.get("name");
  if (name) return build.namespace(node, l.text(name.children.at(-1) ?? name), body);
  for (const one of body) if ("modifiers" in one) one.modifiers.push("static");
  return body;
};

const template: Lower = (node, l) => {
  const lowered = l.many(node.children.filter(({ field, type }) => !field && type !== "requires_clause"));
  const generics = l.types(node.get("parameters")?.ofType("type_parameter_declaration"));
  const [first] = lowered;
  // Its span grows to hold them.
  if (first?.kind === "function" || first?.kind === "class") Object.assign(first, { generics }, between(node, first));
  return lowered;
};

export const declarations: Record<string, Lower> = {
  function_definition: (node, l) => {
    const type = node.get("type");
    return [...l.many(type?.get("body") ? [type] : []), func(node, declaratorOf(node.get("declarator")), l)];
  },
  ...each("declaration field_declaration", (node, l) => declaration(node, false, l)),
  ...each("struct_specifier union_specifier class_specifier enum_specifier", (node, l) =>
    node.get("body") ? record(node, node.get("name"), node, l) : [],
  ),
  enumerator: (node, l) =>
    build.assign(node, l.part(node, "name"), l.maybe(node.get("value")), {
      declares: true,
      modifiers: ["const", "static"],
    }),
  field_initializer: (node, l) => build.other(node, node.type, l.many(node.children[1]?.children)),
  type_definition: typeDefinition,
  alias_declaration: (node, l) =>
    build.classOf(node, "alias", { id: l.name(node.get("name")), bases: l.types(node.all("type")) }),
  namespace_definition: namespace,
  template_declaration: template,
  linkage_specification: (node, l) => l.many(node.all("body")),
  declaration_list: as.children,
  ...each("access_specifier using_declaration friend_declaration", as.nothing),
  lambda_expression: (node, l) =>
    build.func(node, {
      parameters: parametersOf(node.get("declarator")?.get("parameters"), l),
      body: l.maybe(node.get("body")),
    }),
};
