import type { Hooks } from "../../../code/syntax/idioms.ts";
import type { Call, Collection, Func, Name, Node } from "../../../code/syntax/nodes.ts";
import { contains, descendants, enclosing, isSpread, simpleName, unwrapped } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { pathOf } from "../../../code/syntax/truth.ts";
import { commentsOnLines, soleValue } from "../../../code/syntax/usage.ts";
import { distinctBy } from "../../../shared/collections.ts";
import { code, identifiersIn, listed } from "../../../shared/wording.ts";
import type { CodeContext, CodeHit, CodeRule } from "../rule.ts";

const ON_PURPOSE = /exhaustive|eslint-disable|intention|deliberat|on purpose|only (once|when|on)/i;
/** A field that is listed to stand for its whole object. */
const VERSION = /(\.(id|key|hash|version|revision)|[uU]pdatedAt)\.$/;
/** A user's preferences seldom change while a component is shown. */
const PREFERENCE = /(locale|language|theme|colorScheme|time_?zone|currency)$/i;
const HOLDS_DATA = /State|Reducer|Query|Selector|Store|Params|Context|SWR|Atom|Deferred|Debounce|Throttle/;
const KEY = /(Key|Hash|Signature)$/;
/** To leave out more than this is a choice, made to spare renders. */
const MAX_OVERLOOKED = 3;
const MAX_DEPTH = 3;

interface Hook {
  source: Source;
  hooks: Hooks;
  component: Func;
  listed: string[];
  /** What the listed keys, such as `rowsKey`, are made from. Each stands for its ingredients. */
  keys: Node[];
}

/** The whole of `a.b.c`, given `a`, without a method that is called on it. */
function readFrom(use: Node): Node {
  const { parent } = use;
  const isCalled = parent?.parent?.kind === "call" && parent.parent.callee === parent;
  return parent?.kind === "member" && !isCalled ? readFrom(parent) : use;
}

/** It can differ between two renders for which all that is listed stays the same. */
function isUnlisted(use: Name, within: Node, hook: Hook, depth = 0): boolean {
  const { source, hooks, component } = hook;
  const [binding] = source.variables.of(use)?.bindings ?? [];
  if (!binding || contains(within, binding.node) || enclosing(binding.node, "function") !== component) return false;
  const path = `${pathOf(readFrom(use))}.`;
  if (hooks.stable.test(use.name) || hook.listed.some((one) => path.startsWith(one) || one.startsWith(path)))
    return false;
  if (hook.listed.some((one) => one.startsWith(`${use.name}.`) && VERSION.test(one))) return false;
  if (hook.keys.some((key) => descendants(key, "name").some(({ name }) => name === use.name))) return false;
  // A function that is called or handed on as a handler is most often the same in all but identity.
  if (use.parent?.kind === "call" && use.parent.callee === use) return false;
  if (use.parent?.kind === "pair" && /^on[A-Z]/.test(use.parent.key ?? "")) return false;
  const value = binding.value && unwrapped(binding.value);
  if (!value) return binding.node.kind === "parameter";
  if (value.kind === "function") return false;
  const maker = value.kind === "call" ? (simpleName(value) ?? "") : "";
  if (/^use[A-Z]/.test(maker) && !hooks.caches.test(maker)) {
    // An object from a hook whose methods are called is a handle, not data.
    const isHandle =
      readFrom(use) === use &&
      use.parent?.kind === "member" &&
      binding.path.length === 0 &&
      !/Query|Selector|State/.test(maker);
    return !hooks.stable.test(maker) && !isHandle;
  }
  return depth < MAX_DEPTH && descendants(value, "name").some((inner) => isUnlisted(inner, value, hook, depth + 1));
}

/** It is apt to change while the component is shown. Options that are spread, and what a form or a library hands out, seldom do. */
function isApt(source: Source, use: Name): boolean {
  const value = source.variables.of(use)?.bindings[0]?.value;
  const maker = value?.kind === "call" ? (simpleName(value) ?? "") : "";
  const isHandedOut = /^use[A-Z]/.test(maker) && !HOLDS_DATA.test(maker);
  return !isHandedOut && !isSpread(use.parent ?? use) && !PREFERENCE.test(pathOf(readFrom(use)) ?? "");
}

function staleIn(call: Call, callback: Func, list: Collection, hooks: Hooks, context: CodeContext): CodeHit | null {
  const { source, show, file } = context;
  const component = enclosing(call, "function");
  const paths = list.items.map(pathOf);
  if (!component || !source.isComplete(call) || paths.includes(null)) return null;
  const keys = list.items.filter((item) => KEY.test(simpleName(item) ?? "")).map((item) => soleValue(source, item));
  const hook = { source, hooks, component, keys, listed: paths.map((path) => `${path}.`) };
  let reads = descendants(callback, "name").filter((use) => isUnlisted(use, callback, hook));
  if (reads.length > 0 && hooks.effects.test(simpleName(call) ?? "")) {
    const lists = [...file.changedLines("old")].flatMap(([, text]) => /^\s*\}, \[(.*)\]\)/.exec(text)?.[1] ?? []);
    const dropped = file.isAdded(source.lineAt(list.start)) ? lists.flatMap(identifiersIn) : [];
    reads = reads.filter(({ name }) => dropped.includes(name));
  }
  // `filter.tags` covers `filter.tags.length`.
  const read = distinctBy(reads.map(readFrom), (node) => pathOf(node) ?? "");
  const missing = read
    .filter((node) => !read.some((other) => pathOf(node)?.startsWith(`${pathOf(other)}.`)))
    .map((node) => source.textOf(node));
  const [first] = reads;
  if (!first) return null;
  const { line, endLine } = source.linesOf(call);
  const all = [...list.items.map((item) => source.textOf(item)), ...missing];
  return {
    at: list,
    identity: missing.join(),
    severity: missing.length <= MAX_OVERLOOKED && reads.some((use) => isApt(source, use)) ? undefined : "Low",
    isExplained: commentsOnLines(source, line - 1, endLine).some((comment) => ON_PURPOSE.test(source.textOf(comment))),
    trail: [{ span: first, note: "read here" }],
    title: `${show(call.callee)} does not list ${listed(missing.map(code))}`,
    detail: `Its function reads ${missing.length > 1 ? "these" : "this"}, but is only renewed when something in ${show(list)} changes, so it goes on with an old value.`,
    edits: [{ span: list, text: `[${all.join(", ")}]` }],
  };
}

export const staleHook: CodeRule = {
  id: "stale-hook",
  summary: "A hook reads a prop or a piece of state that its list of dependencies leaves out.",
  severity: "Medium",
  confidence: 80,
  effort: "XS",
  source: "CWE-672",
  roles: { example: "Low" },
  check(context) {
    const { source } = context;
    const hooks = source.language.idioms.hooks;
    if (!hooks) return [];
    return source.all("call").flatMap((call) => {
      const [callback, list] = call.args;
      if (callback?.kind !== "function" || list?.kind !== "collection") return [];
      const name = simpleName(call) ?? "";
      return (
        ((hooks.caches.test(name) || hooks.effects.test(name)) && staleIn(call, callback, list, hooks, context)) || []
      );
    });
  },
};
