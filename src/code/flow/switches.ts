/** Finds the settings that a language's table lists as weak. */
import type { Node } from "../syntax/nodes.ts";
import type { Source } from "../syntax/source.ts";
import { enclosing } from "../syntax/walk.ts";
import { grouped, memoised } from "./memo.ts";
import { outlineOf, outlineOfAll } from "./outline.ts";
import { chosenValue, forEachSetting, keyOf, ownersOf, type Setting } from "./settings.ts";
import type { FlowTable, WeakChoice } from "./table.ts";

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
