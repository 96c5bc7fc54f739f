/** What the code around an expression does with it. */

import { addTo } from "../../shared/collections.ts";
import type { Call, Kind, Name, Node, NodeOf, Span } from "./nodes.ts";
import { unwrapped } from "./shapes.ts";
import type { Source } from "./source.ts";
import type { SyntaxTree } from "./tree.ts";
import type { Variable } from "./variables.ts";

const namesByVariable = new WeakMap<Source, Map<Variable, Name[]>>();
const sortedByKind = new WeakMap<readonly Node[], Node[]>();
const offsetsByPattern = new WeakMap<SyntaxTree, Map<RegExp, number[]>>();

/** Every name that stands for a variable, its declaration included. */
export function mentionsOf(source: Source, variable: Variable): readonly Name[] {
  let index = namesByVariable.get(source);
  if (!index) {
    index = new Map();
    for (const name of source.all("name")) {
      const meant = source.variables.of(name);
      if (meant) addTo(index, meant, name);
    }
    namesByVariable.set(source, index);
  }
  return index.get(variable) ?? [];
}

/** The nodes of a kind that start in a span, in order, at a cost that does not grow with the code around it. */
export function startingIn<K extends Kind>(source: SyntaxTree, kind: K, span: Span): NodeOf<K>[] {
  const all = source.all(kind);
  const sorted = sortedByKind.get(all) ?? all.toSorted((a, b) => a.start - b.start);
  sortedByKind.set(all, sorted);
  const indexAt = (offset: number): number => firstIndex<Node>(sorted, ({ start }) => start >= offset);
  return sorted.slice(indexAt(span.start), indexAt(span.end)) as NodeOf<K>[];
}

/** A match starts in this part of the code, outside comments. Each pattern costs one pass, so it must be a constant. */
export function hasText(source: SyntaxTree, span: Span, pattern: RegExp): boolean {
  const byPattern = offsetsByPattern.get(source) ?? new Map<RegExp, number[]>();
  offsetsByPattern.set(source, byPattern);
  const offsets = byPattern.get(pattern) ?? offsetsOutsideComments(source, pattern);
  byPattern.set(pattern, offsets);
  return (offsets[firstIndex(offsets, (offset) => offset >= span.start)] ?? span.end) < span.end;
}

/** The comments that end on these lines. */
export function commentsOnLines(source: Source, line: number, endLine: number): Span[] {
  const from = firstIndex(source.comments, ({ end }) => source.lineAt(end - 1) >= line);
  const to = firstIndex(source.comments, ({ end }) => source.lineAt(end - 1) > endLine);
  return source.comments.slice(from, to);
}

/** The text of the comments on a node's first line and on the line above it. */
export function commentAt(source: Source, node: Span): string {
  const line = source.lineAt(node.start);
  return commentsOnLines(source, line - 1, line)
    .map((comment) => source.textOf(comment))
    .join(" ");
}

/** The expression with the casts, `await` and references that are around it. */
export function wrapped(node: Node): Node {
  const { parent } = node;
  const isWrapper = (parent?.kind === "cast" || parent?.kind === "unary") && unwrapped(parent) === unwrapped(node);
  return isWrapper ? wrapped(parent) : node;
}

/** The call `x.method()`, given `x`. */
export function methodCalledOn(node: Node): Call | null {
  const member = wrapped(node).parent;
  return member?.kind === "member" && member.parent?.kind === "call" && member.parent.callee === member
    ? member.parent
    : null;
}

/** The whole of `a.b().c()`, given a part at its start. */
export function wholeChain(node: Node): Node {
  const next = methodCalledOn(node);
  return next ? wholeChain(next) : node;
}

/** What a variable with one value was given, or else the expression itself. */
export function soleValue(source: Source, expression: Node): Node {
  const node = unwrapped(expression);
  const [binding, another] = source.variables.of(node)?.bindings ?? [];
  return binding?.value && !another && binding.path.length === 0 ? unwrapped(binding.value) : node;
}

/** The statements that a node stands among, if it is one. */
export function siblingsOf(node: Node): readonly Node[] | null {
  const { parent } = node;
  if (parent?.kind === "block") return parent.statements;
  const isInBody = (parent?.kind === "case" || parent?.kind === "handler") && parent.body.includes(node);
  return isInBody ? parent.body : null;
}

/** The statement that a node is part of. */
export function statementOf(node: Node): Node {
  return node.parent && node.parent.kind !== "class" && !siblingsOf(node) ? statementOf(node.parent) : node;
}

/** Nothing takes its value: it is a statement, and not the one that gives a block its result. */
export function isDiscarded(source: Source, node: Node): boolean {
  const { parent } = node;
  if (!parent) return true;
  const siblings = siblingsOf(node);
  if (siblings) {
    const isResult = siblings.at(-1) === node && source.language.scoping.implicitReturn;
    if (isResult && source.text[node.end] !== ";") return isDiscarded(source, parent);
    return parent.kind !== "case" || isDiscarded(source, parent);
  }
  switch (parent.kind) {
    case "function":
      return parent.modifiers.includes("constructor");
    case "if":
      return node !== parent.condition && isDiscarded(source, parent);
    case "switch":
      return node.kind === "case" && isDiscarded(source, parent);
    case "try":
      return !parent.resources.includes(node) && isDiscarded(source, parent);
    case "loop":
      return node === parent.body && isDiscarded(source, parent);
    case "binary":
      return node === parent.right && /^(&&|\|\|)$/.test(parent.operator) && isDiscarded(source, parent);
    default:
      return false;
  }
}

function offsetsOutsideComments(source: SyntaxTree, pattern: RegExp): number[] {
  const { comments, text } = source;
  const offsets = Array.from(text.matchAll(new RegExp(pattern, `${pattern.flags}g`)), ({ index }) => index);
  return offsets.filter((offset) => {
    const comment = comments[firstIndex(comments, ({ end }) => end > offset)];
    return !comment || comment.start > offset;
  });
}

/** A binary search, for a test that fails on the first items and holds on the rest. */
function firstIndex<T>(items: readonly T[], holds: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** `await` stands right before it. */
export function isAwaitedDirectly({ parent }: Node): boolean {
  return parent?.kind === "unary" && parent.operator === "await";
}
