/** A name that exists, used as something that it is not. */

import { exits } from "../../../code/flow/exits.ts";
import type { Class, Func, Name, Node } from "../../../code/syntax/nodes.ts";
import { contains, declaredName, enclosing, isBoolean, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isCondition } from "../../../code/syntax/truth.ts";
import { startingIn } from "../../../code/syntax/usage.ts";
import type { Binding } from "../../../code/syntax/variables.ts";
import { groupBy } from "../../../shared/collections.ts";
import { code, identifiersIn } from "../../../shared/wording.ts";
import type { CodeContext, CodeHit, CodeRule } from "../rule.ts";
import { lostObjects } from "./misused-name/lost-object.ts";
import { misnamedRouteValues } from "./misused-name/routes.ts";
import { isPlain, uncalled } from "./misused-name/uncalled.ts";

const PLAIN_TYPE = /^(bool(ean)?|str|int|float|number)$/;

function* reassignedConstants({ source, show }: CodeContext, modifier: string): Iterable<CodeHit> {
  for (const node of source.all("assign")) {
    const { target, parent } = node;
    // Inside a pattern, it gives a default.
    const declares = node.declares || parent?.kind === "collection" || parent?.kind === "pair";
    const declarations = declares ? [] : (source.variables.of(target)?.bindings.map((one) => one.node) ?? []);
    const [declaration, ...others] = declarations.filter((one) => one.kind !== "assign" || one.declares);
    if (target.kind !== "name" || others.length > 0 || declaration?.kind !== "assign") continue;
    // Markup assigns to what a constant holds.
    if (!declaration.modifiers.includes(modifier) || !source.isPlainCode(source.lineAt(node.start))) continue;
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
      if (!source.isPlainCode(source.lineAt(use.start))) return false;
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

/** A handler or a loop around it gives the name a value of its own. */
function isBoundAround(use: Name, source: Source): boolean {
  for (let above = use.parent; above; above = above.parent) {
    const variable = above.kind === "handler" || above.kind === "loop" ? above.variable : null;
    if (variable && identifiersIn(source.textOf(variable)).includes(use.name)) return true;
  }
  return false;
}

/** `except Error as e: …`, and then `raise e` below it. The handler's end deletes the name, whatever it held before. */
function* caughtAndGone({ source, show }: CodeContext): Iterable<CodeHit> {
  for (const handler of source.all("handler")) {
    const { variable, parent } = handler;
    const func = enclosing(handler, "function");
    if (variable?.kind !== "name" || !parent || !func || handler.body.some(exits)) continue;
    const at = startingIn(source, "name", { start: parent.end, end: func.end }).find(
      ({ name }) => name === variable.name,
    );
    const isRead =
      at?.parent?.kind === "jump" ||
      at?.parent?.kind === "call" ||
      at?.parent?.kind === "template" ||
      (at && isCondition(at));
    if (!at || !isRead || enclosing(at, "function") !== func) continue;
    if (isBoundAround(at, source)) continue;
    yield {
      at,
      trail: [{ span: variable, note: "caught here" }],
      title: `${show(at)} no longer exists once its handler has run`,
      detail: `The end of the handler on line ${source.lineAt(handler.start)} deletes the name, so after a failure this throws.`,
      fix: "Keep the error under another name.",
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

/** `os.environ("HOME")`. */
function* calledValues({ source, show }: CodeContext, values: RegExp): Iterable<CodeHit> {
  for (const { callee } of source.all("call")) {
    if (callee.kind !== "member" || callee.object.kind !== "name" || !values.test(source.textOf(callee))) continue;
    const { name } = callee.object;
    const isStandard = ({ node }: Binding): boolean =>
      node.kind === "import" && node.module?.replace("node:", "") === name;
    if (source.variables.of(callee.object)?.bindings.every(isStandard) === false) continue;
    yield {
      at: callee,
      title: `${show(callee)} is called, but is no function`,
      detail: "The standard library offers it as a value, so this throws.",
      fix: "Read it, index it, or call one of its methods.",
    };
  }
}

/** `def load(enhance: bool): enhance(docs)`, where the parameter hides the file's function of its name. */
function* calledFlags({ source, show }: CodeContext): Iterable<CodeHit> {
  for (const { callee } of source.all("call")) {
    const [only, other] = callee.kind === "name" ? (source.variables.of(callee)?.bindings ?? []) : [];
    if (other || only?.node.kind !== "parameter" || callee.kind !== "name") continue;
    const { type, fallback, gathers } = only.node;
    const isPlainValue = type ? PLAIN_TYPE.test(source.textOf(type)) : isBoolean(fallback, true);
    if (!isPlainValue || gathers || !source.variables.in(source.root, callee.name)) continue;
    yield {
      at: callee,
      trail: [{ span: only.node, note: "the parameter" }],
      title: `The parameter ${show(callee)} is called in place of the function that it hides`,
      detail: "It holds a plain value, so this throws.",
      fix: "Rename the parameter, or import the function under another name.",
    };
  }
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
    "A constant is assigned or read too early, a function is indexed or defined twice, a module or a plain value is called, `this` or a caught error has no value, a method is tested without being called, or a route and its handler name a value differently.",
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
    yield* uncalled(context, builtIns);
    if (builtIns.uncallable) yield* calledModules(context, builtIns.uncallable);
    if (builtIns.methodsAreValues) yield* calledFlags(context);
    if (builtIns.plainValues) yield* calledValues(context, builtIns.plainValues);
    if (builtIns.routeHole) yield* misnamedRouteValues(context, builtIns.routeHole);
    if (builtIns.unbindsCaught) yield* caughtAndGone(context);
    yield* lostObjects(context);
    for (const owner of source.all("class")) {
      if (builtIns.redefines) yield* redefinitions(owner.members, context);
      if (builtIns.passesSelf) yield* selflessMethods(owner, context);
    }
    if (builtIns.redefines && source.root.kind === "block") yield* redefinitions(source.root.statements, context);
  },
};
