/** Tells the uses of a value that fail on null from those that ask whether it is there. */
import type { Assign, Node } from "../../../../code/syntax/nodes.ts";
import { enclosing, isBoolean, simpleName } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { isCondition, isLogical, nullTestOf } from "../../../../code/syntax/truth.ts";
import { startingIn, statementOf } from "../../../../code/syntax/usage.ts";

const ASKS =
  /^(isset|empty|is_null|isinstance|hasattr|getattr|optional|assert\w*|requireNonNull|isNull|nonNull|(nil|blank|present)\?)$/;

/** Helpers that throw when they are given nothing, as `throw_unless` and `invariant` do. */
const INSISTS = /^(\w+_unless|invariant|ensure\w*|checkNotNull|notNull|ThrowIfNull\w*|raise_if\w*|must\w*)$/i;

/** It takes a member or an element of the value, with no `?.` or the like. */
export function failsOnNull(source: Source, use: Node): boolean {
  const { parent } = use;
  if ((parent?.kind !== "member" && parent?.kind !== "index") || parent.object !== use) return false;
  if (/^\s*[?&!]/.test(source.textOf({ start: use.end, end: parent.end }))) return false;
  if (parent.kind === "member" && source.language.idioms.membersOfNull?.test(parent.name)) return false;
  let whole: Node = parent;
  while (whole.parent?.kind === "member" || whole.parent?.kind === "index") whole = whole.parent;
  const around = whole.parent;
  if (around?.kind === "call" && around.callee !== whole) return !/^(isset|empty)$/.test(simpleName(around) ?? "");
  // Where variables start with `$`, `??` also covers a null on the way.
  return !(around?.kind === "binary" && around.operator === "??" && source.textOf(use).startsWith("$"));
}

/** `if (!row?.id) throw …`, or the same by way of a variable. */
function isTestedThrough(source: Source, use: Node): boolean {
  if (!/^\s*[?&](\.|->|\[)/.test(source.text.slice(use.end, use.end + 40))) return false;
  const statement = statementOf(use);
  return (
    statement.kind === "if" ||
    statement.kind === "assign" ||
    /^(assert|expect|invariant)/i.test(source.textOf(statement))
  );
}

/** It asks whether the value is there, or gives the variable another. */
export function settles(source: Source, use: Node): boolean {
  const { parent } = use;
  if (isTestedThrough(source, use)) return true;
  if (!parent || isCondition(use) || isLogical(parent) || nullTestOf(parent)) return true;
  if (parent.kind === "assign") return parent.target === use;
  if (parent.kind === "binary")
    return (
      /^(\?\?|instanceof|is)$/.test(parent.operator) || [parent.left, parent.right].some((one) => isBoolean(one, false))
    );
  if (parent.kind === "other" || parent.kind === "switch" || parent.kind === "loop") return true;
  if (parent.kind === "call" && INSISTS.test(simpleName(parent) ?? "")) return true;
  return (parent.kind === "call" || parent.kind === "member") && ASKS.test(simpleName(parent) ?? "");
}

/** The uses of a variable in the rest of a function. */
export function usesAfter(source: Source, name: string, from: number, func: Node): Node[] {
  return startingIn(source, "name", { start: from, end: func.end }).filter((use) => use.name === name);
}

/** No branch, handler or inner function stands between the node and a block around `origin`. */
export function alwaysFollows(node: Node, origin: Node): boolean {
  for (let inner = node; inner.parent; inner = inner.parent) {
    const { parent } = inner;
    if (parent.start <= origin.start && origin.end <= parent.end) return true;
    if (parent.kind === "if" ? parent.condition !== inner : /^(function|case|handler|loop)$/.test(parent.kind))
      return false;
    if (
      parent.kind === "try"
        ? parent.handlers.length > 0
        : parent.kind === "binary" && isLogical(parent) && parent.right === inner
    )
      return false;
  }
  return false;
}

/** The names that an assignment binds. */
export function namesBoundBy({ target }: Assign): string[] {
  return (target.kind === "collection" ? target.items : [target]).flatMap((item) =>
    item.kind === "name" ? [item.name] : [],
  );
}

/** The first use of a result that fails on null, if nothing has asked about any of the results by then. */
export function uncheckedUseOf(source: Source, made: Assign): Node | undefined {
  const func = enclosing(made, "function");
  // In `if (!row = find(id))` the assignment is itself the test.
  if (!func || isCondition(made) || (made.parent && nullTestOf(made.parent))) return undefined;
  const uses = namesBoundBy(made)
    .flatMap((name) => usesAfter(source, name, made.end, func))
    .sort((a, b) => a.start - b.start);
  const first = uses.find((use) => settles(source, use) || failsOnNull(source, use));
  return first && !settles(source, first) && alwaysFollows(first, made) ? first : undefined;
}
