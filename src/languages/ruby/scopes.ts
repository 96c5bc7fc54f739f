import { Binder, Scope, type Scopes, type Visit, visiting } from "../../code/names/scopes.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import type { SyntaxTree } from "../../code/syntax/tree.ts";

const TARGET = /^(left_assignment_list|destructured_(left_assignment|parameter)|rest_assignment|exception_variable)$/;

function target(node: Concrete | undefined, b: Binder): void {
  if (node?.type === "identifier") b.declare(node);
  else if (node?.type === "constant") b.declare(node, b.file);
  else if (node && TARGET.test(node.type)) for (const child of node.children) target(child, b);
  else b.visit(node);
}

function declareCaptures(node: Concrete | undefined, b: Binder): void {
  if (node?.type === "identifier" || node?.type === "hash_key_symbol") b.declare(node);
  if (node?.type === "constant") b.declare(node, b.file);
  for (const child of node?.children ?? []) declareCaptures(child, b);
}

const visits = new Map(
  Object.entries<Visit>({
    identifier: (node, b) => b.use(node),
    constant: (node, b) => b.use(node, { role: "type", scope: b.file }),
    scope_resolution: (node, b) => {
      b.visit(node.get("scope"));
      if (node.get("scope") && node.get("name")?.type === "constant") b.visit(node.get("name"));
    },
    ...visiting("method singleton_method class module singleton_class", (node, b) => {
      if (node.get("name")?.type === "constant") b.declare(node.get("name"), b.file);
      b.within(node, "closed", () => b.children(node, "name", "object"));
    }),
    ...visiting("block do_block lambda", (node, b) => b.within(node, "block", () => b.children(node))),
    ...visiting("method_parameters block_parameters lambda_parameters", (node, b) => {
      for (const one of node.children) {
        target(one.get("name") ?? one, b);
        b.visit(one.get("value"));
      }
    }),
    ...visiting("assignment operator_assignment for", (node, b) => {
      target(node.get("left") ?? node.get("pattern"), b);
      b.children(node, "left", "pattern");
    }),
    exception_variable: target,
    ...visiting("in_clause match_pattern test_pattern", (node, b) => {
      declareCaptures(node.get("pattern"), b);
      b.children(node, "pattern");
    }),
    regex: (node, b) => {
      for (const [, name] of b.textOf(node).matchAll(/\(\?<(\w+)>/g)) b.declare(node, b.scope, name);
      b.children(node);
    },
    call: (node, b) => b.children(node, "method"),
    unary: (node, b) => (node.has("defined?") ? declareCaptures(node, b) : b.children(node)),
    ...visiting("alias undef", () => {}),
  }),
);

export function scopesOf({ text, concrete }: SyntaxTree): Scopes {
  const binder = new Binder(text, visits);
  binder.visit(concrete);
  // A word is a variable only below its first assignment. Above that it is a call.
  for (const use of binder.uses) {
    const bindings = use.role === "value" ? use.scope.visible.flatMap(({ names }) => names.get(use.name) ?? []) : [];
    if (bindings.length > 0 && bindings.every(({ start }) => start > use.start))
      use.scope = new Scope("closed", use.scope.owner.span, null);
  }
  return binder;
}
