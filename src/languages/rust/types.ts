import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import type { Lowering } from "../../code/syntax/lowering.ts";
import type { Type } from "../../code/syntax/nodes.ts";

const NOT_TYPES = /^(lifetime|lifetime_parameter|removed_trait_bound|attribute_item|visibility_modifier|use_bounds)$/;

export function typesIn(list: Concrete | undefined, l: Lowering): Type[] {
  return l.types(list?.children.filter((child) => !NOT_TYPES.test(child.type)));
}

export function lowerType(node: Concrete, l: Lowering): Type {
  switch (node.type) {
    case "reference_type":
    case "pointer_type":
    case "higher_ranked_trait_bound":
    case "qualified_type":
      return l.type(node.get("type")) ?? build.type(node, "");
    case "abstract_type":
    case "dynamic_type":
      return l.type(node.get("trait")) ?? build.type(node, "");
    // In `dyn A + Send` only the first trait can have methods.
    case "bounded_type":
    case "bracketed_type":
      return typesIn(node, l)[0] ?? build.type(node, "");
    case "generic_type":
    case "generic_type_with_turbofish":
      return build.type(node, l.type(node.get("type"))?.name ?? "", typesIn(node.get("type_arguments"), l));
    case "scoped_type_identifier":
    case "scoped_identifier": {
      const path = l.type(node.get("path"));
      return build.type(node, (path ? `${path.name}.` : "") + l.text(node.get("name")));
    }
    case "type_binding":
      return build.type(node, `${l.text(node.get("name"))}:`, l.types(node.all("type")));
    case "type_parameter":
    case "const_parameter":
      return build.type(node, l.text(node.get("name")), typesIn(node.get("bounds"), l));
    case "array_type":
      return build.type(node, "[]", l.types(node.all("element")));
    case "tuple_type":
    case "unit_type":
    case "ordered_field_declaration_list":
      return build.type(node, "()", typesIn(node, l));
    case "field_declaration_list":
      return build.type(node, "{}", typesIn(node, l));
    case "field_declaration":
      return build.type(node, `${l.text(node.get("name"))}:`, l.types(node.all("type")));
    case "function_type": {
      const result = l.type(node.get("return_type")) ?? build.type({ start: node.end, end: node.end }, "()");
      return build.type(node, "=>", [...typesIn(node.get("parameters"), l), result]);
    }
    default:
      return build.type(node, l.text(node));
  }
}

/** The generic parameters, with the bounds of the where-clause joined to them. */
export function genericsOf(node: Concrete, l: Lowering): Type[] {
  const generics = typesIn(node.get("type_parameters"), l);
  for (const predicate of node.ofType("where_clause").flatMap((clause) => clause.children)) {
    const left = predicate.get("left");
    if (!left || left.type === "lifetime") continue;
    const { name } = lowerType(left, l);
    const bounds = typesIn(predicate.get("bounds"), l);
    const generic = generics.find((candidate) => candidate.name === name);
    if (generic) {
      generic.args = [...generic.args, ...bounds];
      generic.end = predicate.end;
    } else generics.push(build.type(predicate, name, bounds));
  }
  return generics;
}
