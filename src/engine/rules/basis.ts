/** The code that a hit rests on. A decision on the finding carries over to a later push only while this stays the same. */
import type { Node, Span } from "../../code/syntax/nodes.ts";
import { descendants, enclosing } from "../../code/syntax/shapes.ts";
import type { Source } from "../../code/syntax/source.ts";
import type { Variable } from "../../code/syntax/variables.ts";
import type { Budget } from "../../shared/budget.ts";
import { addTo } from "../../shared/collections.ts";

const influences = new WeakMap<Source, Map<Variable, Node[]>>();

function rootOf(node: Node): Node {
  if (node.kind === "member" || node.kind === "index") return rootOf(node.object);
  return node.kind === "call" ? rootOf(node.callee) : node;
}

/** For each variable, the conditions that test it and the statements that may change it in place. */
function influencesIn(source: Source): Map<Variable, Node[]> {
  const known = influences.get(source);
  if (known) return known;
  const found = new Map<Variable, Node[]>();
  const note = (name: Node, node: Node): void => {
    const variable = source.variables.of(name);
    if (variable) addTo(found, variable, node);
  };
  for (const { condition } of source.all("if"))
    for (const name of descendants(condition, "name")) note(name, condition);
  for (const node of source.all("assign")) if (node.target.kind !== "name") note(rootOf(node.target), node);
  for (const node of source.all("call")) {
    const receiver = rootOf(node.callee);
    // `parts.push(x)` changes a local value, while `res.send(x)` and `db.query(x)` do not bear on a later line.
    const binding = source.variables.of(receiver)?.bindings[0]?.node;
    const isLocal = binding?.kind === "assign" && enclosing(binding, "function") === enclosing(node, "function");
    if (isLocal && node.parent?.kind === "block") note(receiver, node);
  }
  influences.set(source, found);
  return found;
}

/** What stands before the body of each function around it: the route, its middleware and the parameters. */
function headersOf(node: Node): Span[] {
  const func = enclosing(node, "function");
  if (!func) return [];
  const start = func.parent?.kind === "call" ? func.parent.start : func.start;
  return [...headersOf(func), ...func.decorators, { start, end: func.body?.start ?? func.end }];
}

/** The handler that a node is in, and all that gives a value to the names in it or tests them first. */
export function basisOf(at: Node, source: Source, budget: Budget): Span[] {
  const spans = headersOf(at);
  const seen = new Set<Variable | null>([null]);
  const pending = new Set([at]);
  const func = enclosing(at, "function");
  for (const node of pending) {
    const uses = [...descendants(node, "name", { ownOnly: true }), ...descendants(node, "member", { ownOnly: true })];
    for (const variable of uses.map((use) => source.variables.of(use))) {
      if (!variable || seen.has(variable)) continue;
      seen.add(variable);
      const others = influencesIn(source).get(variable) ?? [];
      budget.charge((variable.bindings.length + others.length) >> 3);
      for (const { node: binding, value } of variable.bindings)
        if (binding.kind === "assign" || binding.kind === "function") pending.add(binding);
        else if (value) pending.add(value);
      for (const other of others)
        if (other.start < at.start && enclosing(other, "function") === func) pending.add(other);
    }
  }
  pending.delete(at);
  // `rows = query(sql)` is the hit itself, and a function that calls itself would bring its whole body.
  return [...spans, ...[...pending].filter(({ start, end }) => start > at.start || end < at.end)];
}
