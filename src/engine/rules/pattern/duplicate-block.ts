import type { Node, Span } from "../../../code/syntax/nodes.ts";
import { enclosing, enclosingSymbol, forEachChild, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { addTo, groupBy } from "../../../shared/collections.ts";
import { baseName, folderOf } from "../../../shared/paths.ts";
import { code, listed } from "../../../shared/wording.ts";
import type { Change } from "../../ingest/change.ts";
import type { ChangedFile } from "../../ingest/changed-file.ts";
import type { ChangeContext, ChangeRule, LineHit } from "../rule.ts";
import { isOneOff, isTooling } from "../surroundings.ts";

// Runs of statements, keyed so that copies match whatever their variables and literals are.

const MIN_LINES = 5;
const MIN_NODES = 28;
const MAX_STATEMENTS = 10;
const MIN_DISTINCT_STEPS = 3;
const FNV_PRIME = 16777619;

interface StatementRun extends Span {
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

/** Where a failure is a value, every call is followed by the same check. */
function checksForError(statement: Node, source: Source): boolean {
  if (statement.kind !== "if" || statement.setup) return false;
  return source.language.library.errors.failed?.test(source.textOf(statement.condition)) ?? false;
}

/** The shortest run from a statement that is worth a function. A list of like calls or of data is not. */
function runFrom(statements: readonly Node[], shapes: Map<Node, BlockShape>, source: Source): StatementRun | null {
  const [first] = statements;
  const steps = new Set<number>();
  const total = { hash: 1, nodes: 0, branches: false };
  for (const statement of statements) {
    if (checksForError(statement, source)) {
      if (statement === first) return null;
      continue;
    }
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
function runsOf(source: Source): StatementRun[] {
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

const MIN_COPIES = 3;
const MAX_QUOTED = 5;

interface Copy {
  key: number;
  file: ChangedFile;
  line: number;
  endLine: number;
  symbol: string;
}

/** Files are read one at a time and their trees let go, so the places seen so far are kept for the later files. */
const copiesByChange = new WeakMap<Change, Map<number, Copy[]>>();

function copiesIn({ file, parsed, budget }: ChangeContext): Copy[] {
  return parsed.sources("new").flatMap((source) => {
    budget.charge(source.size >> 3);
    return runsOf(source).map((run) => ({
      key: run.key,
      file,
      ...source.linesOf(run),
      symbol: enclosingSymbol(run.first),
    }));
  });
}

function isNew({ file, line, endLine }: Copy): boolean {
  let added = 0;
  for (let at = line; at <= endLine; at++) added += Number(file.isAdded(at));
  return added > 0.7 * (endLine - line + 1);
}

/** `mysql/store.go` and `sqlite/store.go` are one thing written for each backend, and are meant to look alike. */
function areParallel(a: ChangedFile, b: ChangedFile): boolean {
  const above = (path: string): string => folderOf(folderOf(path));
  return a !== b && baseName(a.path) === baseName(b.path) && above(a.path) === above(b.path);
}

function hitFor(added: Copy, copies: readonly Copy[]): LineHit {
  const others = copies.filter((copy) => copy !== added);
  const places = others.map(({ file, line }) => (file === added.file ? `line ${line}` : code(`${file.path}:${line}`)));
  return {
    line: added.line,
    symbol: added.symbol,
    title: `This block repeats the ones at ${listed(places, 3)}`,
    detail: `${copies.length} blocks take the same steps and differ only in names and literals, so a fix to one is easily missed in the others.`,
    evidence: [added, ...others]
      .slice(0, MAX_QUOTED)
      .map(({ file, line }) => ({ file: file.path, line, quote: file.lineAt(line) ?? "" })),
  };
}

export const duplicateBlock: ChangeRule = {
  id: "duplicate-block",
  summary: "The change adds a block of which there are now three or more near-identical copies.",
  severity: "Low",
  confidence: 80,
  effort: "S",
  topics: [{ words: /\bduplicat(ed? code|ion)\b/i, rank: 15 }],
  source: "universal:duplication",
  cleanCode: "G5",
  lean: "shrink",
  lintedAs: ["dupl", "duplicate-code"],
  *checkChange(context) {
    if (isOneOff(context.file.path) || isTooling(context.file.path)) return;
    const seen = copiesByChange.get(context.change) ?? new Map<number, Copy[]>();
    copiesByChange.set(context.change, seen);
    const own = copiesIn(context).filter((copy) => {
      const last = seen.get(copy.key)?.at(-1);
      const isApart = last?.file !== copy.file || last.endLine < copy.line;
      if (isApart) addTo(seen, copy.key, copy);
      return isApart;
    });
    // One long copy holds many runs, which follow or overlap each other.
    const reported = new Set<string>();
    let before: Map<number, unknown[]> | undefined;
    for (const [key, here] of groupBy(own, (copy) => copy.key)) {
      const copies = (seen.get(key) ?? []).filter((copy) => !areParallel(copy.file, context.file));
      const added = copies.length >= MIN_COPIES ? here.findLast(isNew) : undefined;
      if (!added) continue;
      // Where nothing is removed the copy cannot have moved, and the old side need not be parsed.
      before ??= groupBy(
        context.file.diff.deletions > 0 ? context.parsed.sources("old").flatMap(runsOf) : [],
        (run) => run.key,
      );
      if (here.length <= (before.get(key)?.length ?? 0) || reported.has(added.symbol)) continue;
      for (const { symbol } of here) reported.add(symbol);
      yield hitFor(added, copies);
    }
  },
};
