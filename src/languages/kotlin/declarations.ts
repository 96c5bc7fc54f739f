import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { each, type Lower, type Lowering } from "../../code/syntax/lowering.ts";
import type { Class, Func, Name, Node, Parameter, Type } from "../../code/syntax/nodes.ts";
import { simpleName } from "../../code/syntax/shapes.ts";
import { at, between, chain, importOfPath } from "../parts.ts";
import { nameOf, typesIn } from "./types.ts";

type Marks = Pick<Func, "modifiers" | "decorators">;

function marksIn(list: Concrete | undefined, l: Lowering): Marks {
  const words = list?.children.filter(({ type }) => type !== "annotation").map((word) => l.text(word)) ?? [];
  return {
    modifiers: words,
    decorators: l.many(list?.ofType("annotation")),
  };
}

const marksOf = (node: Concrete, l: Lowering): Marks => marksIn(node.ofType("modifiers")[0], l);

function idOf(node: Concrete, l: Lowering): Name {
  const [name] = node.ofType("identifier");
  return build.name(name ?? at(node.start), nameOf(name, l));
}

/** `a: T`, or the `(a, b)` that takes a value apart. */
export function variableOf(node: Concrete, l: Lowering): { target: Node; type: Type | null } {
  if (node.type !== "multi_variable_declaration") return { target: idOf(node, l), type: l.type(typesIn(node)[0]) };
  const names = node.children.map((child) => idOf(child, l));
  return { target: build.collection(node, names), type: null };
}

function parameter(node: Concrete, marks: Marks, fallback: Concrete | undefined, l: Lowering): Parameter {
  const { target, type } = variableOf(node, l);
  const gathers = marks.modifiers.includes("vararg") ? "positional" : null;
  return build.parameter(between(node, fallback ?? node), target, {
    ...marks,
    type: type && gathers ? build.type(type, "[]", [type]) : type,
    fallback: l.maybe(fallback),
    gathers,
  });
}

/** What follows a `vararg` can only be passed by name. */
function namedAfterVararg(parameters: Parameter[]): Parameter[] {
  const rest = parameters.findIndex(({ gathers }) => gathers);
  for (const later of rest === -1 ? [] : parameters.slice(rest + 1)) later.modifiers.push("keyword-only");
  return parameters;
}

/** The grammar puts a parameter's modifiers before it and its default after it. */
function parametersOf(node: Concrete, l: Lowering): Parameter[] {
  const parts = node.ofType("function_value_parameters")[0]?.children ?? [];
  const parameters = parts.flatMap((part, position) => {
    if (part.type !== "parameter") return [];
    const [before, after] = [parts[position - 1], parts[position + 1]];
    const marks = marksIn(before?.type === "parameter_modifiers" ? before : undefined, l);
    return parameter(part, marks, after?.type.startsWith("parameter") ? undefined : after, l);
  });
  return namedAfterVararg(parameters);
}

function receiverBefore(node: Concrete, name: Concrete | undefined, l: Lowering): Parameter | null {
  const type = l.type(typesIn(node).find(({ end }) => name && end <= name.start));
  return type && build.parameter(type, build.name(at(type.start), "this"), { type, modifiers: ["this"] });
}

const bodyOf = (node: Concrete, l: Lowering): Node | null => l.maybe(node.ofType("function_body")[0]?.children[0]);

const func: Lower = (node, l) => {
  const marks = marksOf(node, l);
  const [list] = node.ofType("function_value_parameters");
  const parameters = parametersOf(node, l);
  // These inherit their defaults, and may not repeat them.
  if (marks.modifiers.some((word) => word === "override" || word === "actual"))
    for (const one of parameters) one.optional = true;
  return build.func(node, {
    ...marks,
    id: node.get("name") ? idOf(node, l) : null,
    receiver: receiverBefore(node, list, l),
    parameters,
    returns: l.type(typesIn(node).find(({ start }) => list && start >= list.end)),
    generics: l.types(node.ofType("type_parameters")[0]?.children),
    body: bodyOf(node, l),
  });
};

