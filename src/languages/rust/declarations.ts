import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { each, type Lower, type Lowering } from "../../code/syntax/lowering.ts";
import type { Class, Node, Parameter } from "../../code/syntax/nodes.ts";
import { at, importOfPath } from "../parts.ts";
import { patternOf } from "./patterns.ts";
import { tokenArguments } from "./token-trees.ts";
import { genericsOf, typesIn } from "./types.ts";

const TEST_ONLY = /^#!?\[cfg\((all\((.*,)?)?test[,)]/;

function modifiersOf(node: Concrete, l: Lowering): string[] {
  const words = node.ofType("visibility_modifier", "mutable_specifier").map((child) => l.text(child));
  const keywords = [node, ...node.ofType("function_modifiers")].flatMap((part) => part.tokens);
  return [...words, ...keywords.filter((token) => /^(async|const|static|unsafe|move)$/.test(token))];
}

function decorate(item: Node, attributes: Concrete[], l: Lowering): void {
  if ("decorators" in item) item.decorators = l.many(attributes.flatMap((attribute) => attribute.children));
  if (item.kind !== "namespace") return;
  if (attributes.some((attribute) => TEST_ONLY.test(l.text(attribute).replace(/\s/g, "")))) item.modifiers.push("test");
}

/** The children of a list, in which an attribute stands before the item that it belongs to. */
export function itemsOf(list: Concrete | undefined, l: Lowering, lower = (item: Concrete) => l.many([item])): Node[] {
  let attributes: Concrete[] = [];
  return (list?.children ?? []).flatMap((child) => {
    if (child.type === "attribute_item") {
      attributes.push(child);
      return [];
    }
    const lowered = lower(child);
    if (lowered[0] && attributes.length > 0) decorate(lowered[0], attributes, l);
    attributes = [];
    return lowered;
  });
}

function parameter(node: Concrete, l: Lowering): Parameter {
  if (node.type === "variadic_parameter") return build.parameter(node, patternOf(node, l), { gathers: "positional" });
  if (node.type === "self_parameter") {
    const modifiers = [...node.tokens, ...modifiersOf(node, l)];
    return build.parameter(node, l.part(node, -1), { type: build.type(node, "Self"), modifiers });
  }
  if (node.type !== "parameter") return build.parameter(node, l.one(node));
  return build.parameter(node, patternOf(node, l), { type: l.type(node.get("type")), modifiers: modifiersOf(node, l) });
}

const func: Lower = (node, l) => {
  const lowered = itemsOf(node.get("parameters"), l, (child) => [parameter(child, l)]);
  const parameters = lowered.filter((part) => part.kind === "parameter");
  const [first] = parameters;
  const receiver = first?.target.kind === "name" && first.target.name === "this" ? parameters.shift() : null;
  return build.func(node, {
    id: l.name(node.get("name")),
    receiver,
    parameters,
    returns: l.type(node.get("return_type")),
    generics: genericsOf(node, l),
    body: l.maybe(node.get("body")),
    modifiers: modifiersOf(node, l),
  });
};

/** The fields of a tuple struct are named by their position. */
function numberedFields(list: Concrete, l: Lowering): Node[] {
  let position = 0;
  let modifiers: string[] = [];
  return itemsOf(list, l, (child) => {
    const own = modifiers;
    modifiers = child.type === "visibility_modifier" ? [l.text(child)] : [];
    if (child.field !== "type") return [];
    const name = build.name(at(child.start), String(position++));
    return [build.assign(child, name, null, { declares: true, type: l.type(child), modifiers: own })];
  });
}

const type =
  (flavor: Class["flavor"]): Lower =>
  (node, l) => {
    const body = node.get("body");
    return build.classOf(node, flavor, {
      id: l.name(node.get("name")),
      bases: [...l.types(node.all("type")), ...typesIn(node.get("bounds"), l)],
      generics: genericsOf(node, l),
      members: body?.type === "ordered_field_declaration_list" ? numberedFields(body, l) : itemsOf(body, l),
      modifiers: [...modifiersOf(node, l), ...(node.type === "type_item" ? ["same"] : [])],
    });
  };

