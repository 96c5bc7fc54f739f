import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import type { Lowering } from "../../code/syntax/lowering.ts";
import type { Handler, Node } from "../../code/syntax/nodes.ts";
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
export function bodyOf(node: Concrete, l: Lowering): Node {
  const body = l.maybe(node.get("body")) ?? build.block(at(node.end), []);
  return body.kind === "try" ? build.block(body, [body]) : body;
}
