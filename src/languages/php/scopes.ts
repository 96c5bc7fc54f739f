import { Binder, type Scopes, type Visit, visiting } from "../../code/names/scopes.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import type { SyntaxTree } from "../../code/syntax/tree.ts";

/** Functions and methods of PHP and its common libraries that fill an argument. */
const FILLS_ARGUMENTS =
  /^(preg_(match|replace|filter)\w*|str_i?replace|(mb_)?parse_str|mb_ereg\w*|exec|system|passthru|proc_open|p?fsockopen|[sf]scanf|similar_text|settype|headers_sent|is_callable|flock|getimagesize\w*|getopt|getmxrr|dns_get_\w+|(openssl|pcntl|socket|stream|ldap|apcu?|curl_multi|xml_parse|msg|sodium|oci|mysqli_stmt|ftp|exif|grapheme|idn|numfmt)_\w+|bind_?(result|param|column)|(is)?match(All)?\w*)$/i;

/** How many arguments such a function only reads, before any that it fills. */
function inputsOf(name: string): number {
  if (/^(preg_(replace(_callback)?|filter)|str_i?replace)$/.test(name)) return 3;
  return name.startsWith("preg_") ? 2 : 0;
}

/** Projects also declare functions of these families, as stand-ins for newer releases or for missing extensions. */
const LIBRARY_PREFIX =
  /^(array|class|create|ctype|curl|date|debug|error|file|filter|func|hash|html|http|iconv|image|json|mysqli?|openssl|parse|password|preg|random|register|session|sodium|stream|strip|substr|utf8)_/;

/** PHP's own functions that start as a project's may. */
const LIBRARY_FUNCTION =
  /^((trigger|user)_error|(call|forward)_\w+|count_chars|chunk_split|convert_\w+|disk_\w+|function_exists|headers?_\w+|highlight_\w+|ignore_user_abort|memory_get_\w+|(method|property|interface|trait|enum)_exists|mime_content_type|move_uploaded_file|number_format|output_\w+|print_r|restore_\w+|shell_exec|show_source|time(zone)?_\w+|token_\w+|version_compare|base_convert|connection_\w+|(ldap|imap|socket|posix|pcntl|proc|exif|libxml|simplexml|iterator|locale|opcache)_\w+)$/;

/** Calls `bind` for each variable that a target gives a value. Writing to an element makes the array. */
function target(node: Concrete | undefined, b: Binder, bind: (name: Concrete) => void): void {
  if (node?.type === "variable_name") bind(node);
  else if (node?.type === "subscript_expression") {
    target(node.children[0], b, bind);
    b.visit(node.children[1]);
  } else if (node && /^(list_literal|pair|by_ref|array_(creation_expression|element_initializer))$/.test(node.type))
    for (const child of node.children) target(child, b, bind);
  else {
    if (node?.type === "dynamic_variable_name") b.scope.isOpen = true;
    b.visit(node);
  }
}

/** Calls `take` for the variable that a chain of elements and fields starts with. */
function head(node: Concrete | undefined, b: Binder, take: (name: Concrete) => void): void {
  if (node?.type === "variable_name") take(node);
  else if (node && /^(argument|(subscript|parenthesized|(nullsafe_)?member_access)_expression)$/.test(node.type)) {
    head(node.children[0], b, take);
    for (const child of node.children.slice(1)) b.visit(child);
  } else b.visit(node);
}

/** The code asks whether the variable exists, so it may well not. */
const probe = (node: Concrete | undefined, b: Binder): void => head(node, b, (name) => b.probe(name));
const declare = (node: Concrete | undefined, b: Binder): void => head(node, b, (name) => b.declare(name));

function useClass(node: Concrete | undefined, b: Binder): void {
  if (node?.type === "name") b.use(node, { role: "type", scope: b.file });
  else if (node?.type === "qualified_name") {
    // Without a `\` before it, its first part is looked up as a class is.
    const first = /^\w+/.exec(b.textOf(node))?.[0];
    if (first) b.use({ start: node.start, end: node.start + first.length }, { role: "type", scope: b.file });
  } else b.visit(node);
}

/** A bare word is a constant. PHP and its libraries write theirs in capitals, so only the others are followed. */
function operand(node: Concrete | undefined, b: Binder): void {
  if (node?.type !== "name") b.visit(node);
  else if (/^[a-z]/.test(b.textOf(node))) b.use(node);
}

const operands: Visit = (node, b) => {
  for (const child of node.children) child.field === "name" ? b.visit(child) : operand(child, b);
};

const func: Visit = (node, b) => {
  const captured = node.ofType("anonymous_function_use_clause").flatMap((clause) => clause.children);
  for (const one of captured)
    if (one.type === "by_ref") b.declare(one.children[0]);
    else b.visit(one);
  b.within(node, node.type === "arrow_function" ? "function" : "closed", () => {
    for (const one of captured) b.declare(one.type === "by_ref" ? one.children[0] : one);
    if (node.type === "property_hook") b.declare(node, b.scope, "$value");
    for (const child of node.children) if (child.type !== "anonymous_function_use_clause") b.visit(child);
  });
};

/** PHP's own functions are too many to list, so only those are followed that are named unlike them. */
function mayBeOwnFunction(name: string, b: Binder): boolean {
  if (LIBRARY_FUNCTION.test(name)) return false;
  if (/^[a-z]+[A-Z]/.test(name) || (/^[a-z]{4,}_/.test(name) && !LIBRARY_PREFIX.test(name))) return true;
  return b.scope.names.has(`$${name}`) && b.textOf(b.scope.span).includes(`$${name}(`);
}

