import { Binder, type NameUse, Scope, type Scopes, type Visit, visiting } from "../../code/names/scopes.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { contains } from "../../code/syntax/shapes.ts";
import type { SyntaxTree } from "../../code/syntax/tree.ts";

const PATTERN =
  /^(parameters|lambda_parameters|pattern_list|as_pattern_target|parenthesized_expression|(tuple|list|list_splat|dictionary_splat)(_pattern)?)$/;
/** Code that can bind a name without spelling it. */
const BINDS_BY_TEXT =
  /(?<![\w.])(globals\(\)|(locals|vars)\(\)(\[|\.update)|exec(file)?\()|sys\.modules\[__name__\]|\bglobal_enum\b/;

/** The block under `if TYPE_CHECKING:`, at any depth. */
const CHECKED_ONLY = /^([ \t]*)if (?:\w+\.)?TYPE_CHECKING\b.*(?:\r?\n(?:\1[ \t].*|[ \t]*(?:#.*)?$))*/gm;

/** Calls `bind` for each name of a target, and visits the expressions in it. */
function target(node: Concrete | undefined, b: Binder, bind: (name: Concrete) => void): void {
  if (node?.type === "identifier") bind(node);
  else if (node && PATTERN.test(node.type)) for (const child of node.children) target(child, b, bind);
  else b.visit(node);
}

function declareTypeParameters(node: Concrete | undefined, b: Binder): void {
  for (const parameter of node?.children ?? []) {
    let name = parameter;
    while (name.children[0]) name = name.children[0];
    b.declare(name);
  }
}

/** These are looked up when the function is defined, unless annotations are deferred. */
const inSignatures = new WeakSet<NameUse>();

const func: Visit = (node, b) => {
  const name = node.get("name");
  if (name) b.assign(name, node.end);
  declareTypeParameters(node.get("type_parameters"), b);
  const parameters = node.get("parameters")?.children ?? [];
  // Defaults and annotations belong to the scope around the function.
  const { length } = b.uses;
  for (const one of parameters) for (const field of ["type", "value"]) b.visit(one.get(field));
  b.visit(node.get("return_type"));
  for (const use of b.uses.slice(length)) inSignatures.add(use);
  b.within(node, "function", () => {
    for (const one of parameters) {
      const own = one.get("name") ?? (one.type === "typed_parameter" ? one.children[0] : one);
      target(own, b, (parameter) => b.declare(parameter));
    }
    b.visit(node.get("body"));
  });
};

const comprehension: Visit = (node, b) => {
  const clauses = node.ofType("for_in_clause");
  for (const iterable of clauses[0]?.all("right") ?? []) b.visit(iterable);
  b.within(node, "block", () => {
    for (const child of node.children) {
      if (child.type !== "for_in_clause") b.visit(child);
      else if (child !== clauses[0]) b.children(child, "left");
    }
    for (const clause of clauses) target(clause.get("left"), b, (name) => b.declare(name));
  });
};

/** A lone name in a `case` captures; a dotted one or a class is looked up. */
function casePattern(node: Concrete, b: Binder, isClass = false): void {
  const [first] = node.children;
  if (node.type === "identifier") b.declare(node);
  else if (node.type === "dotted_name" && (isClass || node.children.length > 1)) b.visit(first);
  else
    for (const child of node.children.slice(node.type === "keyword_pattern" ? 1 : 0))
      casePattern(child, b, node.type === "class_pattern" && child === first);
}

/** What `__all__` lists has to exist, or `import *` fails. */
function useExported(list: Concrete | undefined, b: Binder): void {
  for (const item of list?.ofType("string") ?? []) {
    const [content] = item.ofType("string_content");
    if (content && /^\w+$/.test(b.textOf(content))) b.use(content, { role: "type" });
  }
}

const visits = new Map(
  Object.entries<Visit>({
    identifier: (node, b) => b.use(node),
    ...visiting("attribute member_type", (node, b) => b.visit(node.children[0])),
    keyword_argument: (node, b) => b.visit(node.get("value")),
    type: (node, b) => {
      const { length } = b.uses;
      b.children(node);
      for (const use of b.uses.slice(length)) use.role = "annotation";
    },
    ...visiting("function_definition lambda", func),
    class_definition: (node, b) => {
      const name = node.get("name");
      if (name) b.assign(name, node.end);
      declareTypeParameters(node.get("type_parameters"), b);
      b.visit(node.get("superclasses"));
      b.within(node, "class", () => b.visit(node.get("body")));
    },
    type_alias_statement: (node, b) => {
      const left = node.get("left");
      // The grammar also reads `type(x).name = value` this way.
      if (!/^type\s+\w/.test(b.textOf(node))) return;
      for (const name of b.textOf(left).match(/\w+/g) ?? []) b.declare(left, b.scope, name);
    },
    ...visiting("list_comprehension set_comprehension dictionary_comprehension generator_expression", comprehension),
    assignment: (node, b) => {
      const [left, right] = [node.get("left"), node.get("right")];
      // An annotation alone gives no value, though a `nonlocal` or a stub may stand behind it.
      target(left, b, (name) => (right ? b.assign(name, node.end) : b.declare(name)));
      b.children(node, "left");
      if (b.scope === b.file && b.textOf(left) === "__all__" && !b.text.includes("__getattr__")) useExported(right, b);
    },
    augmented_assignment: (node, b) => {
      b.children(node);
      const left = node.get("left");
      if (left?.type === "identifier") b.assign(left, node.end);
    },
    named_expression: (node, b) => {
      b.declare(node.get("name"), b.scope.owner);
      b.visit(node.get("value"));
    },
    for_statement: (node, b) => {
      target(node.get("left"), b, (name) => b.assign(name, (node.get("right")?.end ?? name.end) + 1));
      b.children(node, "left");
    },
    as_pattern_target: (node, b) => target(node, b, (name) => b.assign(name, node.end)),
    // In `with a if b else c as d`, the grammar gives `d` to the last arm alone.
    conditional_expression: (node, b) => {
      b.children(node);
      const last = node.children.at(-1);
      if (last?.type === "as_pattern") target(last.get("alias"), b, (name) => b.declare(name));
    },
    case_pattern: casePattern,
    global_statement: (node, b) => {
      for (const name of node.children) for (const scope of [b.scope, b.file]) b.declare(name, scope);
    },
    nonlocal_statement: (node, b) => {
      for (const name of node.children) for (const scope of b.scope.visible.slice(0, -1)) b.declare(name, scope);
    },
    ...visiting("import_statement import_from_statement future_import_statement", (node, b) => {
      // What a wildcard gives the whole file is looked for in its module.
      if (node.ofType("wildcard_import").length > 0 && b.scope !== b.file) b.scope.isOpen = true;
      for (const item of node.all("name")) {
        const name = item.get("alias") ?? item.children[0];
        if (name) b.assign(name, item.end);
      }
    }),
    try_statement: (node, b) => {
      const { length } = b.uses;
      b.children(node);
      const caught = node.ofType("except_clause").map((clause) => b.textOf(clause.children[0]).split("\n", 1).join());
      // Code that expects the error is asking whether the name exists.
      if (!caught.some((text) => /\b(Name|UnboundLocal)Error\b/.test(text))) return;
      for (const use of b.uses.slice(length))
        if (use.end <= (node.get("body")?.end ?? 0)) b.declare(use, b.scope.names.has(use.name) ? b.scope : b.file);
    },
  }),
);

/** Moves what only `if TYPE_CHECKING:` imports out of the file's scope. Deferred annotations and that block may still use it. */
function setAsideTypeImports(module: Concrete, b: Binder): void {
  const blocks = module
    .ofType("if_statement")
    .filter((one) => /^(\w+\.)?TYPE_CHECKING$/.test(b.textOf(one.get("condition"))))
    .flatMap((one) => one.get("consequence") ?? []);
  const imports = blocks.flatMap((block) => block.ofType("import_statement", "import_from_statement"));
  if (imports.length === 0) return;
  const aside = new Scope("block", module, b.file);
  for (const [name, bound] of b.file.names) {
    if (!bound.setAt?.every((at) => imports.some(({ start, end }) => start < at && at <= end))) continue;
    b.file.names.delete(name);
    aside.names.set(name, { ...bound, isForTypes: true });
  }
  b.all.push(aside);
  const checked = Array.from(b.text.matchAll(CHECKED_ONLY), ({ index, 0: text }) => ({
    start: index,
    end: index + text.length,
  }));
  // A file that quotes its annotations shows that they are looked up.
  const isEager =
    !/^from __future__ import .*annotations/m.test(b.text) && /(\w: |-> |\[)["'][A-Z]\w+["']/.test(b.text);
  for (const use of b.uses) {
    const isChecked =
      (use.role !== "value" && !(isEager && inSignatures.has(use))) || checked.some((span) => contains(span, use));
    if (isChecked && aside.names.has(use.name) && !use.scope.mayHave(use.name)) use.scope = aside;
  }
}

export function scopesOf({ text, concrete }: SyntaxTree): Scopes {
  const binder = new Binder(text, visits);
  binder.visit(concrete);
  setAsideTypeImports(concrete, binder);
  binder.file.isOpen ||= BINDS_BY_TEXT.test(text);
  // `"x" in locals()` asks whether a variable is set.
  for (const scope of binder.all)
    if (scope.kind === "function" && /\bin (locals|dir|vars)\(\)/.test(binder.textOf(scope.span))) scope.isOpen = true;
  return binder;
}
