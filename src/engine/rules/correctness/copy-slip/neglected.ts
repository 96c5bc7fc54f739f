/** Finds a value that is left unused while another stands where it should. */
import type { Assign, Call, Func, Index, Loop, Name, Node } from "../../../../code/syntax/nodes.ts";
import { descendants, enclosing, simpleName, unwrapped } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { hasText, mentionsOf, siblingsOf, soleValue, startingIn } from "../../../../code/syntax/usage.ts";
import { identifiersIn, wordsOf } from "../../../../shared/wording.ts";
import type { CodeContext, CodeHit } from "../../rule.ts";
import { nearestName } from "../names/nearest.ts";

const PLACEHOLDER = /^(null|nil|None|false|False|0|""|''|\[\]|\{\}|(dict|list|array)\(\))$/;

/** By text, since format strings and `compact` use names too. */
function timesNamed(source: Source, func: Func, name: string): number {
  const bare = name.replace(/^\$/, "");
  const text = source.textOf(func);
  const second = text.indexOf(bare, text.indexOf(bare) + 1);
  return second === -1 ? 1 : identifiersIn(text).filter((word) => word === name || word === bare).length;
}

/** `ids.some((id) => isLocal(other))`. */
function blindPredicate(call: Call, { source, show }: CodeContext): CodeHit | null {
  if (!source.language.idioms.predicates?.test(simpleName(call) ?? "")) return null;
  const func = call.args.map((argument) => soleValue(source, argument)).find((one) => one.kind === "function");
  const [parameter, another] = func?.parameters ?? [];
  const target = parameter?.target;
  if (!func?.body || another || target?.kind !== "name" || /^\$?_/.test(target.name) || !source.isComplete(func))
    return null;
  if (descendants(func.body, "name").length === 0 || timesNamed(source, func, target.name) > 1) return null;
  // A parameter that the code only implies is there because it is used.
  if (target.start === target.end) return null;
  if (/rand/i.test(source.textOf(func))) return null;
  return {
    at: target,
    title: `The test for each element never looks at ${show(target)}`,
    detail: `${show(call.callee)} gets the same answer for every element, so another name probably stands where ${show(target)} was meant.`,
  };
}

/** `newIds` and `currentIds`, or `total` and `totalFinished`: one word apart. */
function areAlike(a: string, b: string): boolean {
  const [first, second] = [wordsOf(a), wordsOf(b)];
  const shared = first.filter((word) => second.includes(word)).length;
  return (
    a !== b &&
    shared > 0 &&
    Math.max(first.length, second.length) - shared === 1 &&
    (shared > 1 || first.length !== second.length)
  );
}

/** The use that follows an unused variable, of the one that it was made from or is named like. */
function standIn(source: Source, made: Assign, target: Name, func: Func): Name | undefined {
  const siblings = made.parent?.kind === "block" ? made.parent.statements : [];
  const next = siblings[siblings.indexOf(made) + 1];
  if (!next) return undefined;
  return startingIn(source, "name", next).find((use) => {
    const binding = areAlike(target.name, use.name) ? source.variables.of(use)?.bindings[0] : undefined;
    const isCalled = use.parent?.kind === "call" && use.parent.callee === use;
    return binding && !isCalled && func.start <= binding.node.start && binding.node.start < made.start;
  });
}

function unusedResult(made: Assign, { source, show }: CodeContext): CodeHit | null {
  const { target, value } = made;
  if (target.kind !== "name" || !value || made.operator !== "=" || /^\$?_/.test(target.name)) return null;
  const func = enclosing(made, "function");
  // A call may be made for its effect.
  if (!func || !/^(if|binary|loop|collection|template)$/.test(unwrapped(value).kind)) return null;
  const use = standIn(source, made, target, func);
  if (!use || !source.isComplete(func) || timesNamed(source, func, target.name) > 1) return null;
  const { readsAllParameters } = source.language.style;
  const scope = source.variables.of(target)?.scope;
  if (!scope || scope.start < func.start || (readsAllParameters && hasText(source, func, readsAllParameters)))
    return null;
  return {
    at: use,
    identity: `unused ${target.name}`,
    trail: [{ span: target, note: "never used" }],
    title: `${show(use)} is used where ${show(target)} was just worked out`,
    detail: `Nothing reads ${show(target)}, and the next statement uses ${show(use)}, whose name is nearly the same.`,
  };
}

