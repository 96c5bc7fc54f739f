/** Grammars accept more than their languages do. */
import type { Concrete } from "./concrete.ts";
import type { Span } from "./nodes.ts";
import type { SyntaxTree } from "./tree.ts";

export interface Refusal {
  at: Span;
  /** A sentence that says what the language refuses. */
  reason: string;
}

/** By the grammar's type of node. */
export type Refusals = Readonly<Record<string, (node: Concrete, tree: SyntaxTree) => Refusal | undefined>>;

export function refusalsIn(tree: SyntaxTree, refusals: Refusals): Refusal[] {
  const found: Refusal[] = [];
  const visit = (node: Concrete): void => {
    const refusal = Object.hasOwn(refusals, node.type) ? refusals[node.type]?.(node, tree) : undefined;
    if (refusal) found.push(refusal);
    node.children.forEach(visit);
  };
  visit(tree.concrete);
  return found;
}

/** The first of the names that repeats an earlier one. */
export function repeatedAmong(
  names: ReadonlyArray<Span | undefined>,
  tree: SyntaxTree,
  verb: string,
): Refusal | undefined {
  const seen = new Set<string>();
  for (const at of names.filter((one) => one !== undefined)) {
    const name = tree.textOf(at);
    if (seen.has(name)) return { at, reason: `\`${name}\` is ${verb} twice.` };
    seen.add(name);
  }
  return undefined;
}
