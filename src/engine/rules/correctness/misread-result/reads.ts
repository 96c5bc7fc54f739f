/** How code takes a call's result apart. */
import type { Call, Node } from "../../../../code/syntax/nodes.ts";
import { stringValue } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { isAwaitedDirectly } from "../../../../code/syntax/usage.ts";

export interface Reads {
  isAwaited: boolean;
  /** The number of names in a pattern that goes by position. */
  count: number | null;
  /** `isMember` for `result.key`, and not for `result["key"]`. */
  keys: Array<{ key: string; isMember: boolean; at: Node }>;
}

function keyReadFrom(value: Node): Reads["keys"] {
  const { parent } = value;
  if (parent?.kind === "member") return [{ key: parent.name, isMember: true, at: parent }];
  const key = parent?.kind === "index" && parent.object === value ? stringValue(parent.index) : null;
  return parent && key !== null ? [{ key, isMember: false, at: parent }] : [];
}

/** It is written to, or handed to something that may add to it. */
function mayGrow(use: Node): boolean {
  const { parent } = use;
  const holder = parent?.parent;
  if (parent?.kind !== "member" && parent?.kind !== "index")
    return parent?.kind === "call" || (parent?.kind === "binary" && parent.operator.endsWith("in"));
  const isFilled =
    holder?.kind === "call" && parent.kind === "member" && /^(update|setdefault|merge!|store)$/.test(parent.name);
  return (
    isFilled ||
    (holder?.kind === "assign" && holder.target === parent) ||
    (holder?.kind === "collection" && holder.parent?.kind === "assign" && holder.parent.target === holder)
  );
}

export function readsOf(call: Call, source: Source): Reads | null {
  const isAwaited = isAwaitedDirectly(call);
  const value = isAwaited && call.parent ? call.parent : call;
  const assign = value.parent;
  if (assign?.kind !== "assign" || assign.value !== value) {
    const keys = keyReadFrom(value);
    return keys.length > 0 || isAwaited ? { isAwaited, count: null, keys } : null;
  }
  const { target } = assign;
  if (target.kind === "collection") {
    const isByKey = source.text[target.start] === "{" || target.items.some(({ kind }) => kind === "pair");
    const isFixed = target.items.every(({ kind }) => kind !== "unary" && kind !== "assign");
    const keys = target.items.flatMap((item) =>
      item.kind === "pair" && item.key !== null && item.value.kind !== "assign"
        ? [{ key: item.key, isMember: false, at: item }]
        : [],
    );
    return { isAwaited, count: !isByKey && isFixed ? target.items.length : null, keys };
  }
  if (source.language.declarations.spreadsResults) return { isAwaited, count: 1, keys: [] };
  const variable =
    target.kind === "name" && assign.operator === "=" && !assign.type ? source.variables.of(target) : null;
  if (variable?.bindings.length !== 1) return null;
  const uses = source
    .all("name")
    .filter((one) => one.name === variable.name && one !== target && source.variables.of(one) === variable);
  return uses.some(mayGrow) ? null : { isAwaited, count: null, keys: uses.flatMap(keyReadFrom) };
}
