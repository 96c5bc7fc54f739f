import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import type { Lowering } from "../../code/syntax/lowering.ts";
import type { Type } from "../../code/syntax/nodes.ts";

export function typesIn(node: Concrete | undefined): Concrete[] {
  return node?.children.filter(({ type }) => type.endsWith("_type")) ?? [];
}

/** A name without the backticks that let it hold anything. */
export function nameOf(node: Concrete | undefined, l: Lowering): string {
  return l.text(node).replaceAll("`", "");
}

export function lowerType(node: Concrete, l: Lowering): Type {
  switch (node.type) {
    case "user_type": {
      const name = node.ofType("identifier").map((part) => nameOf(part, l));
      return build.type(node, name.join("."), l.types(node.ofType("type_arguments").at(-1)?.children));
    }
    case "type_parameter":
      return build.type(node, l.text(node.ofType("identifier")[0]), l.types(typesIn(node)));
    case "function_type": {
      const parameters = node.ofType("function_type_parameters")[0]?.children ?? [];
      return build.type(node, "=>", l.types([...parameters, ...typesIn(node).slice(-1)]));
    }
    default:
      return l.type(typesIn(node)[0]) ?? build.type(node, "?");
  }
}
