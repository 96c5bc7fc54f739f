/** Finds where a future is used as if it were its result. */
import type { Call, Node } from "../../../../code/syntax/nodes.ts";
import { contains, descendants, enclosing, isSpread, simpleName } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { isCondition, isLogical, isNull } from "../../../../code/syntax/truth.ts";
import { mentionsOf } from "../../../../code/syntax/usage.ts";

const FUTURE_MEMBER =
  /^(then\w*|catch|finally|cancel\w*|abort|close|send|throw|done|result|add_done_callback|__await__|Result|Wait|ConfigureAwait|ContinueWith|GetAwaiter|AsTask|Is\w+|get|join|wait|subscribe|block)$/;
const NAMES_FUTURE = /promise|task|future|fut$|coro|pending|awaitable|deferred|job|request|loading|ready|^p\d?$/i;
const TAKES_FUTURES =
  /^(all\w*|race|any|resolve|gather|wait\w*|When\w+|push|append|add|set|use|expect)$|task|future|promise|timeout|run|spawn|shield|sync|complete|track|defer|catch|retry/i;

export interface Misuse {
  node: Node;
  /** `passed` is the weakest, since a function or an object may be meant to get a future. */
  how: "tested" | "read" | "passed" | "returned";
}

function misuseAt(use: Node, source: Source): Misuse | null {
  const { parent } = use;
  if (isCondition(use)) return { node: use, how: "tested" };
  const read: Misuse = { node: parent ?? use, how: "read" };
  switch (parent?.kind) {
    case "member":
      return FUTURE_MEMBER.test(parent.name) ? null : read;
    case "index":
    case "template":
      return read;
    case "unary":
      return isSpread(parent) ? read : null;
    case "loop":
      return parent.iterable === use && !/\b(async for|for await)\b/.test(source.textOf(parent)) ? read : null;
    case "binary": {
      const other = parent.left === use ? parent.right : parent.left;
      const isIdentity = /^[=!]=$/.test(parent.operator) && (other.kind !== "literal" || isNull(other));
      return isLogical(parent) || isIdentity || /^(\?\?|instanceof)$/.test(parent.operator) ? null : read;
    }
    case "assign":
      return parent.value === use && parent.target.kind === "collection" ? read : null;
    default:
      return null;
  }
}

function isPassed(use: Node): boolean {
  const holder = use.parent?.kind === "pair" && use.parent.parent?.kind === "call" ? use.parent.parent : use.parent;
  if (holder?.kind === "call") return holder.callee !== use && !TAKES_FUTURES.test(simpleName(holder) ?? "");
  return holder?.kind === "pair" && !NAMES_FUTURE.test(holder.key ?? "");
}

/** It is all that its `try` waits for, and is returned before it can fail. */
function escapesHandler(call: Call): boolean {
  const [func, guard] = [enclosing(call, "function"), enclosing(call, "try")];
  if (!func?.modifiers.includes("async") || !guard?.body || guard.handlers.length === 0) return false;
  const waits = descendants(guard.body, "unary").some(({ operator }) => operator === "await");
  return !waits && contains(func, guard) && contains(guard.body, call) && simpleName(call) !== "catch";
}

/** What shows that the call's result was wanted: a use of the call, or of a variable that is never treated as a future. */
export function misuseOf(source: Source, call: Call): Misuse | null {
  const { parent } = call;
  if (parent?.kind === "jump" && escapesHandler(call)) return { node: call, how: "returned" };
  if (parent?.kind !== "assign" || parent.value !== call || parent.target.kind !== "name")
    return misuseAt(call, source);
  // `async with open() as name` awaits it.
  if (parent.target.start > call.start) return null;
  const variable = source.variables.of(parent.target);
  const func = enclosing(call, "function");
  if (
    !variable ||
    !func ||
    variable.scope.start < func.start ||
    NAMES_FUTURE.test(variable.name) ||
    !source.isComplete(func)
  )
    return null;
  const later = mentionsOf(source, variable).filter(({ start }) => start >= parent.end);
  const next = variable.bindings.map(({ node }) => node).find(({ start }) => start >= parent.end);
  const uses = later.filter(
    (use) => use.start < (next?.end ?? func.end) && !(next?.kind === "assign" && next.target === use),
  );
  const misuses = uses.map(
    (use): Misuse | null => misuseAt(use, source) ?? (isPassed(use) ? { node: use, how: "passed" } : null),
  );
  const isKept = (use: Node, at: number): boolean =>
    misuses[at] === null && (use.parent?.kind === "if" ? use.parent : use).parent?.kind !== "jump";
  if (uses.some(isKept)) return null;
  const found = misuses.filter((misuse) => misuse !== null);
  const strong = found.find(({ how }) => how !== "passed");
  return strong ?? (found.length === uses.length && func.modifiers.includes("async") ? (found[0] ?? null) : null);
}
