import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering } from "../../code/syntax/lowering.ts";
import type { Class, Node, Parameter, Type } from "../../code/syntax/nodes.ts";
import { at, importOfPath } from "../parts.ts";

function modified(node: Concrete, l: Lowering): { modifiers: string[]; decorators: Node[] } {
  const [list] = node.ofType("modifiers");
  return { modifiers: [...(list?.tokens ?? [])], decorators: l.many(list?.children) };
}

/** Null for `var`. Brackets may also follow the name, as in `int a[]`. */
export function declaredType(type: Concrete | undefined, declarator: Concrete, l: Lowering): Type | null {
  const lowered = l.type(type);
  if (!lowered || lowered.name === "var") return null;
  return declarator.get("dimensions") ? build.type(lowered, "[]", [lowered]) : lowered;
}

function parameter(node: Concrete, l: Lowering): Parameter {
  if (node.type === "formal_parameter") {
    const type = declaredType(node.get("type"), node, l);
    return build.parameter(node, l.part(node, "name"), { ...modified(node, l), type });
  }
  if (node.type !== "spread_parameter") return build.parameter(node, l.one(node));
  const element = node.children.find((child) => child.type !== "modifiers") ?? node;
  return build.parameter(node, l.part(node.children.at(-1) ?? node, "name"), {
    ...modified(node, l),
    type: build.type(element, "[]", l.types([element])),
    gathers: "positional",
  });
}

function parametersOf(node: Concrete, l: Lowering): Parameter[] {
  const list = node.get("parameters");
  const nodes = list?.type === "identifier" ? [list] : (list?.children ?? []);
  return nodes.filter((child) => child.type !== "receiver_parameter").map((child) => parameter(child, l));
}

const func =
  (...marks: string[]): Lower =>
  (node, l) => {
    const { modifiers, decorators } = modified(node, l);
    const thrown = node.ofType("throws").map((clause) => build.other(clause, "throws", l.types(clause.children)));
    return build.func(node, {
      id: l.name(node.get("name")),
      parameters: parametersOf(node, l),
      returns: l.type(node.get("type")),
      generics: l.types(node.get("type_parameters")?.children),
      body: l.maybe(node.get("body")),
      modifiers: [...modifiers, ...marks],
      decorators: [...decorators, ...thrown],
    });
  };

function recordConstructor(node: Concrete, l: Lowering): Node[] {
  const list = node.get("parameters");
  if (!list) return [];
  const parameters = parametersOf(node, l);
  for (const component of parameters) component.modifiers.push("field");
  const id = build.name(at(list.start), l.text(node.get("name")));
  return [build.func(list, { id, parameters, modifiers: ["public", "constructor"] })];
}

/** The body of `new T() { … }` or of an enum constant, as a class that extends `base`. */
export function anonymousClass(body: Concrete, base: string, l: Lowering): Node {
  return build.classOf(body, "class", { bases: [build.type(at(body.start), base)], members: l.many(body.children) });
}

function enumConstant(node: Concrete, owner: string, l: Lowering): Node {
  const target = l.part(node, "name");
  const bodies = node.all("body").map((body) => anonymousClass(body, owner, l));
  const args = [...l.many(node.get("arguments")?.children), ...bodies];
  const value = build.call({ start: target.end, end: node.end }, build.name(at(target.end), owner), args, "new");
  return build.assign(node, target, value, {
    declares: true,
    type: build.type(at(node.start), owner),
    modifiers: ["public", "static", "final"],
    decorators: modified(node, l).decorators,
  });
}

const type =
  (flavor: Class["flavor"]): Lower =>
  (node, l) => {
    const lists = node.ofType("super_interfaces", "extends_interfaces").flatMap((clause) => clause.children);
    const name = l.text(node.get("name"));
    const members = (node.get("body")?.children ?? []).flatMap((member) =>
      member.type === "enum_constant" ? enumConstant(member, name, l) : l.many([member]),
    );
    return build.classOf(node, flavor, {
      ...modified(node, l),
      id: l.name(node.get("name")),
      bases: l.types([...node.all("superclass"), ...lists].flatMap((list) => list.children)),
      generics: l.types(node.get("type_parameters")?.children),
      members: [...recordConstructor(node, l), ...members],
    });
  };

function variable(node: Concrete, declarator: Concrete, l: Lowering): Node {
  const span = { start: node.start, end: declarator.end };
  return build.assign(span, l.part(declarator, "name"), l.maybe(declarator.get("value")), {
    ...modified(node, l),
    declares: true,
    type: declaredType(node.get("type"), declarator, l),
  });
}

const importDeclaration: Lower = (node, l) => {
  const path = l.text(node.children[0]).replace(/\s/g, "");
  const modifiers = node.has("static") ? ["static"] : [];
  if (node.ofType("asterisk").length > 0) return build.importOf(node, path, { wildcard: true, modifiers });
  return importOfPath(node, path.split("."), null, modifiers);
};

export const declarations: Record<string, Lower> = {
  package_declaration: (node, l) => build.namespace(node, l.text(node.children.at(-1)), null),
  import_declaration: importDeclaration,
  ...each("class_declaration record_declaration", type("class")),
  ...each("interface_declaration annotation_type_declaration", type("interface")),
  enum_declaration: type("enum"),
  ...each("enum_body_declarations static_initializer", as.children),
  ...each("method_declaration annotation_type_element_declaration lambda_expression", func()),
  constructor_declaration: func("constructor"),
  compact_constructor_declaration: func("constructor", "compact"),
  ...each("local_variable_declaration field_declaration constant_declaration", (node, l) =>
    node.all("declarator").map((declarator) => variable(node, declarator, l)),
  ),
  resource: (node, l) => (node.get("name") ? variable(node, node, l) : as.children(node, l)),
  marker_annotation: (node, l) => l.part(node, "name"),
  annotation: as.call("name", "arguments"),
  element_value_pair: (node, l) => build.pair(node, l.text(node.get("key")), l.part(node, "value")),
};
