import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { each, type Lower, type Lowering } from "../../code/syntax/lowering.ts";
import type { Class, Node, Parameter, Type } from "../../code/syntax/nodes.ts";
import { at, importOfPath } from "../parts.ts";

/** A class or function name with `.` for `\`. A fully qualified one starts with `.`. */
export function dotted(node: Concrete | undefined, l: Lowering): string {
  const name = l.text(node).replace(/^namespace\\/i, "");
  if (/^(self|static)$/i.test(name)) return "this";
  return /^parent$/i.test(name) ? "super" : name.replaceAll("\\", ".");
}

export function lowerType(node: Concrete, l: Lowering): Type {
  if (node.type === "optional_type") return l.type(node.children[0]) ?? build.type(node, "");
  const isUnion = /^(union|intersection|disjunctive_normal_form)_type$/.test(node.type);
  return isUnion ? build.type(node, "|", l.types(node.children)) : build.type(node, dotted(node, l));
}

function modified(node: Concrete, l: Lowering, ...marks: string[]): { modifiers: string[]; decorators: Node[] } {
  const words = node.children.filter((child) => child.type.endsWith("_modifier"));
  return {
    modifiers: [...words.map((word) => l.text(word).toLowerCase()), ...marks],
    decorators: l.many(node.get("attributes")?.children.flatMap((group) => group.children)),
  };
}

function parameter(node: Concrete, l: Lowering): Parameter {
  const gathers = node.type === "variadic_parameter" ? "positional" : null;
  const type = l.type(node.get("type"));
  return build.parameter(node, l.part(node, "name"), {
    ...modified(node, l, ...(node.type === "property_promotion_parameter" ? ["field"] : [])),
    type: gathers && type ? build.type(type, "[]", [type]) : type,
    fallback: l.maybe(node.get("default_value")),
    gathers,
  });
}

function func(node: Concrete, l: Lowering, id = l.name(node.get("name")), ...marks: string[]): Node {
  return build.func(node, {
    ...modified(node, l, ...marks, ...(id?.name.toLowerCase() === "__construct" ? ["constructor"] : [])),
    id,
    parameters: (node.get("parameters")?.children ?? []).map((child) => parameter(child, l)),
    returns: l.type(node.get("return_type")),
    body: l.maybe(node.get("body")),
  });
}

const type =
  (flavor: Class["flavor"]): Lower =>
  (node, l) => {
    const body = node.get("body")?.children ?? [];
    const traits = body.filter((member) => member.type === "use_declaration");
    const bases = [...node.ofType("base_clause", "class_interface_clause"), ...traits].flatMap((list) => list.children);
    return build.classOf(node, flavor, {
      ...modified(node, l),
      id: l.name(node.get("name")),
      bases: l.types(bases.filter((base) => base.type !== "use_list")),
      members: l.many(body.filter((member) => member.type !== "use_declaration")),
    });
  };

function declare(node: Concrete, element: Concrete, l: Lowering, ...marks: string[]): Node {
  const name = element.get("name") ?? element.children[0] ?? element;
  const target = build.name(name, l.text(name).replace(/^\$/, ""));
  const value = element.has("=") ? l.part(element, -1) : null;
  const parts = { ...modified(node, l, ...marks), declares: true, type: l.type(node.get("type")) };
  return build.assign({ start: node.start, end: element.end }, target, value, parts);
}

const properties: Lower = (node, l) => {
  const elements = node.ofType("property_element");
  const name = l.text(elements[0]?.get("name")).slice(1);
  const hooks = (node.ofType("property_hook_list")[0]?.children ?? []).filter((hook) => hook.get("body"));
  return [
    ...elements.map((element) => declare(node, element, l)),
    ...hooks.map((hook) => func(hook, l, build.name(at(hook.start), name), l.text(hook.ofType("name")[0]))),
  ];
};

const imports: Lower = (node, l) => {
  const prefix = l.text(node.ofType("namespace_name")[0]);
  const clauses = (node.get("body") ?? node).ofType("namespace_use_clause");
  // In `use function a, b` the keyword belongs to the first clause and holds for all.
  const shared = node.get("body") ? node : (clauses[0] ?? node);
  return clauses.map((clause) => {
    const parts = `${prefix}\\${l.text(clause.children[0])}`.split("\\").filter(Boolean);
    const modifiers = ["function", "const"].filter((word) => clause.has(word) || shared.has(word));
    return importOfPath(clause, parts, l.text(clause.get("alias")) || null, modifiers);
  });
};

export const declarations: Record<string, Lower> = {
  namespace_definition: (node, l) => {
    const body = node.get("body");
    return build.namespace(node, dotted(node.get("name"), l), body ? l.many(body.children) : null);
  },
  namespace_use_declaration: imports,
  ...each("class_declaration anonymous_class", type("class")),
  interface_declaration: type("interface"),
  trait_declaration: type("trait"),
  enum_declaration: type("enum"),
  ...each("function_definition method_declaration anonymous_function arrow_function", func),
  property_declaration: properties,
  const_declaration: (node, l) => node.ofType("const_element").map((element) => declare(node, element, l, "const")),
  enum_case: (node, l) => declare(node, node, l, "const"),
  static_variable_declaration: (node, l) =>
    build.assign(node, l.part(node, "name"), l.maybe(node.get("value")), { declares: true, modifiers: ["static"] }),
  attribute: (node, l) => {
    const args = node.get("parameters");
    return args ? build.call(node, l.part(node, 0), l.many(args.children)) : l.part(node, 0);
  },
};
