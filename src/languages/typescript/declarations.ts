import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { each, type Lower, type Lowering } from "../../code/syntax/lowering.ts";
import type { Class, ImportedName, Node, Parameter } from "../../code/syntax/nodes.ts";
import { stringValue } from "../../code/syntax/shapes.ts";

const KEYWORDS = new Set(["async", "static", "abstract", "readonly", "get", "set", "declare", "const", "using", "*"]);

export function keyOf(node: Concrete | undefined, l: Lowering): string | null {
  if (!node || node.type === "computed_property_name") return null;
  return node.type === "string" ? l.text(node).slice(1, -1) : l.text(node);
}

function modifiersOf(node: Concrete, l: Lowering): string[] {
  const modifiers = node.tokens.filter((token) => KEYWORDS.has(token));
  for (const child of node.children) {
    if (child.type === "accessibility_modifier" || child.type === "override_modifier") modifiers.push(l.text(child));
    else if (child.type === "private_property_identifier") modifiers.push("private");
  }
  return modifiers;
}

function parameter(node: Concrete, l: Lowering): Parameter {
  // JavaScript's grammar has the bare pattern where TypeScript's wraps it.
  const pattern = node.get("pattern") ?? (node.type === "assignment_pattern" ? node.get("left") : undefined) ?? node;
  const gathers = pattern.type === "rest_pattern" ? "positional" : null;
  const modifiers = modifiersOf(node, l);
  return build.parameter(node, gathers ? l.part(pattern, 0) : l.one(pattern), {
    type: l.type(node.get("type")),
    fallback: pattern === node ? null : l.maybe(node.get("value") ?? node.get("right")),
    optional: node.type === "optional_parameter",
    gathers,
    modifiers: modifiers.length > 0 ? [...modifiers, "field"] : modifiers,
    decorators: l.many(node.ofType("decorator")),
  });
}

const func: Lower = (node, l) => {
  const id = l.name(node.get("name"));
  const parameters = (node.get("parameters")?.children ?? node.all("parameter")).map((child) => parameter(child, l));
  const [first] = parameters;
  const receiver = first?.target.kind === "name" && first.target.name === "this" ? parameters.shift() : undefined;
  const modifiers = modifiersOf(node, l);
  if (id?.name === "constructor") modifiers.push("constructor");
  if (node.type === "arrow_function") modifiers.push("arrow");
  if (node.has("?")) modifiers.push("?");
  if (receiver) modifiers.push("bound");
  return build.func(node, {
    id,
    parameters,
    returns: l.type(node.get("return_type")),
    generics: l.types(node.get("type_parameters")?.children),
    body: l.maybe(node.get("body")),
    modifiers,
    decorators: l.many(node.ofType("decorator")),
  });
};

/** In TypeScript's grammar a method's decorators stand before it in the class body. */
function membersOf(body: Concrete | undefined, l: Lowering): Node[] {
  const members: Node[] = [];
  let decorators: Node[] = [];
  for (const child of body?.children ?? []) {
    // An enum's member with no value is a bare name.
    const member = child.type === "property_identifier" ? field(child, l) : l.one(child);
    if (child.type === "decorator") {
      decorators.push(member);
      continue;
    }
    if ("decorators" in member) member.decorators.push(...decorators);
    decorators = [];
    members.push(member);
  }
  return members;
}

function basesOf(node: Concrete): Concrete[] {
  const clauses = node.ofType("class_heritage", "extends_type_clause").flatMap((heritage) => heritage.children);
  return clauses.flatMap((clause) => {
    if (clause.type === "extends_clause") return clause.all("value");
    return clause.type === "implements_clause" ? clause.children : [clause];
  });
}

const type =
  (flavor: Class["flavor"]): Lower =>
  (node, l) => {
    const value = node.get("value");
    const isShape = value?.type === "object_type";
    return build.classOf(node, flavor, {
      id: l.name(node.get("name")),
      bases: l.types(value && !isShape ? [value] : basesOf(node)),
      generics: l.types(node.get("type_parameters")?.children),
      members: membersOf(isShape ? value : node.get("body"), l),
      modifiers: modifiersOf(node, l),
      decorators: l.many(node.ofType("decorator")),
    });
  };

const field = (node: Concrete, l: Lowering): Node => {
  const key = node.get("name") ?? node.get("property") ?? node;
  return build.assign(node, build.name(key, keyOf(key, l) ?? ""), l.maybe(node.get("value")), {
    declares: true,
    type: l.type(node.get("type")),
    modifiers: modifiersOf(node, l),
    decorators: l.many(node.ofType("decorator")),
  });
};