/** `by lazy { x }` holds `x`. */
function delegated(delegate: Concrete, l: Lowering): Node {
  const value = l.part(delegate, 0);
  const lambda = value.kind === "call" && simpleName(value) === "lazy" ? value.args.at(-1) : undefined;
  return lambda?.kind === "function" && lambda.body ? lambda.body : build.other(delegate, "delegate", [value]);
}

function accessor(node: Concrete, l: Lowering): Node {
  const parameters = node.ofType("identifier").map((name) => build.parameter(name, l.one(name)));
  return build.func(node, { parameters, body: bodyOf(node, l) });
}

/** One that is computed, or that extends a type, is a function that is read like a field. */
const property: Lower = (node, l) => {
  const [variable] = node.ofType("variable_declaration", "multi_variable_declaration");
  if (!variable) return [];
  const { target, type } = variableOf(variable, l);
  const { modifiers, decorators } = marksOf(node, l);
  const given = node.children.find(
    (one) => one.start >= variable.end && !/^([gs]etter|type_constraints)$/.test(one.type),
  );
  const value = given?.type === "property_delegate" ? delegated(given, l) : l.maybe(given);
  const accessors = node.ofType("getter", "setter").filter((one) => one.ofType("function_body").length > 0);
  const getter = value ? undefined : accessors.find((one) => one.type === "getter");
  const others = accessors.filter((one) => one !== getter).map((one) => accessor(one, l));
  const receiver = receiverBefore(node, variable, l);
  if (target.kind === "name" && (getter || receiver)) {
    const parts = { id: target, receiver, returns: type, body: getter ? bodyOf(getter, l) : value };
    return [build.func(node, { ...parts, modifiers: [...modifiers, "get"], decorators }), ...others];
  }
  const span = between(node, given ?? variable);
  return [build.assign(span, target, value, { declares: true, type, modifiers, decorators }), ...others];
};

function primaryConstructor(node: Concrete, owner: string, members: Node[], l: Lowering): Node {
  const declared = new Set(members.map((one) => (one.kind === "assign" ? simpleName(one.target) : null)));
  const parameters = (node.ofType("class_parameters")[0]?.children ?? []).map((part) => {
    const marks = marksOf(part, l);
    const one = parameter(part, marks, part.has("=") ? part.children.at(-1) : undefined, l);
    // A plain parameter is in scope in all of the class's initialisers, as a private field would be.
    if (part.has("val") || part.has("var")) one.modifiers.push("field");
    else if (!declared.has(simpleName(one.target))) one.modifiers.push("field", "private");
    return one;
  });
  const { modifiers, decorators } = marksOf(node, l);
  return build.func(node, {
    id: build.name(at(node.start), owner),
    parameters: namedAfterVararg(parameters),
    modifiers: [...modifiers, "constructor"],
    decorators,
  });
}

function secondaryConstructor(node: Concrete, owner: string, l: Lowering): Node {
  const parts = node.ofType("constructor_delegation_call", "block");
  const statements = parts.flatMap((part): Node[] => {
    if (part.type === "block") return l.many(part.children);
    const word = part.has("super") ? "super" : "this";
    const callee = build.name({ start: part.start, end: part.start + word.length }, word);
    return [build.call(part, callee, l.many(part.children.at(-1)?.children))];
  });
  const { modifiers, decorators } = marksOf(node, l);
  return build.func(node, {
    id: build.name(at(node.start), owner),
    parameters: parametersOf(node, l),
    body: parts[0] ? build.block(between(parts[0], node), statements) : null,
    modifiers: [...modifiers, "constructor"],
    decorators,
  });
}

function enumEntry(node: Concrete, owner: string, l: Lowering): Node {
  const target = idOf(node, l);
  const bodies = node
    .ofType("class_body")
    .map((body) =>
      build.classOf(body, "class", { bases: [build.type(at(body.start), owner)], members: membersOf(node, "", l) }),
    );
  const args = [...l.many(node.ofType("value_arguments")[0]?.children), ...bodies];
  const value = build.call({ start: target.end, end: node.end }, build.name(at(target.end), owner), args, "new");
  return build.assign(node, target, value, {
    declares: true,
    type: build.type(at(node.start), owner),
    modifiers: ["static", "const"],
    decorators: marksOf(node, l).decorators,
  });
}

