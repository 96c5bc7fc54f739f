/** A name that exists, used as something that it is not. */

import type { Class, Func, Name, Node } from "../../../code/syntax/nodes.ts";
import { contains, declaredName, enclosing, simpleName, stringValue } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isCondition } from "../../../code/syntax/truth.ts";
import { startingIn } from "../../../code/syntax/usage.ts";
import { groupBy } from "../../../shared/collections.ts";
import { code } from "../../../shared/wording.ts";
import type { CodeContext, CodeHit, CodeRule } from "../rule.ts";
import { lostObjects } from "./misused-name/lost-object.ts";
import { nearestName } from "./names/nearest.ts";
import { scopesOf } from "./names/scopes.ts";

/** With no decorator or accessor that could make it something else. */
const isPlain = (node: Node | undefined): node is Func =>
  node?.kind === "function" &&
  node.id !== null &&
  node.body !== null &&
  node.decorators.length === 0 &&
  !node.modifiers.some((one) => /^(get|set|static|constructor)/.test(one));

function* reassignedConstants({ source, show }: CodeContext, modifier: string): Iterable<CodeHit> {
  for (const node of source.all("assign")) {
    const { target, parent } = node;
    // Inside a pattern, it gives a default.
    const declares = node.declares || parent?.kind === "collection" || parent?.kind === "pair";
    const declarations = declares ? [] : (source.variables.of(target)?.bindings.map((one) => one.node) ?? []);
    const [declaration, ...others] = declarations.filter((one) => one.kind !== "assign" || one.declares);
    if (target.kind !== "name" || others.length > 0 || declaration?.kind !== "assign") continue;
    if (!declaration.modifiers.includes(modifier)) continue;
    yield {
      at: node,
      title: `The constant ${show(target)} is assigned again`,
      detail: `It is declared with ${code(modifier)}, so this throws when it runs.`,
      trail: [{ span: declaration, note: "declared" }],
    };
  }
}

/** A function or a class that is written before the declaration may still run after it. */
function* readTooEarly({ source, show }: CodeContext): Iterable<CodeHit> {
  const names = groupBy(source.all("name"), ({ name }) => name);
  for (const node of source.all("assign")) {
    const { target, parent: block } = node;
    if (!node.declares || target.kind !== "name" || block?.kind !== "block") continue;
    const isEarly = (use: Node): boolean => {
      if (use === target || use.start >= node.end || !contains(block, use)) return false;
      const meant = source.variables.of(use)?.scope ?? block;
      return (
        contains(meant, block) &&
        /^(member|call|binary|index|template|pair|if)$/.test(use.parent?.kind ?? "") &&
        enclosing(use, "function") === enclosing(node, "function") &&
        enclosing(use, "class") === enclosing(node, "class") &&
        !source.text.endsWith("typeof ", use.start)
      );
    };
    // A `var` is undefined until then, which only a member read of it proves to be a mistake.
    const isEarlyVar = (use: Node, _at: number, all: Node[]): boolean => {
      const func = use.parent?.kind === "member" && isEarly(use) ? enclosing(use, "function") : null;
      return !!func && !enclosing(use, "loop") && !all.some((one) => one.start < use.start && contains(func, one));
    };
    const keyword = /^(const|let|var)\s/.exec(source.text.slice(node.start, node.start + 6))?.[1];
    const at = keyword && names.get(target.name)?.find(keyword === "var" ? isEarlyVar : isEarly);
    if (!at) continue;
    yield {
      at,
      title: `${show(at)} is read before its declaration has run`,
      detail: `It means the variable of line ${source.lineAt(node.start)}, which has no value yet, so this throws.`,
      trail: [{ span: node.target, note: "declared" }],
    };
  }
}

function* indexedFunctions({ source, show }: CodeContext): Iterable<CodeHit> {
  for (const node of source.all("index")) {
    const [only, other] = node.object.kind === "name" ? (source.variables.of(node.object)?.bindings ?? []) : [];
    if (other || !isPlain(only?.node) || !source.language.library.builtIns?.passesSelf) continue;
    yield {
      at: node,
      title: `The function ${show(node.object)} is indexed`,
      detail: "Square brackets do not call it, so this throws.",
    };
  }
}

