import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import type { Lowering } from "../../code/syntax/lowering.ts";
import type { Type } from "../../code/syntax/nodes.ts";

/** What the grammar writes once for several names, as in `a, b int`, once for each. Unnamed entries count once. */
export function perName<T>(list: Concrete[], lower: (declaration: Concrete, name: Concrete | undefined) => T): T[] {
  return list.flatMap((declaration) => {
    const names = declaration.all("name");
    return names.length > 0 ? names.map((name) => lower(declaration, name)) : [lower(declaration, undefined)];
  });
}

export function fieldsOf(struct: Concrete): Concrete[] {
  return struct.children[0]?.ofType("field_declaration") ?? [];
}

export function lowerType(node: Concrete, l: Lowering): Type {
  const [first] = node.children;
  switch (node.type) {
    case "type_elem":
    case "type_constraint":
      if (node.children.length > 1) return build.type(node, "|", l.types(node.children));
      return l.type(first) ?? build.type(node, "");
    case "pointer_type":
    case "parenthesized_type":
    case "negated_type":
      return l.type(first) ?? build.type(node, "");
    case "generic_type":
      return build.type(node, l.text(first), l.types(node.get("type_arguments")?.children));
    case "slice_type":
    case "array_type":
    case "implicit_length_array_type":
      return build.type(node, "[]", l.types(node.all("element")));
    case "map_type":
      return build.type(node, "map", l.types(node.children));
    case "channel_type":
      return build.type(node, "chan", l.types(node.children));
    case "function_type":
      return build.type(node, "=>", l.types(node.all("result")));
    case "parameter_list": {
      const results = perName(node.children, (result) => l.types(result.all("type"))).flat();
      return results.length === 1 && results[0] ? results[0] : build.type(node, "()", results);
    }
    case "struct_type": {
      const entries = perName(fieldsOf(node), (field, name) =>
        build.type(field, `${l.text(name)}:`, l.types(field.all("type"))),
      );
      return build.type(node, "{}", entries);
    }
    case "interface_type":
      return build.type(node, first ? "interface" : "any");
    default:
      return build.type(node, l.text(node));
  }
}
