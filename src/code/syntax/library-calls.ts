/** Matches calls against the library tables. */
import { groupBy } from "../../shared/collections.ts";
import { memoised } from "../flow/memo.ts";
import { anyOf, spellingsOf } from "../flow/spellings.ts";
import type { Api } from "./library.ts";
import type { Call, Func, Node } from "./nodes.ts";
import { enclosing, simpleName, unwrapped } from "./shapes.ts";
import type { Source } from "./source.ts";

const renamedImports = new WeakMap<Source, Map<string, string>>();

/** A table's names as one pattern for each set of flags, so that most calls are turned away at once. */
const namesIn = memoised((apis: readonly Api[]): RegExp[] =>
  Array.from(
    groupBy(apis, ({ name }) => name.flags),
    ([flags, entries]) => new RegExp(anyOf(entries.map(({ name }) => name)), flags),
  ),
);

/** The first entry of a table that a call, or a reference to a method, matches. */
export function apiOf<T extends Api>(source: Source, node: Node, apis: readonly T[] | undefined): T | undefined {
  const name = libraryName(source, node);
  if (name === null || !apis || !namesIn(apis).some((names) => names.test(name))) return undefined;
  let owners: string[] | undefined;
  return apis.find((entry) => {
    if (!entry.name.test(name)) return false;
    owners ??= ownersOf(source, node);
    if (!owners.some((owner) => entry.on.test(owner))) return false;
    return !entry.when || (node.kind === "call" && entry.when(node, source));
  });
}

/** Every call in a source that matches the table, with its entry. */
export function* callsOf<T extends Api>(source: Source, apis: readonly T[] | undefined): Iterable<[Call, T]> {
  if (!apis?.length) return;
  for (const call of source.all("call")) {
    const entry = apiOf(source, call, apis);
    if (entry) yield [call, entry];
  }
}

/** The spellings of what a call is made on. */
export function ownersOf(source: Source, node: Node): string[] {
  const root = rootOf(node);
  const bindings = root.kind === "name" ? (source.variables.of(root)?.bindings ?? []) : [];
  const isOwn = bindings.some(
    ({ node: { kind }, value }) => kind !== "import" && kind !== "class" && !(value && isRequired(value)),
  );
  return spellingsOf(source, node).flatMap((spelling, at) => {
    const dot = spelling.lastIndexOf(".");
    if (dot === -1) return bindings.length === 0 ? [""] : [];
    return [(at === 0 && isOwn && !spelling.startsWith("$") ? "$" : "") + spelling.slice(0, dot)];
  });
}

/** The `a` of `a.b[0].c()`. */
export function rootOf(expression: Node): Node {
  const node = unwrapped(expression);
  if (node.kind === "call") return rootOf(node.callee);
  return node.kind === "member" || node.kind === "index" ? rootOf(node.object) : node;
}

/** The names along `a.b(1).c()`, in order. */
export function namesAlong(expression: Node): string[] {
  const names: string[] = [];
  let node = unwrapped(expression);
  while (node.kind === "call" || node.kind === "index" || node.kind === "member") {
    if (node.kind === "member") names.push(node.name);
    node = unwrapped(node.kind === "call" ? node.callee : node.object);
  }
  if (node.kind === "name") names.push(node.name);
  return names.reverse();
}

/** The call that runs a function once for each element of a collection. */
export function iterationOf(source: Source, callback: Node): Call | null {
  const call = callback.parent;
  if (call?.kind !== "call" || call.callee === callback) return null;
  return source.language.library.iterators?.test(simpleName(call) ?? "") ? call : null;
}

/** The function whose run a node is part of, looking through the callbacks of `map` and the like. */
export function runnerOf(source: Source, node: Node): Func | null {
  const func = enclosing(node, "function");
  return func && !func.modifiers.includes("async") && iterationOf(source, func) ? runnerOf(source, func) : func;
}

function isRequired(value: Node): boolean {
  return /^(require|import)$/.test(simpleName(rootOf(value)) ?? "");
}

function libraryName(source: Source, node: Node): string | null {
  if (node.kind !== "call" || node.callee.kind !== "name") return simpleName(node);
  let renamed = renamedImports.get(source);
  if (!renamed) {
    const names = source.all("import").flatMap((statement) => statement.names);
    renamed = new Map(names.flatMap(({ name, alias }) => (name === "*" || name === "default" ? [] : [[alias, name]])));
    renamedImports.set(source, renamed);
  }
  return renamed.get(node.callee.name) ?? node.callee.name;
}
