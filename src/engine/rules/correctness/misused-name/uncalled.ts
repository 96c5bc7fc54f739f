/** Finds a function or a method that stands where its result, or a variable of a like name, was meant. */

import type { BuiltIns } from "../../../../code/syntax/built-ins.ts";
import type { Func, Name, Node } from "../../../../code/syntax/nodes.ts";
import { declaredName, enclosing, simpleName, stringValue } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { isCondition } from "../../../../code/syntax/truth.ts";
import { startingIn } from "../../../../code/syntax/usage.ts";
import { code } from "../../../../shared/wording.ts";
import type { CodeContext, CodeHit } from "../../rule.ts";
import { nearestName } from "../names/nearest.ts";
import { scopesOf } from "../names/scopes.ts";

/** With no decorator or accessor that could make it something else. */
export const isPlain = (node: Node | undefined): node is Func =>
  node?.kind === "function" &&
  node.id !== null &&
  node.body !== null &&
  node.decorators.length === 0 &&
  !node.modifiers.some((one) => /^(get|set|static|constructor)/.test(one));

/** An inherited method, by its name and by the class's other uses of it. */
function isCalledElsewhere(node: Node, source: Source): boolean {
  const isOwn = node.kind === "member" && source.variables.isSelf(node.object);
  return isOwn && /^_?(get|find|fetch)_/.test(node.name) && source.text.includes(`${source.textOf(node)}(`);
}

function* indexedFunctions({ source, show }: CodeContext): Iterable<CodeHit> {
  for (const node of source.all("index")) {
    const [only, other] = source.variables.of(node.object)?.bindings ?? [];
    const isFunction = only ? !other && isPlain(only.node) : isCalledElsewhere(node.object, source);
    if (!isFunction || !source.language.library.builtIns?.passesSelf) continue;
    yield {
      at: node,
      title: `The function ${show(node.object)} is indexed`,
      detail: "Square brackets do not call it, so this throws.",
    };
  }
}

/** The code does with it what only a number, a text or a collection allows. */
function isTakenAsValue(node: Node): boolean {
  const { parent } = node;
  if (parent?.kind === "member") return !/^_|^(mro|from\w+)$/.test(parent.name);
  if (parent?.kind === "index") return parent.object === node && simpleName(node) !== "type";
  if (parent?.kind === "loop") return parent.iterable === node;
  if (parent?.kind !== "binary") return parent?.kind === "template";
  const other = parent.left === node ? parent.right : parent.left;
  return /^([-+*/%]|[<>]=?)$/.test(parent.operator) || (/^[=!]=$/.test(parent.operator) && stringValue(other) !== null);
}

/** `total - min * 60`, where a variable of that name or of a like one was meant. */
function* functionsAsValues({ source, show }: CodeContext, functions: RegExp): Iterable<CodeHit> {
  const types = source.language.library.builtIns?.typesLikeVariables;
  const isShownType = ({ name, parent }: Name): boolean => parent?.kind === "template" && types?.test(name) === true;
  const suspects = source
    .all("name")
    .filter((node) => (functions.test(node.name) && isTakenAsValue(node)) || isShownType(node));
  const scopes = suspects.length > 0 ? scopesOf(source) : null;
  for (const at of suspects) {
    const use = scopes?.uses.find(({ start }) => start === at.start);
    if (!use || use.scope.mayHave(at.name) || /\bimport\s*\*/.test(source.text)) continue;
    yield {
      at,
      title: `The built-in function ${show(at)} is used as a value`,
      detail: "No variable of that name is in scope, so the code gets the function, and throws or goes wrong.",
    };
  }
}

/** Code that also calls or assigns the member nearby is asking whether it is there. */
function isOptional(name: string, node: Node, source: Source): boolean {
  const scope = enclosing(node, "function");
  return source.all("member").some(({ name: other, parent }) => {
    const isCalled = parent?.kind === "call" && enclosing(parent, "function") === scope;
    return other === name && (isCalled || parent?.kind === "assign");
  });
}

function* uncalledMethods({ source, show }: CodeContext): Iterable<CodeHit> {
  for (const node of source.all("member")) {
    if (!isCondition(node) || !source.variables.isSelf(node.object)) continue;
    const owner = enclosing(node, "function")?.parent;
    const named = owner?.kind === "class" ? owner.members.filter((one) => nameOf(one) === node.name) : [];
    if (named.length !== 1 || !isPlain(named[0]) || isOptional(node.name, node, source)) continue;
    yield {
      at: node,
      title: `${show(node)} is tested but not called`,
      detail: "A method is always true, whatever it would answer.",
      edits: named[0].parameters.every((one) => one.optional || source.variables.isSelf(one.target))
        ? [{ span: { start: node.end, end: node.end }, text: "()" }]
        : undefined,
    };
  }
}

/** `if not media_info`, where that is a function of the file and `mediainfo` is the variable that was just set. */
function* testedFunctions({ source, show }: CodeContext): Iterable<CodeHit> {
  for (const at of source.all("name").filter(isCondition)) {
    const [only, other] = source.variables.of(at)?.bindings ?? [];
    const func = enclosing(at, "function");
    if (other || only?.node.kind !== "function" || !func || enclosing(only.node, "function")) continue;
    const locals = startingIn(source, "assign", { start: func.start, end: at.start });
    const meant = nearestName(
      at.name,
      locals.flatMap(({ target }) => (target.kind === "name" ? target.name : [])),
    );
    if (!meant) continue;
    yield {
      at,
      title: `The function ${show(at)} is tested in place of ${code(meant)}`,
      detail: `It means the function of line ${source.lineAt(only.node.start)}, which is always true.`,
      edits: [{ span: at, text: meant }],
    };
  }
}

/** `f"{name.upper}"`, in a file that elsewhere calls the same method. */
function* uncalledInText({ source, show }: CodeContext, methods: RegExp): Iterable<CodeHit> {
  for (const at of source.all("member")) {
    if (at.parent?.kind !== "template" || !methods.test(at.name) || !source.text.includes(`.${at.name}(`)) continue;
    yield {
      at,
      title: `${show(at)} is put into a text without being called`,
      detail: "The text gets a description of the method, and not its result.",
      edits: [{ span: { start: at.end, end: at.end }, text: "()" }],
    };
  }
}

function nameOf(node: Node): string | null {
  if (node.kind === "function") return declaredName(node);
  return node.kind === "assign" && node.target.kind === "name" ? node.target.name : null;
}

export function* uncalled(
  context: CodeContext,
  { methodsAreValues, likeVariables, pure }: BuiltIns,
): Iterable<CodeHit> {
  if (methodsAreValues) {
    yield* uncalledMethods(context);
    yield* testedFunctions(context);
    if (pure) yield* uncalledInText(context, pure);
  }
  if (likeVariables) yield* functionsAsValues(context, likeVariables);
  yield* indexedFunctions(context);
}
