/** Finds a use of the current object where there is none. */
import type { Func, Member, Node } from "../../../../code/syntax/nodes.ts";
import { enclosing, receiverOf, simpleName } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { pathOf } from "../../../../code/syntax/truth.ts";
import { distinctBy } from "../../../../shared/collections.ts";
import type { CodeContext, CodeHit } from "../../rule.ts";

/** The function that decides what the current object is. */
function binderOf(node: Node): Func | null {
  const func = enclosing(node, "function");
  return func?.modifiers.includes("arrow") ? binderOf(func) : func;
}

function reasonFor(node: Member, source: Source): string | null {
  const { absentInStatics, unbinds } = source.language.library.builtIns ?? {};
  const func = binderOf(node);
  if (func?.parent?.kind === "class")
    return func.modifiers.includes("static") && source.textOf(node.object) === absentInStatics
      ? "A static method has no current object"
      : null;
  const call = func?.parent?.kind === "call" && func.parent.args.at(-1) === func ? func.parent : null;
  // Libraries that bind their callbacks, as jQuery does, are told apart by the member being the class's own.
  const isOwn =
    call &&
    func &&
    binderOf(func)?.parent?.kind === "class" &&
    source.variables.of(node)?.bindings.some((one) => one.node.end < func.start || one.node.start > func.end);
  const isBoundByChain = call && /\.bind\(this\)/.test(source.textOf(call.callee));
  // Whatever object `this.browser.wait` gives its callback, it is not the one that has `browser`.
  const taker =
    unbinds && func?.parent?.kind === "call" && binderOf(func)?.parent?.kind === "class" ? func.parent : null;
  const isOnSameMember =
    taker !== null && pathOf(receiverOf(taker) ?? taker) === pathOf(node) && !/\bthis\s*\)$/.test(source.textOf(taker));
  return isOnSameMember ||
    (isOwn && !isBoundByChain && call.callee.kind === "member" && unbinds?.test(simpleName(call) ?? ""))
    ? "A callback that is written with `function` does not get the method's object"
    : null;
}

export function lostObjects({ source, show }: CodeContext): CodeHit[] {
  const { absentInStatics, unbinds } = source.language.library.builtIns ?? {};
  const uses =
    absentInStatics || unbinds
      ? source.all("member").filter(({ object }) => simpleName(object) === "this" && object.kind === "name")
      : [];
  const faults = uses.flatMap((at) => {
    const reason = reasonFor(at, source);
    return reason
      ? [{ at, title: `${show(at.object)} has no value here`, detail: `${reason}, so ${show(at)} throws.` }]
      : [];
  });
  return distinctBy(faults, ({ at }) => String(binderOf(at)?.start));
}
