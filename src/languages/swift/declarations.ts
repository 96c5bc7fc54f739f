import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { each, type Lower, type Lowering } from "../../code/syntax/lowering.ts";
import type { Class, Func, Node, Parameter, Type } from "../../code/syntax/nodes.ts";
import { at, between } from "../parts.ts";

const FLAVORS: Readonly<Record<string, Class["flavor"]>> = {
  struct: "struct",
  enum: "enum",
  extension: "impl",
  protocol: "interface",
};

const typesIn = (node: Concrete | undefined): Concrete[] =>
  node?.children.filter(({ type }) => type.endsWith("_type")) ?? [];

export function lowerType(node: Concrete, l: Lowering): Type {
  if (node.type === "user_type") {
    const name = node.ofType("type_identifier").map((part) => l.text(part));
    return build.type(node, name.join("."), l.types(typesIn(node.ofType("type_arguments")[0])));
  }
  const name = { array_type: "[]", dictionary_type: "map", function_type: "=>", tuple_type: "()" }[node.type];
  return name ? build.type(node, name, l.types(typesIn(node))) : (l.type(typesIn(node)[0]) ?? build.type(node, "?"));
}

function marksOf(node: Concrete, l: Lowering): Pick<Func, "modifiers" | "decorators"> {
  const marks = node.ofType("modifiers")[0]?.children ?? [];
  const words = marks.filter(({ type }) => type !== "attribute").map((word) => l.text(word));
  return {
    modifiers: [...words, ...(node.has("async") ? ["async"] : [])],
    decorators: l.many(marks.filter(({ type }) => type === "attribute")),
  };
}

/** The statements between a node's braces, as a block even when there are none. */
export function blockIn(node: Concrete, l: Lowering): Node {
  const [statements] = node.ofType("statements");
  return statements ? l.one(statements) : build.block(at(node.end), []);
}

/** The names that a pattern binds. */
export function patternOf(node: Concrete, l: Lowering): Node {
  const inner = node.ofType("pattern").map((one) => patternOf(one, l));
  return inner.length > 0
    ? build.collection(node, inner)
    : build.name(node, l.text(node.ofType("simple_identifier")[0] ?? node));
}

function parametersOf(node: Concrete, l: Lowering): Parameter[] {
  return node.children.flatMap((one, position) => {
    if (one.type !== "parameter") return [];
    const next = node.children[position + 1];
    const fallback = next?.field === "default_value" ? next : undefined;
    const isLabelled = l.text(one.get("external_name")) !== "_";
    return build.parameter(between(one, fallback ?? one), l.part(one, "name"), {
      type: l.type(typesIn(one)[0]),
      fallback: l.maybe(fallback),
      gathers: one.has("...") ? "positional" : null,
      modifiers: isLabelled ? ["keyword-only"] : [],
    });
  });
}

const func: Lower = (node, l) => {
  const { modifiers, decorators } = marksOf(node, l);
  const isConstructor = node.type === "init_declaration";
  const [body] = node.ofType("function_body", "computed_property");
  const word = node.type.replace("_declaration", "");
  return build.func(node, {
    id:
      l.name(node.ofType("simple_identifier").find(({ field }) => field === "name")) ??
      build.name(at(node.start), word),
    parameters: parametersOf(node, l),
    returns: l.type(typesIn(node)[0]),
    body: l.maybe(body),
    modifiers: isConstructor ? [...modifiers, "constructor"] : modifiers,
    decorators,
  });
};

/** `let a = 1, b: B` is flat in the grammar: each pattern is followed by its own parts. */
const property: Lower = (node, l) => {
  const starts = node.children.flatMap(({ type }, position) => (type === "pattern" ? [position] : []));
  return starts.flatMap((from, nth): Node[] => {
    const parts = node.children.slice(from, starts[nth + 1]);
    const [pattern = node] = parts;
    const find = (type: string): Concrete | undefined => parts.find((one) => one.type === type || one.field === type);
    const { modifiers, decorators } = marksOf(node, l);
    const target = patternOf(pattern, l);
    const type = l.type(typesIn(find("type_annotation"))[0]);
    const span = between(node, parts.at(-1) ?? pattern);
    const computed = find("computed_property");
    if (computed && target.kind === "name")
      return [
        build.func(span, {
          id: target,
          returns: type,
          body: l.one(computed),
          modifiers: [...modifiers, "get"],
          decorators,
        }),
      ];
    const observers = find("willset_didset_block")?.children.map((one) => build.func(one, { body: blockIn(one, l) }));
    return [
      build.assign(span, target, l.maybe(find("value")), { declares: true, type, modifiers, decorators }),
      ...(observers ?? []),
    ];
  });
};

const type: Lower = (node, l) =>
  build.classOf(node, node.tokens.map((word) => FLAVORS[word]).find(Boolean) ?? "class", {
    ...marksOf(node, l),
    id: l.name(node.get("name")),
    bases: l.types(node.ofType("inheritance_specifier")),
    members: l.many(node.get("body")?.children),
  });

const attribute: Lower = (node, l) => {
  const [name, ...args] = node.children;
  const callee = build.name(name ?? node, l.text(name));
  return args.length > 0 ? build.call(node, callee, l.many(args)) : callee;
};

export const declarations: Record<string, Lower> = {
  import_declaration: (node, l) => build.importOf(node, l.text(node.ofType("identifier")[0])),
  ...each("class_declaration protocol_declaration", type),
  typealias_declaration: (node, l) =>
    build.classOf(node, "alias", { id: l.name(node.get("name")), bases: l.types(typesIn(node)) }),
  ...each(
    "function_declaration protocol_function_declaration init_declaration deinit_declaration subscript_declaration",
    func,
  ),
  ...each("property_declaration protocol_property_declaration", property),
  enum_entry: (node, l) =>
    node
      .all("name")
      .map((name) => build.assign(name, l.one(name), null, { declares: true, modifiers: ["static", "const"] })),
  ...each("function_body computed_property", (node, l) =>
    build.block(
      node,
      node.children.flatMap((one) =>
        one.type === "statements" ? l.many(one.children) : build.func(one, { body: blockIn(one, l) }),
      ),
    ),
  ),
  attribute,
};
