/** What goes into an expression and what is done with a variable, with no regard to order or to branches. */
import type { Call, Node } from "../syntax/nodes.ts";
import { forEachChild, receiverOf, simpleName, stringValue } from "../syntax/shapes.ts";
import type { Source } from "../syntax/source.ts";
import type { Variable } from "../syntax/variables.ts";
import { capturesOf } from "./formats.ts";
import { grouped, memoised } from "./memo.ts";

const MAX_INGREDIENTS = 150;
const MAX_USES = 30;
const MAX_BINDINGS = 4;

/** Members that are another view of the whole value. Any other member is a value of its own. */
const VIEW =
  /^(host(name)?|netloc|origin|authority|idnhost|dnssafehost|address|ip|parents?|parts|fullname|value|utf8|is_?[a-z_]+)$/i;
const READS_ENTRY = /^(get(?!Bytes)|fetch|dig$|require|input|query|param|header|post|cookie|(form|path)value)/i;

const ingredientsIn = memoised((_source: Source) => new Map<Node, Node[]>());

/** The parts of an expression, and of the values of the variables in it, nearest first. */
export function ingredientsOf(source: Source, expression: Node): readonly Node[] {
  const known = ingredientsIn(source);
  const earlier = known.get(expression);
  if (earlier) return earlier;
  const found = new Set([expression]);
  const add = (node: Node): void => {
    if (found.size < MAX_INGREDIENTS) found.add(node);
  };
  for (const node of found) {
    for (const value of valuesOf(source, node)) add(value);
    if (!picksEntry(node)) forEachChild(node, add);
  }
  const ingredients = [...found];
  known.set(expression, ingredients);
  return ingredients;
}

function valuesOf(source: Source, node: Node): Node[] {
  if (node.kind === "literal") return capturesOf(source, node);
  const bindings = source.variables.of(node)?.bindings.slice(0, MAX_BINDINGS) ?? [];
  return bindings.flatMap(({ node: place, value, path }) => {
    // C#'s `out var parsed` is made from the rest of its call.
    if (place.kind === "assign" && place.parent?.kind === "call") return [place.parent];
    const isEntry = path.some((step) => step !== "*" && typeof step === "string" && !VIEW.test(step));
    return value && !isEntry && value.kind !== "function" && value.kind !== "class" ? [value] : [];
  });
}

/** `body.name`, `body["name"]` and `body.get("name")` say nothing about the rest of `body`. */
function picksEntry(node: Node): boolean {
  if (node.kind === "index") return !VIEW.test(stringValue(node.index) ?? "value");
  if (node.kind !== "member") return false;
  const call = node.parent?.kind === "call" && node.parent.callee === node ? node.parent : null;
  return call ? stringValue(call.args[0]) !== null && READS_ENTRY.test(node.name) : !VIEW.test(node.name);
}

const usesByVariable = memoised((source: Source) =>
  grouped([...source.all("name"), ...source.all("member")], (node) => source.variables.of(node)),
);

/** The places that name a variable, other than to assign to it. */
export function usesOf(source: Source, variable: Variable | null): Node[] {
  const all = (variable && usesByVariable(source).get(variable)) || [];
  return all.slice(0, MAX_USES).filter((use) => use.parent?.kind !== "assign" || use.parent.target !== use);
}

/** The variable that an expression is assigned to; of several results, the first. */
export function holderOf(source: Source, expression: Node): Variable | null {
  let node = expression;
  while (node.parent?.kind === "unary" || node.parent?.kind === "cast") node = node.parent;
  if (node.parent?.kind !== "assign" || node.parent.value !== node) return null;
  const { target } = node.parent;
  return source.variables.of((target.kind === "collection" && target.items[0]) || target);
}

export function nextInChain(node: Node): Call | null {
  const next = node.parent?.parent;
  return next?.kind === "call" && receiverOf(next) === node ? next : null;
}

/** The whole of `a.b().c = d` or `a.b(c).d()`, from its `a`. */
export function wholeChain(start: Node): Node {
  let node = start;
  for (let above = node.parent; above; above = node.parent) {
    const continues =
      ((above.kind === "member" || above.kind === "index") && above.object === node) ||
      (above.kind === "call" && above.callee === node) ||
      (above.kind === "assign" && above.target === node);
    if (!continues) break;
    node = above;
  }
  return node;
}

/** The names and texts in a call, in what its objects are made from, and in what is set or called on them. */
export function setUpOf(source: Source, call: Call): string {
  const chain = wholeChain(call);
  const own = ingredientsOf(source, chain);
  const variables = new Set([holderOf(source, chain), ...own.map((node) => source.variables.of(node))]);
  const uses = [...variables].flatMap((variable) =>
    variable?.bindings[0]?.node.kind === "import" ? [] : usesOf(source, variable),
  );
  const later = uses
    .filter((use) => use.parent?.kind === "member")
    .flatMap((use) => ingredientsOf(source, wholeChain(use)));
  return [...new Set([...own, ...later])].map(labelOf).join(" ");
}

function labelOf(node: Node): string {
  if (node.kind === "member") return `${simpleName(node.object) ?? ""}.${node.name}`;
  if (node.kind === "pair") return `${node.key}=${node.value.kind === "literal" ? node.value.value : ""}`;
  if (node.kind === "function") return node.id?.name ?? "";
  return node.kind === "name" || node.kind === "type" ? node.name : (stringValue(node) ?? "");
}
