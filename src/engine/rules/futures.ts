/** Tells which calls give a promise, a task, a future or a coroutine. */

import { apiOf, ownersOf } from "../../code/syntax/library-calls.ts";
import type { Call, Func, Node } from "../../code/syntax/nodes.ts";
import { declaredName, descendants, enclosing, simpleName } from "../../code/syntax/shapes.ts";
import type { Source } from "../../code/syntax/source.ts";
import { soleValue } from "../../code/syntax/usage.ts";
import { groupBy } from "../../shared/collections.ts";

/** Decorators that leave a function's result as it is. Others may schedule it or run it to its end. */
const PLAIN_DECORATOR =
  /^(staticmethod|classmethod|abstractmethod|override|Override|throws|instrument|inline|allow|retry|Transactional|Async|Http\w+)$/;
const MAX_NAMESAKES = 20;

const functionsByName = new WeakMap<Source, Map<string | null, Func[]>>();

/** The functions in view that a call may run: by its name, or as a method of its receiver's type. */
export function declarationsOf(source: Source, call: Call): Func[] {
  const index = functionsByName.get(source) ?? groupBy(source.all("function"), declaredName);
  functionsByName.set(source, index);
  const namesakes = index.get(simpleName(call) ?? "") ?? [];
  if (namesakes.length === 0) return [];
  const bindings = source.variables.of(call.callee)?.bindings ?? [];
  if (bindings.length > 0) return bindings.flatMap(({ value }) => (value?.kind === "function" ? [value] : []));
  if (call.callee.kind !== "member" || namesakes.length > MAX_NAMESAKES) return [];
  const holder = soleValue(source, call.callee.object);
  if (holder.kind === "collection")
    return namesakes.filter(({ parent }) => parent === holder || parent?.parent === holder);
  const owners = ownersOf(source, call).map((owner) => owner.replace(/(\.new)?\(\)$/, ""));
  if (source.variables.isSelf(call.callee.object)) owners.push(enclosing(call, "class")?.id?.name ?? "");
  return namesakes.filter(({ parent }) => parent?.kind === "class" && parent.id && owners.includes(parent.id.name));
}

export function givesFuture(source: Source, func: Func): boolean {
  const { modifiers, returns, decorators, body } = func;
  if (!decorators.every((mark) => mark.kind === "other" || PLAIN_DECORATOR.test(simpleName(mark) ?? ""))) return false;
  if (!modifiers.includes("async")) return source.language.library.futures?.types.test(returns?.name ?? "") ?? false;
  const yields = body && descendants(body, "unary", { ownOnly: true }).some(({ operator }) => operator === "yield");
  return returns?.name !== "void" && !modifiers.includes("*") && !yields;
}

export function isFuture(source: Source, node: Node): boolean {
  const { futures } = source.language.library;
  if (!futures || node.kind !== "call" || node.form === "new") return false;
  const declared = declarationsOf(source, node);
  if (declared.length > 0) return declared.every((func) => givesFuture(source, func));
  const made = soleValue(source, node.callee);
  if (made.kind === "call" && futures.wrappers?.test(simpleName(made) ?? "")) return true;
  const type = source.variables.of(node.callee)?.bindings[0]?.type;
  if (type?.name === "=>") return futures.types.test(type.args.at(-1)?.name ?? "");
  return apiOf(source, node, futures.made) !== undefined;
}
