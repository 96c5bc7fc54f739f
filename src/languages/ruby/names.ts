import { Binder, type Visit, visiting } from "../../code/names/scopes.ts";
import { type NameTable, wordPattern, wordSet } from "../../code/names/table.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { memberTable } from "./members.ts";

/** Methods of Ruby, Rails and the test frameworks whose names are also common for variables. */
const COMMON_METHODS =
  wordSet(`action_name all app args arguments attributes body binding caller class config connection
  controller cookies count current_user data default description display env errors example exception first flash format
  hash headers helper helpers id inspect last length logger mail message method model name new now object options page
  params path rand record request resource response root scope select session settings size status subject t text
  time title to_s type url value values view`);
const TARGET = /^(left_assignment_list|destructured_(left_assignment|parameter)|rest_assignment|exception_variable)$/;

function target(node: Concrete | undefined, b: Binder): void {
  if (node?.type === "identifier") b.declare(node);
  else if (node?.type === "constant") b.declare(node, b.file);
  else if (node && TARGET.test(node.type)) for (const child of node.children) target(child, b);
  else b.visit(node);
}

function declareCaptures(node: Concrete | undefined, b: Binder): void {
  if (node?.type === "identifier" || node?.type === "hash_key_symbol") b.declare(node);
  for (const child of node?.children ?? []) declareCaptures(child, b);
}

const visits = new Map(
  Object.entries<Visit>({
    identifier: (node, b) => b.use(node),
    constant: (node, b) => b.use(node, { role: "type", scope: b.file }),
    scope_resolution: (node, b) => b.visit(node.get("scope")),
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

/**
 * A bare word that is no variable is a call, and a gem or a database column may answer it. So it is missing only where
 * the file shows that a variable or a constant was meant.
 */
export const names: NameTable = {
  scopesOf({ text, concrete }) {
    const binder = new Binder(text, visits);
    binder.visit(concrete);
    return binder;
  },
  isBuiltIn: ({ name, role }) =>
    role === "type"
      ? !/^(?!RUBY_|TOPLEVEL_)[A-Z\d]+(_[A-Z\d]+)+$/.test(name)
      : COMMON_METHODS.has(name) || /^(_\d?|it|__\w+__)$|_(path|url)$|[?!]$/.test(name),
  suspicionOf({ path, text, use, wasBound, elsewhere, nearest }, { isWhole }) {
    // A class that is reopened there has its library's constants and methods too.
    if (!wasBound && memberTable.patchFiles?.test(path)) return "none";
    if (!isWhole || /\b(method|const)_missing\b/.test(text)) return "none";
    if (use.role === "type")
      return wasBound || nearest || !/^\s*(include |class .* < )/m.test(text) ? "strong" : "none";
    const { span, kind } = use.scope.owner;
    const isInSameMethod =
      kind === "closed" && elsewhere !== null && span.start <= elsewhere.start && elsewhere.end <= span.end;
    const isInMethod = text.startsWith("def", span.start);
    // Copied from another method. A model's columns and associations give it methods that no code spells.
    const isCopied =
      elsewhere !== null && /[a-z]_[a-z]/.test(use.name) && !/(^|\/)(models|concerns|helpers)\//.test(path);
    return wasBound || (isInMethod && (nearest || isInSameMethod || isCopied)) ? "strong" : "none";
  },
  supplies({ path, text }, suspect) {
    const name = wordPattern(suspect.use.name);
    if (suspect.use.role === "type")
      return new RegExp(`${name}\\s*(\\|\\|)?=[^=]|[:"']${name}|(class|module) ${name}`).test(text);
    if (path.endsWith(".sql")) return true;
    const defines = `\\bdef (self\\.)?${name}|(?<![\\w:]):${name}|["']${name}["']|%[iw]\\W[^\\])]*${name}|\\b(alias|enum|attribute)\\b.*${name}`;
    if (/\.(rb|rake)$/.test(path) && new RegExp(defines).test(text)) return true;
    // With no removal to go by, a word that other code calls as well is taken for a gem's method.
    const isCalled = path !== suspect.path && !suspect.wasBound && new RegExp(`\\.${name}`).test(text);
    return isCalled && /\.(rb|erb|haml|slim)$/.test(path);
  },
  outcomeOf: () => ({ text: "it raises `NameError`", isFatal: true }),
};
