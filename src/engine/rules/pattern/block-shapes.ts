/** Runs of statements, keyed so that copies match whatever their variables and literals are. */
import type { Node, Span } from "../../../code/syntax/nodes.ts";
import { simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { enclosing, forEachChild } from "../../../code/syntax/walk.ts";

const MIN_LINES = 5;
const MIN_NODES = 28;
const MAX_STATEMENTS = 10;
const MIN_DISTINCT_STEPS = 3;
const FNV_PRIME = 16777619;

export interface StatementRun extends Span {
  key: number;
  first: Node;
}

interface BlockShape {
  hash: number;
  nodes: number;
  branches: boolean;
}

const mixed = (hash: number, value: number): number => Math.imul(((hash << 5) | (hash >>> 27)) ^ value, FNV_PRIME);

/** What is called and how values are combined is the logic; the rest is what a helper would take as parameters. */
function labelOf(node: Node): string {
  if (node.kind === "call") return `(${simpleName(node)}`;
  if (node.kind === "jump") return node.how;
  if (node.kind === "other") return node.type;
  if (node.kind === "type") return node.name;
  return "operator" in node ? node.operator : node.kind;
}

function shapesOf(source: Source): Map<Node, BlockShape> {
  const shapes = new Map<Node, BlockShape>();
  const visit = (node: Node): BlockShape => {
    const shape = { hash: 1, nodes: 1, branches: node.kind === "if" || node.kind === "loop" || node.kind === "try" };
    const label = labelOf(node);
    for (let at = 0; at < label.length; at++) shape.hash = mixed(shape.hash, label.charCodeAt(at));
    forEachChild(node, (child) => {
      const inner = visit(child);
      shape.hash = mixed(shape.hash, inner.hash);
      shape.nodes += inner.nodes;
      shape.branches ||= inner.branches;
    });
    if (node.parent?.kind === "block" || node.parent?.kind === "case") shapes.set(node, shape);
    return shape;
  };
  visit(source.root);
  return shapes;
}

/** The shortest run from a statement that is worth a function. A list of like calls or of data is not. */
function runFrom(statements: readonly Node[], shapes: Map<Node, BlockShape>, source: Source): StatementRun | null {
  const [first] = statements;
  const steps = new Set<number>();
  const total = { hash: 1, nodes: 0, branches: false };
  for (const statement of statements) {
    const shape = shapes.get(statement);
    if (!first || !shape || steps.has(shape.hash)) return null;
    steps.add(shape.hash);
    total.hash = mixed(total.hash, shape.hash);
    total.nodes += shape.nodes;
    total.branches ||= shape.branches;
    if (total.nodes < MIN_NODES || (!total.branches && steps.size < MIN_DISTINCT_STEPS)) continue;
    const run = { start: first.start, end: statement.end, key: total.hash, first };
    const { line, endLine } = source.linesOf(run);
    if (endLine - line + 1 >= MIN_LINES) return source.isComplete(run) ? run : null;
  }
  return null;
}

/** In order of position. */
export function runsOf(source: Source): StatementRun[] {
  const shapes = shapesOf(source);
  const lists = [
    ...source.all("block").map(({ statements }) => statements),
    ...source.all("case").map(({ body }) => body),
  ];
  return lists
    .filter(([first]) => first && (!source.whole || enclosing(first, "function")))
    .flatMap((list) => list.flatMap((_, at) => runFrom(list.slice(at, at + MAX_STATEMENTS), shapes, source) ?? []))
    .sort((a, b) => a.start - b.start);
}