/** `options = {}`, then `if …: ssl_options = {…}`, and only `options` is ever read. */
function wrongTarget(made: Assign, { source, show }: CodeContext): CodeHit | null {
  const { target, parent } = made;
  if (target.kind !== "name" || made.operator !== "=" || made.declares || /^\$?_/.test(target.name)) return null;
  const func = /^(if|try)$/.test(parent?.parent?.kind ?? "") ? enclosing(made, "function") : null;
  const scope = func && source.variables.of(target)?.scope;
  if (
    !func ||
    !scope ||
    scope.start < func.start ||
    !source.isComplete(func) ||
    timesNamed(source, func, target.name) > 1
  )
    return null;
  const { readsAllParameters } = source.language.style;
  if (readsAllParameters && hasText(source, func, readsAllParameters)) return null;
  const meant = startingIn(source, "assign", func).find(({ target: other, value, end }) => {
    if (other.kind !== "name" || end > made.start || !value || !PLACEHOLDER.test(source.textOf(value))) return false;
    const variable =
      areAlike(target.name, other.name) || nearestName(target.name, [other.name]) ? source.variables.of(other) : null;
    const reads = variable?.bindings.length === 1 ? mentionsOf(source, variable).filter((use) => use !== other) : [];
    // A member or an element may be what fills it.
    return (
      reads.length > 0 && reads.every((use) => use.start > made.end && !/^(member|index)$/.test(use.parent?.kind ?? ""))
    );
  });
  if (!meant) return null;
  return {
    at: target,
    trail: [{ span: meant, note: "its only value" }],
    title: `${show(target)} is set where ${show(meant.target)} is read`,
    detail: `Nothing reads ${show(target)}, and ${show(meant.target)} keeps the empty value of line ${source.lineAt(meant.start)}.`,
    edits: [{ span: target, text: source.textOf(meant.target) }],
  };
}

/** `list[] = x` or `list.push(x)`. */
function isAddedTo({ parent }: Node): boolean {
  return parent?.kind === "index" ? !parent.index : parent?.kind === "member" && /^(push|append)$/.test(parent.name);
}

/** `tags = []`, and then a loop that adds to `tag`, its own variable, while `tags` stays empty. */
function filledElement(loop: Loop, { source, show }: CodeContext): CodeHit | null {
  const { variable, body } = loop;
  if (variable?.kind !== "name" || !body) return null;
  const names = startingIn(source, "name", body);
  const at = names.find((use) => use.name === variable.name && isAddedTo(use));
  const made = at && siblingsOf(loop)?.findLast((one) => one.end <= loop.start);
  if (!at || made?.kind !== "assign" || made.target.kind !== "name" || !made.value) return null;
  const { name } = made.target;
  if (
    !name.startsWith(variable.name.slice(0, -1)) ||
    !PLACEHOLDER.test(source.textOf(made.value)) ||
    names.some((use) => use.name === name)
  )
    return null;
  return {
    at,
    trail: [{ span: made, note: "stays empty" }],
    title: `${show(at)} is added to, and ${show(made.target)} stays empty`,
    detail: `${show(at)} is the loop's own variable, and nothing in the loop fills ${show(made.target)}.`,
    edits: [{ span: at, text: name }],
  };
}

/** `reason[reason]`, for `reasons[reason]`. */
function indexedByItself(node: Index, { source, show }: CodeContext): CodeHit | null {
  const { object, index } = node;
  if (object.kind !== "name" || index?.kind !== "name" || object.name !== index.name) return null;
  // A type may be its own argument, as in `list[list]`.
  if (!source.variables.of(object)?.bindings.some((one) => enclosing(one.node, "function"))) return null;
  return {
    at: node,
    title: `${show(object)} is indexed by itself`,
    detail: "No value is both a collection and one of its own keys, so another name was meant for one of the two.",
  };
}

export function neglected(context: CodeContext): CodeHit[] {
  const { source } = context;
  return [
    ...source.all("call").map((call) => blindPredicate(call, context)),
    ...source.all("assign").map((made) => unusedResult(made, context) ?? wrongTarget(made, context)),
    ...source.all("loop").map((loop) => filledElement(loop, context)),
    ...source.all("index").map((node) => indexedByItself(node, context)),
  ].filter((hit) => hit !== null);
}