const call: Visit = (node, b) => {
  const callee = node.get("function") ?? node.get("name") ?? node.ofType("name", "qualified_name")[0];
  const name = b.textOf(callee).replace(/^.*\\/, "");
  const isFunction = node.type === "function_call_expression";
  const [list] = node.ofType("arguments");
  for (const child of node.children) {
    if (child.field === "scope" || (node.type === "object_creation_expression" && child !== list)) useClass(child, b);
    else if (child.field === "object") operand(child, b);
    else if (child !== list) b.visit(child);
  }
  if (isFunction && callee?.type === "name" && mayBeOwnFunction(name, b)) b.use(callee);
  if (isFunction && /^(extract|eval)$/i.test(name)) b.scope.isOpen = true;
  // With no second argument, older releases make variables of what it parses.
  if (isFunction && name === "parse_str" && list?.children.length === 1) b.scope.isOpen = true;
  for (const [position, argument] of (list?.children ?? []).entries()) {
    const value = argument.children.at(-1);
    const listed = isFunction && name === "compact" && value?.type === "string" ? value.children[0] : undefined;
    if (isFunction && /^(isset|empty)$/i.test(name)) probe(argument, b);
    else if (listed) b.use(listed, { name: `$${b.textOf(listed)}` });
    // These take the constant's name as a text.
    else if (value?.type === "name" && position === 0 && /^defined?$/i.test(name)) b.use(value);
    else if (value?.type === "name") operand(value, b);
    else if (value?.type !== "variable_name") b.visit(argument);
    else if (FILLS_ARGUMENTS.test(name) && (position >= inputsOf(name) || argument.get("name"))) b.declare(value);
    else
      b.use(value, {
        passedTo: node.type === "object_creation_expression" ? "__construct" : name,
        passedAt: argument.get("name") ? undefined : position,
      });
  }
};

const visits = new Map(
  Object.entries<Visit>({
    variable_name: (node, b) => b.use(node),
    ...visiting("function_definition method_declaration anonymous_function arrow_function property_hook", func),
    ...visiting(
      "simple_parameter variadic_parameter property_promotion_parameter static_variable_declaration",
      (node, b) => {
        target(node.get("name"), b, (name) => b.declare(name));
        b.children(node, "name");
      },
    ),
    property_element: () => {},
    ...visiting("return_statement echo_statement parenthesized_expression unary_op_expression", operands),
    ...visiting("member_access_expression conditional_expression array_element_initializer", operands),
    subscript_expression: ({ children: [array, index] }, b) => {
      operand(array, b);
      operand(index, b);
    },
    // In a string, a bare index is a key.
    ...visiting("encapsed_string heredoc_body shell_command_expression", (node, b) => {
      for (const part of node.children)
        for (const one of part.type === "subscript_expression" ? part.children : [part]) b.visit(one);
    }),
    ...visiting("global_declaration by_ref error_suppression_expression", (node, b) => {
      for (const child of node.children) declare(child, b);
    }),
    unset_statement: (node, b) => {
      for (const child of node.children) probe(child, b);
    },
    assignment_expression: (node, b) => {
      target(node.get("left"), b, (name) => b.assign(name, node.end));
      operand(node.get("right"), b);
    },
    reference_assignment_expression: (node, b) => {
      for (const child of node.children) target(child, b, (name) => b.declare(name));
    },
    augmented_assignment_expression: (node, b) => {
      if (node.has("??=")) declare(node.get("left"), b);
      else b.visit(node.get("left"));
      b.visit(node.get("right"));
    },
    binary_expression: (node, b) => {
      if (node.has("??")) probe(node.get("left"), b);
      else operand(node.get("left"), b);
      if (node.has("instanceof")) useClass(node.get("right"), b);
      else operand(node.get("right"), b);
    },
    foreach_statement: (node, b) => {
      const [iterable, variable, ...rest] = node.children;
      target(variable, b, (name) => b.assign(name, name.end));
      for (const child of [iterable, ...rest]) b.visit(child);
    },
    catch_clause: (node, b) => {
      const from = b.uses.length;
      b.visit(node.get("type"));
      for (const use of b.uses.slice(from)) use.isCaught = true;
      b.declare(node.get("name"));
      b.visit(node.get("body"));
    },
    // Included code shares the function's variables, and `goto` makes paths that blocks do not show.
    ...visiting(
      "include_expression include_once_expression require_expression require_once_expression goto_statement",
      (node, b) => {
        b.scope.isOpen ||= b.scope !== b.file;
        b.children(node);
      },
    ),
    ...visiting("function_call_expression member_call_expression nullsafe_member_call_expression", call),
    ...visiting("scoped_call_expression object_creation_expression", call),
    ...visiting("scoped_property_access_expression class_constant_access_expression", (node, b) =>
      useClass(node.children[0], b),
    ),
    ...visiting("named_type base_clause class_interface_clause use_declaration", (node, b) => {
      for (const child of node.children) if (child.type !== "use_list") useClass(child, b);
    }),
    ...visiting("class_declaration interface_declaration trait_declaration enum_declaration", (node, b) => {
      b.declare(node.get("name"), b.file);
      b.children(node);
    }),
    namespace_use_clause: (node, b) => {
      const last = node.children.at(-1);
      b.declare(last?.type === "qualified_name" ? last.children.at(-1) : last, b.file);
    },
  }),
);

export function scopesOf({ text, concrete }: SyntaxTree): Scopes {
  const binder = new Binder(text, visits);
  binder.visit(concrete);
  return binder;
}
