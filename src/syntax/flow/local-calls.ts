import type { Call, Func, Node, Parameter } from "../nodes.ts";
import { declaredName, positionalArguments, simpleName, statementsOf } from "../shapes.ts";
import type { Source } from "../source.ts";
import { descendants } from "../walk.ts";

/** The function in the same text that a call runs, if there is one. */
export function localCallee(source: Source, call: Call): Func | null {
  const bindings = source.variables.of(call.callee)?.bindings ?? [];
  const functions = bindings.flatMap(({ value }) => (value?.kind === "function" && value.body ? [value] : []));
  if (functions.length > 0)
    return functions.find(({ parameters }) => parameters.length === call.args.length) ?? functions[0] ?? null;
  if (call.callee.kind !== "member" || call.callee.object.kind !== "name") return null;
  // A Go method is declared apart from its type, and called through a receiver or a variable of that type.
  const { object, name } = call.callee;
  const type = source.variables.of(object)?.bindings[0]?.type?.name;
  if (type === undefined) return null;
  return source.all("function").find(({ id, receiver }) => id?.name === name && receiver?.type?.name === type) ?? null;
}

export function localCallers(source: Source, func: Func): Call[] {
  const name = declaredName(func);
  if (name === null) return [];
  return source.all("call").filter((call) => simpleName(call) === name && localCallee(source, call) === func);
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
  const jumps = descendants(func.body, "jump", { ownOnly: true });
  const results = jumps.flatMap(({ how, value }) => (how === "return" && value ? [value] : []));
  const last =
    func.body.kind !== "block" || source.language.scoping.implicitReturn ? statementsOf(func.body).at(-1) : null;
  return last ? [...results, last] : results;
}