const impl: Lower = (node, l) => {
  const subject = l.type(node.get("type"));
  return build.classOf(node, "impl", {
    id: subject && build.name(subject, subject.name),
    bases: l.types(node.all("trait")),
    generics: genericsOf(node, l),
    members: itemsOf(node.get("body"), l),
    modifiers: modifiersOf(node, l),
  });
};

const variable: Lower = (node, l) =>
  build.assign(node, l.maybe(node.get("name")) ?? patternOf(node, l), l.maybe(node.get("value")), {
    declares: true,
    type: l.type(node.get("type") ?? node.get("body")),
    modifiers: node.type === "enum_variant" ? ["variant"] : modifiersOf(node, l),
  });

const letDeclaration: Lower = (node, l) => {
  const otherwise = node.all("alternative").map((block) => {
    const condition = build.other(at(block.start), "mismatch", []);
    return build.ifOf(block, condition, { consequence: l.one(block) });
  });
  return [variable(node, l), otherwise].flat();
};

function partsOf(path: Concrete | undefined, l: Lowering): string[] {
  return l.text(path).match(/[^\s:]+/g) ?? [];
}

function imports(tree: Concrete, prefix: string[], modifiers: string[], l: Lowering): Node[] {
  const head = tree.type === "use_wildcard" ? tree.children[0] : tree.get("path");
  const path = [...prefix, ...partsOf(/^use_|_list$/.test(tree.type) ? head : tree, l)];
  const list = tree.type === "use_list" ? tree : tree.get("list");
  if (list) return list.children.flatMap((child) => imports(child, path, modifiers, l));
  const marks = [...modifiers];
  if (tree.type === "use_wildcard") return [build.importOf(tree, path.join("."), { wildcard: true, modifiers: marks })];
  if (path.length > 1 && path.at(-1) === "self") path.pop();
  return [importOfPath(tree, path, l.text(tree.get("alias")) || null, marks)];
}

function exported(node: Concrete): string[] {
  return node.ofType("visibility_modifier").map(() => "export");
}

const macroDefinition: Lower = (node, l) => {
  const name = node.get("name") ?? at(node.start);
  const expansions = node.ofType("macro_rule").flatMap((rule) => rule.all("right"));
  const statements = expansions.flatMap((expansion) => tokenArguments(expansion, l));
  return build.func(node, {
    id: build.name(name, `${l.text(name)}!`),
    parameters: [build.parameter(at(name.end), build.name(at(name.end), "_"), { gathers: "positional" })],
    body: build.block({ start: name.end, end: node.end }, statements),
    modifiers: ["macro"],
  });
};

const attribute: Lower = (node, l) => {
  const args = node.get("arguments");
  if (!args && !node.get("value")) return l.part(node, 0);
  return build.call(node, l.part(node, 0), args ? tokenArguments(args, l) : l.many(node.all("value")));
};

export const declarations: Record<string, Lower> = {
  ...each("function_item function_signature_item closure_expression", func),
  ...each("struct_item union_item", type("struct")),
  enum_item: type("enum"),
  trait_item: type("trait"),
  ...each("type_item associated_type", type("alias")),
  impl_item: impl,
  ...each("const_item static_item field_declaration enum_variant", variable),
  let_declaration: letDeclaration,
  mod_item: (node, l) => {
    const body = node.get("body");
    return build.namespace(node, l.text(node.get("name")), body ? itemsOf(body, l) : null, modifiersOf(node, l));
  },
  foreign_mod_item: (node, l) => itemsOf(node.get("body"), l),
  use_declaration: (node, l) => node.all("argument").flatMap((tree) => imports(tree, [], exported(node), l)),
  extern_crate_declaration: (node, l) =>
    importOfPath(node, [l.text(node.get("name"))], l.text(node.get("alias")) || null, exported(node)),
  macro_definition: macroDefinition,
  attribute,
};
