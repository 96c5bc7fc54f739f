import { Binder, type Scope, type Scopes, type Visit, visiting } from "../../code/names/scopes.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import type { SyntaxTree } from "../../code/syntax/tree.ts";

const STRICT = /^(import\s*[\w{*"']|export\s|\s*["']use strict["'])/m;
const COMMON_JS = /^(module\.exports|exports\.\w+) =/m;
const GLOBALS_COMMENT = /^\/[*/]\s*globals?\s+([^*]*)/;

/** Calls `bind` for each name of a pattern, and visits the expressions in it. */
function pattern(node: Concrete | undefined, b: Binder, bind: (name: Concrete) => void): void {
  switch (node?.type) {
    case "identifier":
    case "shorthand_property_identifier_pattern":
      bind(node);
      break;
    case "pair_pattern":
      b.visit(node.get("key"));
      pattern(node.get("value"), b, bind);
      break;
    case "assignment_pattern":
    case "object_assignment_pattern":
      pattern(node.get("left"), b, bind);
      b.visit(node.get("right"));
      break;
    case "required_parameter":
    case "optional_parameter":
      pattern(node.get("pattern") ?? node.get("name"), b, bind);
      b.children(node, "pattern", "name");
      break;
    case "formal_parameters":
    case "object_pattern":
    case "array_pattern":
    case "rest_pattern":
      for (const child of node.children) pattern(child, b, bind);
      break;
    default:
      b.visit(node);
  }
}

const declareAll = (node: Concrete | undefined, b: Binder, scope: Scope = b.scope): void =>
  pattern(node, b, (name) => b.declare(name, scope));

const modes = new WeakMap<Binder, "strict" | "module" | "script">();

/** Outside strict mode, assigning to an undeclared name makes a global. Only a module's functions never mean to. */
function assignTo(target: Concrete | undefined, b: Binder): void {
  const mode = modes.get(b) ?? (STRICT.test(b.text) ? "strict" : COMMON_JS.test(b.text) ? "module" : "script");
  modes.set(b, mode);
  pattern(target, b, (name) => {
    if (mode === "strict") b.use(name);
    else if (mode === "module" && b.scope.owner !== b.file) b.use(name, { makesGlobal: true });
    else if (!b.scope.mayHave(b.textOf(name))) b.declare(name, b.file);
  });
}

const func: Visit = (node, b) =>
  b.within(node, "function", () => {
    const name = node.get("name");
    if (name?.type === "identifier") b.declare(name);
    else b.visit(name);
    declareAll(node.get("parameters") ?? node.get("parameter"), b);
    b.children(node, "name", "parameters", "parameter");
  });

const block: Visit = (node, b) => b.within(node, "block", () => b.children(node));

const variables: Visit = (node, b) => {
  for (const declarator of node.children) {
    declareAll(declarator.get("name"), b, node.type === "variable_declaration" ? b.scope.owner : b.scope);
    b.children(declarator, "name");
  }
};

const nameThenRest: Visit = (node, b) => {
  b.declare(node.get("name") ?? node.children[0]);
  for (const child of node.children.slice(1)) b.visit(child);
};

const visits = new Map(
  Object.entries<Visit>({
    ...visiting("identifier shorthand_property_identifier", (node, b) => b.use(node)),
    type_identifier: (node, b) => b.use(node, { role: "annotation" }),
    nested_type_identifier: () => {},
    ...visiting("function_declaration generator_function_declaration function_signature", (node, b) => {
      b.declare(node.get("name"), b.scope.owner);
      func(node, b);
    }),
    ...visiting("function_expression generator_function arrow_function method_definition class_static_block", func),
    ...visiting("method_signature abstract_method_signature call_signature construct_signature", func),
    ...visiting("function_type constructor_type", func),
    ...visiting(
      "class_declaration abstract_class_declaration interface_declaration type_alias_declaration",
      (node, b) => {
        b.declare(node.get("name"));
        block(node, b);
      },
    ),
    class: (node, b) =>
      b.within(node, "block", () => {
        b.declare(node.get("name"));
        b.children(node, "name");
      }),
    enum_declaration: (node, b) => b.declare(node.get("name")),
    // Namespaces of one name merge, so their names are taken to be the file's.
    ...visiting("internal_module module", (node, b) => {
      b.declare(node.get("name"), b.scope, b.textOf(node.get("name")).split(".", 1).join());
      for (const statement of node.get("body")?.children ?? []) b.visit(statement);
    }),
    ambient_declaration: (node, b) => {
      const { length } = b.uses;
      for (const child of node.children) b.children(child.type === "statement_block" ? child : node);
      b.uses.length = length;
    },
    ...visiting("statement_block for_statement switch_body", block),
    ...visiting("lexical_declaration variable_declaration using_declaration", variables),
    for_in_statement: (node, b) =>
      b.within(node, "block", () => {
        if (node.has("var")) declareAll(node.get("left"), b, b.scope.owner);
        else if (node.has("let") || node.has("const") || node.has("using")) declareAll(node.get("left"), b);
        else assignTo(node.get("left"), b);
        b.children(node, "left");
      }),
    catch_clause: (node, b) =>
      b.within(node, "block", () => {
        declareAll(node.get("parameter"), b);
        b.children(node, "parameter");
      }),
    assignment_expression: (node, b) => {
      // The grammar reads `using x = …` as an assignment.
      if (node.has("using")) declareAll(node.get("left"), b);
      else assignTo(node.get("left"), b);
      b.visit(node.get("right"));
    },
    with_statement: (_node, b) => {
      b.scope.isOpen = true;
    },
    unary_expression: (node, b) => {
      let operand = node.children[0];
      while (operand?.type === "parenthesized_expression") operand = operand.children[0];
      const isProbed = node.has("typeof") && operand?.type === "identifier";
      if (!isProbed) b.children(node);
      else if (!b.scope.mayHave(b.textOf(operand))) b.declare(operand, b.file);
    },
    ...visiting("import_clause namespace_import import_require_clause", (node, b) => {
      for (const child of node.children)
        if (child.type === "identifier") b.declare(child);
        else b.visit(child);
    }),
    import_specifier: (node, b) => b.declare(node.get("alias") ?? node.get("name")),
    ...visiting("import_alias type_parameter infer_type mapped_type_clause", nameThenRest),
    export_statement: (node, b) => {
      if (!node.get("source") && !node.has("namespace")) b.children(node);
    },
    export_specifier: (node, b) => b.visit(node.get("name")),
    // The labels of a tuple type, and the key of an index signature.
    ...visiting("required_parameter optional_parameter index_signature", (node, b) => b.children(node, "name")),
    ...visiting("jsx_opening_element jsx_self_closing_element", (node, b) => {
      const isHtml = /^[a-z][^.]*$/.test(b.textOf(node.get("name")));
      b.children(node, isHtml ? "name" : "");
    }),
    ...visiting("jsx_closing_element jsx_namespace_name import_attribute", () => {}),
  }),
);

export function scopesOf({ text, concrete, comments }: SyntaxTree): Scopes {
  const binder = new Binder(text, visits);
  binder.visit(concrete);
  for (const comment of comments) {
    const listed = GLOBALS_COMMENT.exec(binder.textOf(comment))?.[1];
    for (const name of listed?.match(/[\w$]+/g) ?? []) binder.declare(comment, binder.file, name);
  }
  binder.file.isOpen ||= /(?<![\w.$])(eval|importScripts)\(|\/\*\s*eslint[^*]*\bno-undef\b/.test(text);
  return binder;
}
