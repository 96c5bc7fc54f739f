/** Asks only whether every way to a read passes an assignment, and not whether each way can be taken. */
import type { Loop, Node, Span, Try } from "../syntax/nodes.ts";
import { contains, descendants, enclosing, statementsOf } from "../syntax/shapes.ts";
import type { SyntaxTree } from "../syntax/tree.ts";
import type { BoundName } from "./scopes.ts";
import { isIn, leaves } from "./unset.ts";

const ENDLESS = /^(while\s*\(?\s*(true|1)\b|for\s*\(\s*;\s*;|do\b)/i;

/** The reads that some way reaches with no assignment before them. */
export function unassignedReads<T extends Span>(
  tree: SyntaxTree,
  body: Node,
  setAt: readonly number[],
  reads: readonly T[],
): T[] {
  const found: T[] = [];
  const sets = (node: Span | null): boolean => setAt.some((at) => isIn(node, at));
  const conditionsAround = (node: Node): string[] => {
    const branch = enclosing(node, "if");
    return branch ? [tree.textOf(branch.condition), ...conditionsAround(branch)] : [];
  };
  const deciding = descendants(body, "if").flatMap((one) => (sets(one) ? [one] : []));

  const inLoop = (loop: Loop): boolean => {
    if (![loop.iterable, ...loop.head].every(passes)) return false;
    const isSetInHead = sets({ start: loop.start, end: loop.body?.start ?? loop.end });
    if (!isSetInHead) passes(loop.body);
    // A body may be sure to run, and an `else` may follow it.
    const isSure = ENDLESS.test(tree.textOf(loop)) || loop.iterable?.kind === "collection";
    return !(isSure && sets(loop)) && !sets({ start: loop.body?.end ?? loop.end, end: loop.end });
  };
  const inTry = ({ resources, body: tried, handlers, finalizer }: Try): boolean => {
    if (!inOrder(resources)) return false;
    const caught = handlers.filter((one) => !sets({ start: one.start, end: one.body[0]?.start ?? one.end }));
    return [passes(tried), ...caught.map((one) => inOrder(one.body))].includes(true) && passes(finalizer);
  };
  const inOrder = (statements: readonly Node[]): boolean => statements.every(passes) && !leaves(statements.at(-1));

  /** Control can enter the node and leave it at its end with the variable unset all the while. */
  function passes(node: Node | null): boolean {
    if (!node) return true;
    if (node.kind === "block") return inOrder(node.statements);
    if (node.kind === "loop") return inLoop(node);
    if (node.kind === "try") return inTry(node);
    if (node.kind === "if") {
      if (!passes(node.setup) || !passes(node.condition)) return false;
      return [node.consequence, node.alternative].map((one) => inOrder(statementsOf(one))).includes(true);
    }
    if (node.kind === "switch") {
      const goesOn = node.cases.map((one) => one.body.every(passes) && !leaves(one.body.findLast(isNoBreak)));
      return goesOn.includes(true) || node.cases.every(({ tests }) => tests.length > 0);
    }
    const read = reads.find((one) => contains(node, one) && !sets({ start: node.start, end: one.start }));
    // A read under the condition that the assignment is under goes together with it.
    const around = read ? conditionsAround(node) : [];
    const isPaired = deciding.some(
      (one) => !contains(one, node) && around.some((text) => text.startsWith(tree.textOf(one.condition))),
    );
    if (read && !isPaired && (node.kind !== "other" || descendants(node, "block").length === 0)) found.push(read);
    return !sets(node);
  }

  passes(body);
  return found;
}

/** The code asks whether the variable is set where no statement of a block around has just set it, so it knows. */
export function isGuarded(body: Node, { setAt, probes = [] }: BoundName): boolean {
  const assignments = probes.length > 0 ? descendants(body, "assign").filter(({ end }) => setAt?.includes(end)) : [];
  const isSetFor = (probe: Span): boolean =>
    assignments.some(({ parent, end }) => parent?.kind === "block" && end <= probe.start && contains(parent, probe));
  return !probes.every(isSetFor);
}

const isNoBreak = (node: Node): boolean => node.kind !== "jump" || node.how !== "break";