/** The module of `require("x")` or `await import("x")`. */
function requiredModule(value: Node | null): string | null {
  const call = value?.kind === "unary" && value.operator === "await" ? value.operand : value;
  if (call?.kind !== "call" || call.callee.kind !== "name") return null;
  const loads = call.callee.name === (call === value ? "require" : "import");
  return loads ? stringValue(call.args[0]) : null;
}

function importedNames(target: Node, member: string | null): ImportedName[] {
  if (target.kind === "name") return [{ name: member ?? "*", alias: target.name }];
  if (target.kind !== "collection" || member !== null) return [];
  return target.items.flatMap((item) =>
    item.kind === "pair" && item.key && item.value.kind === "name" ? [{ name: item.key, alias: item.value.name }] : [],
  );
}

const variables: Lower = (node, l) =>
  node.ofType("variable_declarator").map((declarator) => {
    const target = l.part(declarator, "name");
    const value = l.maybe(declarator.get("value"));
    const module = requiredModule(value?.kind === "member" ? value.object : value);
    const names = module === null ? [] : importedNames(target, value?.kind === "member" ? value.name : null);
    if (names.length > 0) return build.importOf(declarator, module, { names, modifiers: ["require"] });
    const span = { start: node.children[0] === declarator ? node.start : declarator.start, end: declarator.end };
    const modifiers = modifiersOf(node, l);
    return build.assign(span, target, value, { declares: true, type: l.type(declarator.get("type")), modifiers });
  });

function specifiers(clause: Concrete, l: Lowering): ImportedName[] {
  switch (clause.type) {
    case "identifier":
      return [{ name: "default", alias: l.text(clause) }];
    case "namespace_import":
    case "namespace_export":
    case "import_require_clause":
      return [{ name: "*", alias: l.text(clause.children[0]) }];
    case "import_specifier":
    case "export_specifier": {
      const name = keyOf(clause.get("name"), l) ?? "default";
      return [{ name, alias: keyOf(clause.get("alias"), l) ?? (clause.has("default") ? "default" : name) }];
    }
    default:
      return clause.children.flatMap((child) => specifiers(child, l));
  }
}

function isTypeOnly(node: Concrete): boolean {
  const named = node.children[0]?.children.length === 1 ? node.children[0].ofType("named_imports")[0] : undefined;
  return node.has("type") || (named?.children.every((specifier) => specifier.has("type")) ?? false);
}

const importStatement: Lower = (node, l) => {
  const clauses = node.ofType("import_clause", "import_require_clause");
  return build.importOf(node, keyOf(node.get("source") ?? clauses[0]?.get("source"), l), {
    names: clauses.flatMap((clause) => specifiers(clause, l)),
    modifiers: isTypeOnly(node) ? ["type"] : [],
  });
};

const exportStatement: Lower = (node, l) => {
  const modifiers = node.has("default") ? ["export", "default"] : ["export"];
  const declaration = node.get("declaration");
  if (declaration) {
    const declared = l.many([declaration]);
    for (const part of declared) {
      if ("modifiers" in part) part.modifiers.push(...modifiers);
      if ("decorators" in part) part.decorators.push(...l.many(node.ofType("decorator")));
    }
    return declared;
  }
  const value = node.get("value") ?? (node.has("=") ? node.children[0] : undefined);
  if (value) {
    const target = build.name({ start: node.start, end: node.start }, "default");
    return build.assign(node, target, l.one(value), { declares: true, modifiers: ["export"] });
  }
  return build.importOf(node, keyOf(node.get("source"), l), {
    names: node.ofType("export_clause", "namespace_export").flatMap((clause) => specifiers(clause, l)),
    wildcard: node.has("*"),
    modifiers: node.has("type") ? ["export", "type"] : ["export"],
  });
};

export const declarations: Record<string, Lower> = {
  ...each("function_declaration function_expression function_signature arrow_function", func),
  ...each("generator_function generator_function_declaration", func),
  ...each("method_definition method_signature abstract_method_signature call_signature construct_signature", func),
  ...each("class class_declaration abstract_class_declaration", type("class")),
  interface_declaration: type("interface"),
  enum_declaration: type("enum"),
  type_alias_declaration: type("alias"),
  ...each("public_field_definition field_definition property_signature enum_assignment", field),
  ...each("lexical_declaration variable_declaration using_declaration", variables),
  ...each("internal_module module", (node, l) =>
    build.namespace(node, l.text(node.get("name")), l.many(node.get("body")?.children)),
  ),
  import_statement: importStatement,
  export_statement: exportStatement,
};
