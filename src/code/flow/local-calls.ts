import type { Call, Func, Node, Parameter } from "../syntax/nodes.ts";
import {
  declaredName,
  descendants,
  enclosing,
  positionalArguments,
  simpleName,
  statementsOf,
  unwrapped,
} from "../syntax/shapes.ts";
import type { Source } from "../syntax/source.ts";
import { grouped, memoised } from "./memo.ts";

const functionsByName = memoised((source: Source) =>
  grouped(source.all("function"), (func) => (func.body ? declaredName(func) : null)),
);
const callsByName = memoised((source: Source) => grouped(source.all("call"), simpleName));

/** The function in the same text that a call runs, if there is one. */
export function localCallee(source: Source, call: Call): Func | null {
  const namesakes = functionsByName(source).get(simpleName(call) ?? "");
  if (!namesakes) return null;
  const bindings = source.variables.of(call.callee)?.bindings ?? [];
  const bound = bindings.flatMap(({ value }) => (value?.kind === "function" && value.body ? [value] : []));
  const owners = bound.length === 0 && call.callee.kind === "member" ? typeNamesOf(source, call.callee.object) : [];
  const functions = owners.length > 0 ? namesakes.filter((func) => owners.includes(ownerNameOf(func))) : bound;
  return functions.find(({ parameters }) => parameters.length === call.args.length) ?? functions[0] ?? null;
}

/** A Go method is declared apart from its type, and an object literal goes by the name of its variable. */
function ownerNameOf(func: Func): string | null {
  const holder = func.parent?.kind === "pair" || func.parent?.kind === "assign" ? func.parent.parent : func.parent;
  if (holder?.kind === "class") return declaredName(holder);
  if (holder?.kind === "collection") return holder.parent?.kind === "assign" ? simpleName(holder.parent.target) : "";
  return func.receiver?.type?.name ?? "";
}

/** The names that the type of a receiver may have: its own, as in a static call, or what it is declared or made as. */
function typeNamesOf(source: Source, wrapped: Node, depth = 0): Array<string | null> {
  const node = unwrapped(wrapped);
  if (node.kind === "call") {
    const isFactory = node.callee.kind === "member" && /^(new|default|create)$/.test(node.callee.name);
    return [simpleName(isFactory && node.callee.kind === "member" ? node.callee.object : node.callee) ?? "?"];
  }
  const own = simpleName(node) === "Self" || source.variables.isSelf(node) ? enclosing(node, "class") : null;
  if (own) return [declaredName(own) ?? "?"];
  const bindings = depth < 2 ? (source.variables.of(node)?.bindings.slice(0, 3) ?? []) : [];
  const declared = bindings.flatMap(({ type, value }) => [
    ...(type ? [type.name] : []),
    ...(value ? typeNamesOf(source, value, depth + 1) : []),
  ]);
  return node.kind === "name" ? [node.name, ...declared] : declared;
}

const callersByFunction = memoised((_source: Source) => new Map<Func, Call[]>());

export function localCallers(source: Source, func: Func): Call[] {
  const known = callersByFunction(source);
  const namesakes = callsByName(source).get(declaredName(func) ?? "") ?? [];
  const callers = known.get(func) ?? namesakes.filter((call) => localCallee(source, call) === func);
  known.set(func, callers);
  return callers;
}

/** What a call passes for a parameter; null if it leaves it out. */
export function argumentFor(source: Source, call: Call, func: Func, parameter: Parameter): Node | null {
  const name = simpleName(parameter.target)?.replace(/^\$/, "");
  const keyword = call.args.find((argument) => argument.kind === "pair" && argument.key === name);
  if (keyword) return keyword;
  const [first] = func.parameters;
  const skipped = first && source.variables.isSelf(first.target) ? 1 : 0;
  return positionalArguments(call)[func.parameters.indexOf(parameter) - skipped] ?? null;
}

/** The expressions that a function may give back. */
export function resultsOf(source: Source, func: Func): Node[] {
  if (!func.body) return [];
  // A `return` in a Ruby block leaves the method around it.
  const leaves = (node: Node): Func | null => {
    const around = enclosing(node, "function");
    return around && around !== func && around.modifiers.includes("block") ? leaves(around) : around;
  };
  const jumps = source.language.declarations.bareNamesAreCalls
    ? descendants(func.body, "jump").filter((jump) => leaves(jump) === func)
    : descendants(func.body, "jump", { ownOnly: true });
  const results = jumps.flatMap(({ how, value }) => (how === "return" && value ? [value] : []));
  const last =
    func.body.kind !== "block" || source.language.scoping.implicitReturn ? statementsOf(func.body).at(-1) : null;
  return last ? [...results, last] : results;
}
