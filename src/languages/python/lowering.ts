import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering, type LoweringTable } from "../../code/syntax/lowering.ts";
import type { Handler, ImportedName, Node, Parameter, Type } from "../../code/syntax/nodes.ts";
import { branches, entry } from "../parts.ts";

function lowerType(node: Concrete, l: Lowering): Type {
  const [first, ...others] = node.children;
  switch (node.type) {
    case "type":
    case "parenthesized_expression":
      return l.type(first) ?? build.type(node, "");
    case "generic_type":
      return build.type(node, l.text(first), l.types(others[0]?.children));
    case "subscript":
      return build.type(node, l.text(first), l.types(others));
    case "call":
      return build.type(node, l.text(first));
    case "binary_operator":
    case "union_type":
      return build.type(node, "|", l.types(node.children));
    case "tuple":
    case "list":
      return build.type(node, "()", l.types(node.children));
    case "string":
      // A forward reference; only its outer name is read.
      return build.type(node, /^[\w.]*/.exec(l.text(others[0]))?.[0] ?? "");
    default:
      return build.type(node, l.text(node));
  }
}

function parametersOf(list: Concrete | undefined, l: Lowering): Parameter[] {
  let keywordOnly = false;
  return (list?.children ?? []).flatMap((node) => {
    const inner = node.get("name") ?? (node.type === "typed_parameter" ? node.children[0] : undefined) ?? node;
    const modifiers = keywordOnly ? ["keyword-only"] : [];
    keywordOnly ||= node.type === "keyword_separator" || inner.type === "list_splat_pattern";
    if (node.type.endsWith("_separator")) return [];
    const gathers =
      inner.type === "list_splat_pattern" ? "positional" : inner.type === "dictionary_splat_pattern" ? "keyword" : null;
    const parts = { type: l.type(node.get("type")), fallback: l.maybe(node.get("value")), gathers, modifiers } as const;
    return [build.parameter(node, gathers ? l.part(inner, 0) : l.one(inner), parts)];
  });
}

const func: Lower = (node, l) => {
  const id = l.name(node.get("name"));
  return build.func(node, {
    id,
    parameters: parametersOf(node.get("parameters"), l),
    returns: l.type(node.get("return_type")),
    body: l.maybe(node.get("body")),
    modifiers: [...(node.has("async") ? ["async"] : []), ...(id?.name === "__init__" ? ["constructor"] : [])],
  });
};

const decorated: Lower = (node, l) => {
  const definition = l.part(node, "definition");
  if ("decorators" in definition) definition.decorators = l.many(node.ofType("decorator"));
  return definition;
};

const comprehension: Lower = (node, l) => {
  let body = l.part(node, "body");
  for (const clause of node.children.slice(1).toReversed()) {
    body =
      clause.type === "for_in_clause"
        ? build.loop(node, { variable: l.part(clause, "left"), iterable: l.part(clause, "right"), body })
        : build.ifOf(node, l.part(clause, 0), { consequence: body });
  }
  return body;
};

function handler(clause: Concrete, l: Lowering): Handler {
  const [head] = clause.children.filter((child) => child.type !== "block");
  const caught = head?.type === "as_pattern" ? head.children[0] : head;
  return build.handler(clause, {
    types: l.types(caught?.type === "tuple" ? caught.children : caught && [caught]),
    variable: l.maybe(head?.get("alias") ?? clause.get("alias")),
    body: l.many(clause.ofType("block")[0]?.children),
  });
}

const tryStatement: Lower = (node, l) => {
  const blocks = [...node.all("body"), ...node.ofType("else_clause").flatMap((clause) => clause.children)];
  return build.tryOf(node, {
    body: blocks.length > 1 ? build.other(node, "try_else", l.many(blocks)) : l.maybe(blocks[0]),
    handlers: node.ofType("except_clause", "except_group_clause").map((clause) => handler(clause, l)),
    finalizer: l.maybe(node.ofType("finally_clause")[0]),
  });
};

const matchStatement: Lower = (node, l) => {
  const cases = (node.get("body")?.children ?? []).map((arm) => {
    const tests = arm.ofType("case_pattern").filter((pattern) => l.text(pattern) !== "_");
    return build.caseOf(arm, l.many(tests), l.many(arm.get("consequence")?.children));
  });
  return build.switchOf(node, l.maybe(node.get("subject")), cases);
};

const importStatement: Lower = (node, l) =>
  node.all("name").map((item) => {
    const module = l.text(item.get("name") ?? item);
    const alias = item.get("alias");
    if (alias) return build.importOf(item, module, { names: [{ name: "*", alias: l.text(alias) }] });
    // `import a.b` loads `a.b` but binds `a`.
    return build.importOf(item, module, {
      names: [{ name: "*", alias: module.split(".")[0] ?? module }],
      modifiers: ["root"],
    });
  });

