import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering } from "../../code/syntax/lowering.ts";
import type { Node, Span } from "../../code/syntax/nodes.ts";
import { stringValue } from "../../code/syntax/shapes.ts";
import { at, entry } from "../parts.ts";

const RAISES = /^(raise|fail)$/;

/** The value of `return a, b` and the like. */
export function oneOrAll(span: Span, values: Node[]): Node | null {
  return values.length > 1 ? build.collection(span, values) : (values[0] ?? null);
}

function calleeOf(node: Concrete, l: Lowering): Node {
  const method = node.get("method");
  const receiver = l.maybe(node.get("receiver"));
  if (!receiver) return method ? as.name(method, l) : l.part(node, "method");
  // `a.()` is short for `a.call()`.
  const end = method?.end ?? node.get("arguments")?.start ?? node.end;
  return build.member({ start: node.start, end }, receiver, method ? l.text(method) : "call");
}

const call: Lower = (node, l) => {
  const callee = calleeOf(node, l);
  const args = l.many([...(node.get("arguments")?.children ?? []), ...node.all("block")]);
  const command = callee.kind === "name" ? callee.name : "";
  if (RAISES.test(command)) return build.jump(node, "throw", oneOrAll(node, args));
  const module = command === "require" || command === "require_relative" ? stringValue(args[0]) : null;
  if (module === null || args.length > 1) return build.call(node, callee, args);
  return build.importOf(node, module, { modifiers: command === "require" ? [] : ["relative"] });
};

/** On the left of `=`, `a.b` is no call. */
function target(node: Concrete, l: Lowering): Node {
  return node.type === "call" ? calleeOf(node, l) : l.one(node);
}

const assignment: Lower = (node, l) => {
  const left = node.get("left");
  const declares = left?.type === "constant" && node.has("=");
  const parts = { operator: node.tokens[0], declares, modifiers: declares ? ["const"] : [] };
  return build.assign(node, left ? target(left, l) : l.part(node, "left"), l.part(node, "right"), parts);
};

const pair: Lower = (node, l) => {
  const key = l.part(node, "key");
  // `a:` alone is short for `a: a`, in a pattern too.
  return entry(node, key, l.maybe(node.get("value")) ?? build.name(key, stringValue(key) ?? ""));
};

const template = (node: Concrete, l: Lowering): Node => build.template(node, l.many(node.children));

function shell(node: Concrete, command: Node): Node {
  return build.call(node, build.name(at(node.start), "`"), [command]);
}

const heredoc: Lower = (node, l) => {
  const text = build.template(node, l.many(node.children[0]?.children));
  return l.text(node).endsWith("`") ? shell(node, text) : text;
};

const regex: Lower = (node, l) => {
  const text = template(node, l);
  return text.kind === "literal" ? build.literal(node, "regex", text.value) : build.other(node, "regex", [text]);
};

export const expressions: Record<string, Lower> = {
  identifier: (node, l) => (RAISES.test(l.text(node)) ? build.jump(node, "throw", null) : as.name(node, l)),
  ...each("constant global_variable file line", as.name),
  self: as.named("this"),
  super: (node, l) => build.call(node, as.name(node, l), []),
  ...each("instance_variable class_variable", (node, l) =>
    build.member(node, build.name(at(node.start), "this"), l.text(node)),
  ),
  scope_resolution: (node, l) =>
    node.get("scope") ? as.member("scope", "name")(node, l) : build.name(node, l.text(node.get("name"))),
  ...each("integer float rational complex", as.literal("number")),
  ...each("true false", as.literal("boolean")),
  nil: as.literal("null"),
  ...each("string_content heredoc_content escape_sequence hash_key_symbol", as.literal("string")),
  ...each("simple_symbol character", (node, l) => build.literal(node, "string", l.text(node).slice(1))),
  ...each("string delimited_symbol bare_string bare_symbol heredoc_body", template),
  chained_string: (node, l) => build.template(node, l.many(node.children.flatMap((string) => string.children))),
  heredoc_beginning: heredoc,
  heredoc_end: as.nothing,
  subshell: (node, l) => shell(node, template(node, l)),
  regex,
  ...each("interpolation parenthesized_statements pattern in", as.children),
  element_reference: (node, l) => build.index(node, l.part(node, 0), oneOrAll(node, l.many(node.children.slice(1)))),
  call,
  yield: (node, l) => {
    const value = oneOrAll(node, l.many(node.children[0]?.children));
    return build.unary(node, "yield", value ?? build.collection(at(node.end), []));
  },
  ...each("array hash string_array symbol_array right_assignment_list destructured_parameter", as.collection),
  ...each("left_assignment_list destructured_left_assignment", (node, l) => {
    const targets = node.children.map((child) => target(child, l));
    return build.collection(node, targets);
  }),
  ...each("pair keyword_pattern", pair),
  ...each("splat_argument hash_splat_argument forward_argument rest_assignment", as.unary("...")),
  ...each("splat_parameter hash_splat_parameter", as.unary("...")),
  block_argument: as.unary("&"),
  unary: (node, l) => as.unary(node.has("not") ? "!" : undefined)(node, l),
  binary: as.binary({ and: "&&", or: "||" }),
  ...each("assignment operator_assignment", assignment),
};
