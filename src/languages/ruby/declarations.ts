import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { each, type Lower, type Lowering } from "../../code/syntax/lowering.ts";
import type { Class, Func, Handler, Node, Parameter, Type } from "../../code/syntax/nodes.ts";
import { descendants, stringValue } from "../../code/syntax/shapes.ts";
import { at } from "../parts.ts";

function handler(clause: Concrete, l: Lowering): Handler {
  return build.handler(clause, {
    types: l.types(clause.get("exceptions")?.children),
    variable: l.maybe(clause.get("variable")?.children[0]),
    body: l.many(clause.get("body")?.children),
  });
}

/** The statements of `begin`, `def` or `do`: a try if they have `rescue` or `ensure` clauses, else a block. */
export function guarded(node: Concrete, l: Lowering): Node {
  const [firstClause] = node.ofType("rescue", "ensure");
  if (!firstClause) return build.block(node, l.many(node.children));
  const inBody = node.children.filter((child) => child.type !== "rescue" && child.type !== "ensure");
  const otherwise = inBody.filter((child) => child.type === "else");
  const statements = l.many(inBody.filter((child) => child.type !== "else"));
  const end = Math.max(firstClause.start, statements.at(-1)?.end ?? 0);
  const body = build.block({ start: node.start, end }, statements);
  return build.tryOf(node, {
    body: otherwise.length > 0 ? build.other(node, "try_else", [body, ...l.many(otherwise)]) : body,
    handlers: node.ofType("rescue").map((clause) => handler(clause, l)),
    finalizer: l.maybe(node.ofType("ensure")[0]),
  });
}

/** The grammar has no node for an empty body, which would read as a signature alone. */
function bodyOf(node: Concrete, l: Lowering): Node {
  const body = l.maybe(node.get("body")) ?? build.block(at(node.end), []);
  return body.kind === "try" ? build.block(body, [body]) : body;
}

const VISIBILITY = /^(public|protected|private)$/;
const SECTION = /^(public|protected|private|module_function)$/;

/** A constant's path. One that starts at the top level, as `::A` does, starts with `.`. */
export function lowerType(node: Concrete, l: Lowering): Type {
  const inner = node.type === "call" ? (node.get("receiver") ?? node.get("method")) : undefined;
  if (node.type === "self") return build.type(node, "this");
  return build.type(node, inner ? lowerType(inner, l).name : l.text(node).replaceAll("::", "."));
}

function parameter(node: Concrete, l: Lowering): Parameter {
  if (node.type === "identifier" || node.type === "destructured_parameter") return build.parameter(node, l.one(node));
  const isSplat = node.type === "splat_parameter" || node.type === "forward_parameter";
  const isBlock = node.type === "block_parameter";
  return build.parameter(node, l.name(node.get("name")) ?? build.name(at(node.end), "_"), {
    fallback: l.maybe(node.get("value")),
    optional: isBlock,
    gathers: isSplat ? "positional" : node.type === "hash_splat_parameter" ? "keyword" : null,
    modifiers: isBlock ? ["block"] : node.type === "keyword_parameter" ? ["keyword-only"] : [],
  });
}

function parametersOf(node: Concrete, l: Lowering): Parameter[] {
  const list = node.get("parameters")?.children ?? [];
  const passed = list.filter((child) => child.field !== "locals" && child.type !== "hash_splat_nil");
  return passed.map((child) => parameter(child, l));
}

const method: Lower = (node, l) => {
  const id = l.name(node.get("name"));
  const modifiers = node.type === "singleton_method" ? ["static"] : id?.name === "initialize" ? ["constructor"] : [];
  return build.func(node, { id, parameters: parametersOf(node, l), body: bodyOf(node, l), modifiers });
};

/** The name of a call with no receiver, or of a bare word, which may be one. */
function commandOf(node: Concrete, l: Lowering): string {
  if (node.type === "identifier") return l.text(node);
  return node.type === "call" && !node.get("receiver") ? l.text(node.get("method")) : "";
}

function mark(member: Func, word: string): void {
  if (word === "module_function") member.modifiers.push("static");
  else if (word) member.modifiers = [...member.modifiers.filter((modifier) => !VISIBILITY.test(modifier)), word];
}

/** `private :a` marks a method that is already among `members`, and `private def a` adds one. */
function markArguments(args: Node[], command: string, members: Node[]): void {
  const isStatic = command.endsWith("_class_method");
  for (const argument of args) {
    const name = stringValue(argument);
    if (name === null) members.push(argument);
    const isNamed = (member: Node): boolean =>
      member.kind === "function" && member.id?.name === name && member.modifiers.includes("static") === isStatic;
    const target = name === null ? argument : members.findLast(isNamed);
    if (target?.kind === "function") mark(target, command.replace("_class_method", ""));
  }
}

/** A concern's `class_methods do` gives its methods to the class that includes it. */
function markStatic(call: Node): void {
  for (const one of descendants(call, "function")) if (one.id) one.modifiers.unshift("static");
}

/** A class body is code that runs: visibility and mixins are calls in it. */
function readBody(node: Concrete, l: Lowering): { members: Node[]; mixins: Type[] } {
  const members: Node[] = [];
  const mixins: Type[] = [];
  let section = "";
  for (const child of node.get("body")?.children ?? []) {
    const command = commandOf(child, l);
    const args = child.get("arguments")?.children ?? [];
    if (SECTION.test(command) && args.length === 0) section = command;
    else if (SECTION.test(command.replace("_class_method", ""))) markArguments(l.many(args), command, members);
    else if (/^(include|extend|prepend)$/.test(command)) {
      for (const type of l.types(args)) mixins.push(type);
      for (const call of l.many(args.filter((argument) => argument.type === "call"))) members.push(call);
    } else {
      for (const member of l.many([child])) {
        if (member.kind === "function" && child.type === "method") mark(member, section);
        if (command === "class_methods") markStatic(member);
        members.push(member);
      }
    }
  }
  return { members, mixins };
}

const type =
  (flavor: Class["flavor"]): Lower =>
  (node, l) => {
    const name = l.type(node.get("name"));
    const superclass = node.get("superclass")?.children ?? [];
    const { members, mixins } = readBody(node, l);
    return build.classOf(node, flavor, {
      id: name && build.name(name, name.name),
      bases: [...l.types(superclass), ...mixins],
      // A computed superclass, such as `Struct.new(:a)`, is a call as well.
      members: [...l.many(superclass.filter((base) => base.type === "call")), ...members],
    });
  };

const singletonClass: Lower = (node, l) => {
  const { members, mixins } = readBody(node, l);
  for (const member of members) if (member.kind === "function") member.modifiers.unshift("static");
  return [...l.many(node.all("value").filter((owner) => owner.type !== "self")), ...mixins, ...members];
};

export const declarations: Record<string, Lower> = {
  ...each("method singleton_method", method),
  ...each("block do_block", (node, l) =>
    build.func(node, { parameters: parametersOf(node, l), body: bodyOf(node, l), modifiers: ["block"] }),
  ),
  lambda: (node, l) =>
    build.func(node, { parameters: parametersOf(node, l), body: bodyOf(node.get("body") ?? node, l) }),
  class: type("class"),
  module: type("module"),
  singleton_class: singletonClass,
};