/** `import glob`, and then `glob("*")`. */
function* calledModules({ source, show }: CodeContext, modules: RegExp): Iterable<CodeHit> {
  if (source.all("import").some(({ wildcard }) => wildcard)) return;
  for (const { callee } of source.all("call")) {
    const [only, other] = callee.kind === "name" ? (source.variables.of(callee)?.bindings ?? []) : [];
    if (other || only?.node.kind !== "import" || !modules.test(only.node.module ?? "")) continue;
    const taken = only.node.names.find(({ alias }) => alias === simpleName(callee))?.name;
    if (taken !== "*" && taken !== "default") continue;
    yield {
      at: callee,
      title: `The module ${show(callee)} is called`,
      detail: `Line ${source.lineAt(only.node.start)} imports the whole module under that name, so this throws.`,
      fix: "Import the function from the module, or call it as a member.",
      trail: [{ span: only.node, note: "imported" }],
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

/** Anything between the two that names the first may keep it, as an alias does. */
function* redefinitions(body: readonly Node[], { source }: CodeContext): Iterable<CodeHit> {
  const earlier = new Map<string, Func>();
  for (const node of body) {
    const name = node.kind === "function" ? declaredName(node) : null;
    if (node.kind !== "function" || !name || name === "_") continue;
    const key = `${node.modifiers.includes("static")} ${name}`;
    const first = earlier.get(key);
    earlier.set(key, node);
    if (!isPlain(first) || !isPlain(node) || source.text.slice(first.end, node.start).includes(name)) continue;
    yield {
      at: node.id ?? node,
      title: `${code(name)} is defined twice`,
      detail: `The definition on line ${source.lineAt(first.start)} is replaced by this one, and never runs.`,
      identity: `twice ${name}`,
    };
  }
}

/** An interface's stubs, and helpers that the class's own body calls, take no object. */
function* selflessMethods(owner: Class, { source }: CodeContext): Iterable<CodeHit> {
  const methods = owner.members.filter(isPlain);
  if (!methods.some(({ parameters }) => parameters.length > 0)) return;
  for (const method of methods.filter(({ parameters }) => parameters.length === 0)) {
    const name = declaredName(method) ?? "";
    const uses = source.all("member").filter((one) => one.name === name);
    if (!uses.some(({ object }) => source.variables.isSelf(object))) continue;
    yield {
      at: method.id ?? method,
      title: `The method ${code(name)} has no parameter for its object`,
      detail: "It is called on an instance, which passes itself first, so the call throws.",
    };
  }
}

export const misusedName: CodeRule = {
  id: "misused-name",
  summary:
    "A constant is assigned or read too early, a function is indexed or defined twice, a module is called, `this` has no value, or a method is tested without being called.",
  severity: "Medium",
  confidence: 90,
  effort: "XS",
  source: "universal:misused-name",
  roles: { script: "Medium" },
  lintedAs: ["no-const-assign", "noConstAssign", "F811", "Lint/DuplicateMethods"],
  *check(context) {
    const { source, file } = context;
    const { builtIns } = source.language.library;
    if (!builtIns || !file.whole) return;
    // Around a syntax error, a declaration may be read as an assignment.
    if (builtIns.constant && source.errors.length === 0) {
      yield* reassignedConstants(context, builtIns.constant);
      yield* readTooEarly(context);
    }
    if (builtIns.methodsAreValues) {
      yield* uncalledMethods(context);
      yield* testedFunctions(context);
      if (builtIns.pure) yield* uncalledInText(context, builtIns.pure);
    }
    if (builtIns.likeVariables) yield* functionsAsValues(context, builtIns.likeVariables);
    if (builtIns.uncallable) yield* calledModules(context, builtIns.uncallable);
    yield* indexedFunctions(context);
    yield* lostObjects(context);
    for (const owner of source.all("class")) {
      if (builtIns.redefines) yield* redefinitions(owner.members, context);
      if (builtIns.passesSelf) yield* selflessMethods(owner, context);
    }
    if (builtIns.redefines && source.root.kind === "block") yield* redefinitions(source.root.statements, context);
  },
};
