/** Finds the settings that a language's table lists as weak. */
import type { Func, Node } from "../syntax/nodes.ts";
import { enclosing, statementsOf, unwrapped } from "../syntax/shapes.ts";
import type { Source } from "../syntax/source.ts";
import { resolved } from "./constants.ts";
import { grouped, memoised } from "./memo.ts";
import { chosenValue, forEachSetting, keyOf, ownersOf, type Setting } from "./settings.ts";
import type { FlowTable, WeakChoice } from "./table.ts";

const MAX_DEPTH = 5;
const MAX_ITEMS = 12;

/**
 * An expression in one notation for all languages, for tables to match: no quotes or spaces, constants filled in,
 * `[a,b]` for a list, `key:value`, `a.b(c)`, `=>result` for a function of one statement, and `?` for anything else.
 */
function outlineOf(source: Source, expression: Node | null | undefined, depth = 0): string {
  if (!expression) return "";
  if (depth > MAX_DEPTH) return "?";
  const node = resolved(source, expression);
  const inner = (part: Node | null): string => outlineOf(source, part, depth + 1);
  switch (node.kind) {
    case "literal":
      return node.value.slice(0, 200);
    case "name":
    case "member":
    case "type":
      return dotted(node);
    case "index":
      return `${dotted(node.object)}[${inner(node.index)}]`;
    case "call":
      return `${dotted(node.callee)}(${outlineOfAll(source, node.args, depth + 1)})`;
    case "collection":
      return `[${outlineOfAll(source, node.items, depth + 1)}]`;
    case "pair":
      return `${node.key}:${inner(node.value)}`;
    case "binary":
      return `${inner(node.left)}${node.operator}${inner(node.right)}`;
    case "jump":
      return node.how === "return" ? inner(node.value) : "?";
    case "function":
      return `=>${outlineOfBody(source, node, depth + 1)}`;
    default:
      return "?";
  }
}

function outlineOfAll(source: Source, nodes: readonly Node[], depth = 0): string {
  return nodes
    .slice(0, MAX_ITEMS)
    .map((node) => outlineOf(source, node, depth))
    .join(",");
}

function outlineOfBody(source: Source, func: Func, depth: number): string {
  const [only, another] = statementsOf(func.body);
  const isInView = func.body !== null && (func.body.kind !== "block" || source.isComplete(func.body));
  return isInView && !another ? outlineOf(source, only, depth) : "?";
}

function dotted(wrapped: Node, depth = 0): string {
  const node = unwrapped(wrapped);
  if (node.kind === "name" || node.kind === "type") return node.name;
  if (depth > MAX_DEPTH) return "?";
  if (node.kind === "call") return `${dotted(node.callee, depth + 1)}()`;
  return node.kind === "member" ? `${dotted(node.object, depth + 1)}.${node.name}` : "?";
}

export interface WeakSetting {
  node: Node;
  value: Node | undefined;
  entry: WeakChoice;
}

const MAX_NEIGHBOURS = 400;

const switchesByKey = memoised(({ switches }: FlowTable) => {
  const all = switches.flatMap((entry) => entry.keys.split(" ").map((name) => ({ key: keyOf(name), entry })));
  return grouped(all, ({ key }) => key);
});

export const weakSettings = memoised((source: Source): WeakSetting[] => {
  const byKey = switchesByKey(source.language.flow);
  const found: WeakSetting[] = [];
  forEachSetting(source, (node, name, values) => {
    const key = keyOf(name);
    for (const { entry } of byKey.get(key) ?? []) {
      const setting = { node, key, values };
      if (matches(source, setting, entry)) found.push({ node, entry, value: chosenValue(setting, entry.argument) });
    }
  });
  return found.sort((a, b) => a.node.start - b.node.start);
});

function matches(source: Source, setting: Setting, entry: WeakChoice): boolean {
  const { value, argument, owner, needs, unless } = entry;
  const { node, values } = setting;
  const outline = (): string =>
    argument === undefined ? outlineOfAll(source, values) : outlineOf(source, chosenValue(setting, argument));
  // An argument that is given by keyword is a setting of its own.
  if (argument !== undefined && !value && !chosenValue(setting, argument)) return false;
  // The "sha1" of `createHmac("sha1", key)` stands where a key may, and only its value would show that it is one.
  const isNamedByArgument = node.kind === "call" && values !== node.args;
  if (value ? !value.test(outline()) : isNamedByArgument) return false;
  if (!ownersOf(source, setting).some((spelling) => owner?.test(spelling) ?? true)) return false;
  const options = node.kind === "pair" ? node.parent : null;
  const scope = scopeOf(source, node);
  if (needs && !needs.test(settingsIn(source)(options ?? scope))) return false;
  if (!unless) return true;
  // What makes the choice safe may follow it, beyond the end of the hunk.
  const { end } = options ?? node;
  // A short lambda, as in `csrf(c -> c.disable())`, is part of the set-up around it.
  const scopes = scope.kind === "function" && scope.body?.kind === "call" ? [scope, scopeOf(source, scope)] : [scope];
  return source.isReal({ start: end - 1, end }) && !scopes.some((one) => unless.test(settingsIn(source)(one)));
}

function scopeOf(source: Source, node: Node): Node {
  return enclosing(node, "function") ?? source.root;
}

/** The settings of a function or of one set of options, each as `key=value` on a line. */
const settingsIn = memoised((source: Source) => {
  const all: Array<Omit<Setting, "key"> & { name: string }> = [];
  forEachSetting(source, (node, name, values) => all.push({ node, name, values }));
  const byFunction = grouped(all, ({ node }) => scopeOf(source, node));
  const byOptions = grouped(all, ({ node }) => (node.kind === "pair" ? node.parent : null));
  return memoised((scope: Node): string => {
    const settings = (byOptions.get(scope) ?? byFunction.get(scope) ?? []).slice(0, MAX_NEIGHBOURS);
    return settings.map(({ name, values }) => `${keyOf(name)}=${outlineOfAll(source, values)}`).join("\n");
  });
});
