/** Finds the routes of a file, and the decorators, middleware and checks that keep callers out. */
import { exits } from "../../../../code/flow/exits.ts";
import type { Call, Class, Func, If, Node } from "../../../../code/syntax/nodes.ts";
import {
  enclosing,
  forEachChild,
  optionOf,
  simpleName,
  statementsOf,
  stringValue,
  unwrapped,
} from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { operandsOf } from "../../../../code/syntax/truth.ts";
import { methodCalledOn, siblingsOf, soleValue, wholeChain, wrapped } from "../../../../code/syntax/usage.ts";
import { withoutSpacing } from "../../../../shared/wording.ts";
import { holderOf } from "../../both-sides.ts";
import { isGuardName, REFUSES } from "./words.ts";

const REGISTERS = /^(Map)?(get|post|put|patch|delete|all|any|use|group|handle(Func)?|(re_)?path|resource)$|route$/i;
const TAKES_GUARD_NAMES = /^(middleware|auth)$/i;
const LISTS_GUARDS = /^\$?(permission_classes|decorators|middleware)$/;
/** A statement that only asks, or that signs somebody in, keeps nobody out. */
const DOES_NOT_REFUSE = /^(is|has|can|may)(?![a-z])|^auth$|^authenticate$/i;
const MAX_REFUSAL_LENGTH = 600;

export interface Guard {
  node: Node;
  /** The same for the same guard on both sides. */
  name: string;
  /** A mark is declared on what it guards, and a check stands in its body. */
  form: "mark" | "check";
  /** The function, class, route or file that it guards. */
  holder: Node;
  /** The one action of its class that it is for. */
  action?: string;
}

const known = new WeakMap<Source, Guard[]>();

/** The path that a call registers a handler for. */
export function routePathOf(call: Call): string | null {
  const name = simpleName(call) ?? "";
  if (call.args.length < 2 || !REGISTERS.test(name)) return null;
  const texts = call.args.slice(0, 3).flatMap((argument) => stringValue(argument) ?? []);
  return texts.find((text) => /^([A-Z]+ )?\//.test(text)) ?? (/path$/.test(name) ? (texts[0] ?? null) : null);
}

/** The names of guards in an expression, and in the lists that it names. */
function guardNamesIn(source: Source, expression: Node, readsStrings: boolean): Array<[Node, string]> {
  const found: Array<[Node, string]> = [];
  const visit = (node: Node, use: Node | null): void => {
    if (node.kind === "function") return;
    const text = readsStrings ? stringValue(node)?.split(":")[0] : null;
    const name = node.kind === "name" || node.kind === "member" || node.kind === "type" ? node.name : text;
    const list = node.kind === "name" && !use ? soleValue(source, node) : null;
    if (name && isGuardName(name)) found.push([use ?? node, name]);
    else if (list?.kind === "collection") visit(list, node);
    else if (node.kind !== "member" || node.object.kind === "call") forEachChild(node, (child) => visit(child, use));
  };
  visit(expression, null);
  return found;
}

function marks(source: Source, holder: Node, places: readonly Node[], readsStrings = false): Guard[] {
  return places
    .flatMap((place) => guardNamesIn(source, place, readsStrings))
    .map(([node, name]) => ({ node, name, form: "mark", holder }));
}

function marksOn(source: Source, holder: Func | Class): Guard[] {
  if (holder.kind === "function") {
    const injected = holder.parameters.flatMap(({ fallback }) => (fallback?.kind === "call" ? fallback.args : []));
    return marks(source, holder, [...holder.decorators, ...injected]);
  }
  const lists = holder.members.flatMap((member) =>
    member.kind === "assign" && member.value && LISTS_GUARDS.test(simpleName(member.target) ?? "")
      ? [member.value]
      : [],
  );
  const mixins = holder.bases.filter(({ name }) => name.endsWith("Mixin"));
  return marks(source, holder, [...holder.decorators, ...mixins, ...lists]);
}

function marksOnRoute(source: Source, route: Call): Guard[] {
  const last = route.args.at(-1);
  const handler = last?.kind === "name" || last?.kind === "member" ? last : null;
  const found = marks(
    source,
    route,
    route.args.filter((argument) => argument !== handler),
  );
  for (let next = methodCalledOn(route); next && routePathOf(next) === null; next = methodCalledOn(next)) {
    const name = simpleName(next) ?? "";
    if (TAKES_GUARD_NAMES.test(name)) found.push(...marks(source, route, next.args, true));
    else if (isGuardName(name)) found.push({ node: next, name, form: "mark", holder: route });
  }
  return found;
}

/** `before_action :require_admin` or `router.use(requireLogin)`. */
function marksForAll(source: Source, call: Call): Guard[] {
  const holder = enclosing(call, "class") ?? holderOf(source, call);
  const given = call.args.filter(({ kind }) => kind !== "pair");
  const only = optionOf(call, "only");
  const actions = (only?.kind === "collection" ? only.items : [only]).flatMap((item) => stringValue(item) ?? []);
  return marks(source, holder, given, true).flatMap((guard) =>
    actions.length === 0 ? [guard] : actions.map((action) => ({ ...guard, action, name: `${guard.name} ${action}` })),
  );
}

function guardsOfCall(source: Source, call: Call): Guard[] {
  if (routePathOf(call) !== null) return marksOnRoute(source, call);
  const name = simpleName(call) ?? "";
  const statement = wrapped(wholeChain(call));
  if (!siblingsOf(statement) && statement.parent?.kind !== "class") return [];
  if (source.language.idioms.addsGuard?.test(name)) return marksForAll(source, call);
  const refuses = /^abort_(if|unless)$/.test(name) && REFUSES.test(source.textOf(call));
  if (!refuses && (!isGuardName(name) || DOES_NOT_REFUSE.test(name))) return [];
  return [{ node: call, name, form: "check", holder: enclosing(call, "function") ?? statement.parent ?? source.root }];
}

/** It throws or gives a reply, where a plain `return` as often only hides a button. */
function fails(branch: Node): boolean {
  const last = statementsOf(branch).at(-1);
  return (
    last?.kind === "jump" && (last.how === "throw" || (last.value !== null && unwrapped(last.value).kind === "call"))
  );
}

/** Each of the reasons for which an `if` turns the caller away. */
function checksOf(source: Source, node: If): Guard[] {
  const branch = [node.consequence, node.alternative].find(
    (one) => one && one.kind !== "if" && one.end - one.start < MAX_REFUSAL_LENGTH && exits(one),
  );
  if (!branch) return [];
  const refuses = REFUSES.test(source.textOf(branch));
  if (!refuses && !fails(branch)) return [];
  const isGuard = (reason: Node): boolean =>
    // A test of the status that another server gave is no guard of ours.
    !REFUSES.test(source.textOf(reason)) &&
    (refuses || operandsOf(reason, "&&").every((part) => guardNamesIn(source, part, false).length > 0));
  return operandsOf(node.condition, branch === node.consequence ? "||" : "&&")
    .filter(isGuard)
    .map((reason) => ({
      node: reason,
      name: withoutSpacing(source.textOf(reason)),
      form: "check",
      holder: holderOf(source, node),
    }));
}

export function guardsIn(source: Source): Guard[] {
  const guards = known.get(source) ?? [
    ...[...source.all("function"), ...source.all("class")].flatMap((holder) => marksOn(source, holder)),
    ...source.all("call").flatMap((call) => guardsOfCall(source, call)),
    ...source.all("if").flatMap((node) => checksOf(source, node)),
  ];
  known.set(source, guards);
  return guards;
}
