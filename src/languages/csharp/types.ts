import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import type { Lowering } from "../../code/syntax/lowering.ts";
import type { Type } from "../../code/syntax/nodes.ts";

export function lowerType(node: Concrete, l: Lowering): Type {
  const [first, second] = node.children;
  switch (node.type) {
    case "nullable_type":
    case "pointer_type":
    case "ref_type":
    case "scoped_type":
    case "tuple_element":
    case "primary_constructor_base_type":
      return l.type(first) ?? build.type(node, "");
    case "generic_name":
      return build.type(node, l.text(first), l.types(second?.children));
    case "qualified_name":
    case "alias_qualified_name": {
      const last = l.type(node.get("name"));
      const qualifier = l.type(first)?.name;
      return build.type(node, qualifier === "global" ? (last?.name ?? "") : `${qualifier}.${last?.name}`, last?.args);
    }
    case "array_type":
      return build.type(node, "[]", l.types(node.all("type")));
    case "tuple_type":
      return build.type(node, "()", l.types(node.children));
    default:
      return build.type(node, l.text(node));
  }
}

/** Null for `var`. */
export function declaredType(node: Concrete, l: Lowering): Type | null {
  const type = l.type(node.get("type") ?? node.get("returns"));
  return type?.name === "var" ? null : type;
}

/** The generic parameters, with their `where` constraints as bounds. */
export function genericsOf(node: Concrete, l: Lowering): Type[] {
  const clauses = node.ofType("type_parameter_constraints_clause");
  return (node.ofType("type_parameter_list")[0]?.children ?? []).map((generic) => {
    const name = l.text(generic.get("name"));
    const clause = clauses.find((candidate) => l.text(candidate.children[0]) === name);
    const bounds = l.types(clause?.children.flatMap((constraint) => constraint.all("type")));
    return build.type({ start: generic.start, end: (clause ?? generic).end }, name, bounds);
  });
}