const importFrom: Lower = (node, l) => {
  const names = node.all("name").map((item): ImportedName => {
    const name = l.text(item.get("name") ?? item);
    return { name, alias: l.text(item.get("alias")) || name };
  });
  const wildcard = node.ofType("wildcard_import").length > 0;
  return build.importOf(node, l.text(node.get("module_name")), { names, wildcard });
};

function subscriptOf(node: Concrete, l: Lowering): Node | null {
  const keys = l.many(node.all("subscript"));
  return keys.length > 1 ? build.collection(node, keys) : (keys[0] ?? null);
}

const comparison = as.binary({ is: "==", "is not": "!=", "is not is not": "!=", "not in not in": "not in" });

const nodes: Record<string, Lower> = {
  identifier: as.name,
  ...each("integer float", as.literal("number")),
  ...each("true false", as.literal("boolean")),
  none: as.literal("null"),
  string_content: as.literal("string"),
  ...each("string_start string_end line_continuation future_import_statement", as.nothing),
  interpolation: (node, l) => l.part(node, "expression"),
  string: (node, l) => build.template(node, l.many(node.children)),
  concatenated_string: (node, l) => build.template(node, l.many(node.children.flatMap((string) => string.children))),
  attribute: as.member("object", "attribute"),
  subscript: (node, l) => build.index(node, l.part(node, "value"), subscriptOf(node, l)),
  call: (node, l) => {
    const args = node.get("arguments");
    return build.call(
      node,
      l.part(node, "function"),
      l.many(args?.type === "argument_list" ? args.children : args && [args]),
    );
  },
  keyword_argument: (node, l) => build.pair(node, l.text(node.get("name")), l.part(node, "value")),
  pair: (node, l) => entry(node, l.part(node, "key"), l.part(node, "value")),
  ...each("list tuple set dictionary expression_list pattern_list tuple_pattern list_pattern", as.collection),
  ...each("list_comprehension set_comprehension dictionary_comprehension generator_expression", comprehension),
  ...each("list_splat dictionary_splat list_splat_pattern", as.unary("...")),
  ...each("unary_operator await yield", as.unary()),
  not_operator: as.unary("!"),
  ...each("binary_operator boolean_operator", as.binary({ and: "&&", or: "||" })),
  comparison_operator: (node, l) =>
    node.children.length === 2 ? comparison(node, l) : build.other(node, node.type, l.many(node.children)),
  conditional_expression: (node, l) =>
    build.ifOf(node, l.part(node, 1), { consequence: l.part(node, 0), alternative: l.part(node, 2) }),
  assignment: (node, l) =>
    build.assign(node, l.part(node, "left"), l.maybe(node.get("right")), { type: l.type(node.get("type")) }),
  augmented_assignment: as.assign,
  named_expression: (node, l) => build.assign(node, l.part(node, "name"), l.part(node, "value")),
  as_pattern: (node, l) => build.assign(node, l.part(node, -1), l.part(node, 0)),

  ...each("module block", as.block),
  ...each("expression_statement parenthesized_expression decorator finally_clause else_clause", as.children),
  ...each("with_clause with_item as_pattern_target case_pattern", as.children),
  if_statement: (node, l) => branches(node, "consequence", l),
  for_statement: (node, l) =>
    build.loop(node, {
      variable: l.part(node, "left"),
      iterable: l.part(node, "right"),
      head: l.many(node.all("alternative")),
      body: l.part(node, "body"),
    }),
  while_statement: as.loop,
  match_statement: matchStatement,
  try_statement: tryStatement,
  with_statement: (node, l) =>
    build.tryOf(node, { resources: l.many(node.ofType("with_clause")), body: l.part(node, "body") }),
  return_statement: as.jump("return"),
  raise_statement: as.jump("throw"),
  break_statement: as.jump("break"),
  continue_statement: as.jump("continue"),

  ...each("function_definition lambda", func),
  decorated_definition: decorated,
  class_definition: (node, l) =>
    build.classOf(node, "class", {
      id: l.name(node.get("name")),
      bases: l.types(node.get("superclasses")?.children.filter((base) => base.type !== "keyword_argument")),
      members: l.many(node.get("body")?.children),
    }),
  type_alias_statement: (node, l) => {
    const [left, right] = [node.get("left"), node.get("right")];
    const name = /^type\s/.test(l.text(node)) ? /^\w+/.exec(l.text(left))?.[0] : undefined;
    // The grammar also reads `type(x).name = value` this way.
    if (!left || !name) return build.other(node, node.type, l.many(node.children));
    const id = build.name({ start: left.start, end: left.start + name.length }, name);
    return build.classOf(node, "alias", { id, bases: l.types(right ? [right] : []) });
  },
  import_statement: importStatement,
  import_from_statement: importFrom,
};

export const lowering: LoweringTable = { nodes, type: lowerType };
