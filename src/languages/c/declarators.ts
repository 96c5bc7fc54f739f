/** C writes a type around the name that it declares. This takes the two apart. */

import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import type { Lowering } from "../../code/syntax/lowering.ts";
import type { Type } from "../../code/syntax/nodes.ts";

export interface Declarator {
  name: Concrete | undefined;
  /** What the name itself is: `*a[2]` is an array, and `(*a)(void)` a pointer. */
  shape: "pointer" | "array" | "reference" | "function" | null;
  /** The declarator that gives it that shape, which has an array's size or a function's parameters. */
  nearest: Concrete | undefined;
}

const SHAPE = /^(?:abstract_)?(pointer|array|reference|function)_declarator$/;

export function declaratorOf(outermost: Concrete | undefined): Declarator {
  const found: Declarator = { name: outermost, shape: null, nearest: undefined };
  while (found.name?.type.endsWith("_declarator") && found.name.type !== "structured_binding_declarator") {
    const { name: node } = found;
    const shape = SHAPE.exec(node.type)?.[1] as Declarator["shape"] | undefined;
    if (shape) [found.shape, found.nearest] = [shape, node];
    found.name =
      node.get("declarator") ??
      node.children.find(({ field, type }) => !field && /(declarator|identifier|name)$/.test(type));
  }
  return found;
}

/** The parts of `a::B<T>::c`. One that starts with `::` has no first. */
export function partsOf(node: Concrete): Concrete[] {
  const name = node.get("name");
  if (node.type === "dependent_name" && node.children[0]) return partsOf(node.children[0]);
  if (!name || !/^(qualified_identifier|template_(type|function|method))$/.test(node.type)) return [node];
  return [...node.all("scope").flatMap(partsOf), ...partsOf(name)];
}

function templateArgumentsOf(node: Concrete | undefined): Concrete[] {
  return node ? (node.get("arguments")?.ofType("type_descriptor") ?? templateArgumentsOf(node.get("name"))) : [];
}

export function lowerType(node: Concrete, l: Lowering): Type {
  switch (node.type) {
    case "type_descriptor":
      return l.type(node.get("type")) ?? build.type(node, "");
    case "struct_specifier":
    case "union_specifier":
    case "class_specifier":
    case "enum_specifier":
      return l.type(node.get("name")) ?? build.type(node, "");
    case "placeholder_type_specifier":
    case "decltype":
      return build.type(node, "");
    case "sized_type_specifier":
      return build.type(node, l.text(node.get("type")) || "int");
    case "type_parameter_declaration":
      return build.type(node, l.text(node.children[0]));
    default: {
      const name = partsOf(node).map((part) => l.text(part));
      return build.type(node, name.join("."), l.types(templateArgumentsOf(node)));
    }
  }
}

/** The type of a declaration's value; null for `auto`. */
export function typeOf(declaration: Concrete, l: Lowering): Type | null {
  const type = l.type(declaration.get("type"));
  return type?.name ? type : null;
}