function asStatic(members: Node[]): Node[] {
  for (const one of members)
    if ((one.kind === "function" || one.kind === "assign") && !one.modifiers.includes("override"))
      one.modifiers.push("static");
  return members;
}

/** A companion's members are those of its class, since that is how code reaches them. */
function membersOf(node: Concrete, owner: string, l: Lowering): Node[] {
  return (node.ofType("class_body", "enum_class_body")[0]?.children ?? []).flatMap((member) => {
    if (member.type === "companion_object") return asStatic(membersOf(member, owner, l));
    if (member.type === "secondary_constructor") return secondaryConstructor(member, owner, l);
    return member.type === "enum_entry" ? enumEntry(member, owner, l) : l.many([member]);
  });
}

function flavorOf(node: Concrete, { modifiers }: Marks): Class["flavor"] {
  return node.has("interface") ? "interface" : modifiers.includes("enum") ? "enum" : "class";
}

const type: Lower = (node, l) => {
  const marks = marksOf(node, l);
  const id = node.get("name") ? idOf(node, l) : null;
  const name = id?.name ?? "";
  const own = membersOf(node, name, l);
  const specifiers = (node.ofType("delegation_specifiers")[0]?.children ?? []).map((one) => one.children.at(-1) ?? one);
  const handedOn = specifiers.flatMap((one) =>
    one.type === "constructor_invocation" ? l.one(one) : one.type === "explicit_delegation" ? l.part(one, -1) : [],
  );
  const constructors = node.ofType("primary_constructor").map((one) => primaryConstructor(one, name, own, l));
  return build.classOf(node, flavorOf(node, marks), {
    ...marks,
    id,
    bases: l.types(specifiers),
    generics: l.types(node.ofType("type_parameters")[0]?.children),
    members: [...constructors, ...handedOn, ...(node.type === "object_declaration" ? asStatic(own) : own)],
  });
};

function namedType(node: Concrete, l: Lowering): Node {
  const lowered = l.type(node) ?? build.type(node, "");
  return chain(lowered, lowered.name);
}

const importDeclaration: Lower = (node, l) => {
  const [path, alias] = node.children;
  const parts = (path?.children.length ? path.children : [path]).map((part) => nameOf(part, l));
  if (node.has("*")) return build.importOf(node, parts.join("."), { wildcard: true });
  return importOfPath(node, parts, alias ? nameOf(alias, l) : null, []);
};

/** `@file:JvmName("Texts")` is the class by which Java reaches the file's functions. */
const fileAnnotation: Lower = (node, l) => {
  const name = /JvmName\("(\w+)"/.exec(l.text(node))?.[1];
  return name ? build.classOf(node, "module", { id: build.name(node, name), modifiers: ["internal"] }) : [];
};

export const declarations: Record<string, Lower> = {
  package_header: (node, l) => build.namespace(node, nameOf(node.children[0], l), null),
  import: importDeclaration,
  file_annotation: fileAnnotation,
  ...each("class_declaration object_declaration object_literal", type),
  type_alias: (node, l) =>
    build.classOf(node, "alias", {
      ...marksOf(node, l),
      id: idOf(node, l),
      bases: l.types(typesIn(node)),
      generics: l.types(node.ofType("type_parameters")[0]?.children),
    }),
  ...each("function_declaration anonymous_function", func),
  anonymous_initializer: (node, l) => build.func(node, { body: l.maybe(node.children[0]) }),
  property_declaration: property,
  ...each("getter setter", accessor),
  annotation: (node, l) =>
    node.children
      .filter((child) => child.type !== "use_site_target")
      .map((child) => (child.type === "constructor_invocation" ? l.one(child) : namedType(child, l))),
  constructor_invocation: (node, l) =>
    build.call(node, namedType(node.children[0] ?? node, l), l.many(node.ofType("value_arguments")[0]?.children)),
};
