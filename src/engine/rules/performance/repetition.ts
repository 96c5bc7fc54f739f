/** Finds the loop that makes a piece of code run once for each element of a collection. */

import { iterationOf, namesAlong, rootOf } from "../../../code/syntax/library-calls.ts";
import type { Loop, Node } from "../../../code/syntax/nodes.ts";
import { descendants, receiverOf, simpleName, unwrapped } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { hasText, mentionsOf, siblingsOf, soleValue } from "../../../code/syntax/usage.ts";
import { wordsOf } from "../../../shared/wording.ts";

/** Elements of these kinds are few, or are each a batch already. */
const COARSE =
  /^(batch(es|ed)?|chunk(s|ed)?|pages?|paginat\w+|slices?|partition(s|ed)?|attempts?|retry|retries|tries|shards?|migrations?|statements?|stmts?|queries|sql|ddl|tables?|schemas?|databases|replicas|offset)$/;
const LITERAL_MAKER =
  /^(of|asList|vec!|array|range|freeze|values|entries|keys|items|iter|into_iter|enumerate|stream|each_with_index|cases|GetValues|collect)$/;
const CONTINUES = /\bcontinue\b|(?<!\.)\bnext\b/;
const MEASURES = /^(len|length|size|count|Length|Count)$/;
const ADVANCES = /^(next|Next|hasNext|Read(Async)?|MoveNext|(mysqli_|pg_)?fetch(_\w+)?|try_next)$/;

export interface Repetition {
  /** A loop, or a call such as `forEach`. */
  loop: Node;
  collection: Node;
  /** The pattern that takes each element. */
  element: Node | null;
}

/** The innermost loop over data of unknown size whose body holds the node. */
export function repetitionOf(source: Source, node: Node): Repetition | null {
  let isLast = false;
  for (let inner = node, above = node.parent; above; inner = above, above = above.parent) {
    isLast ||= leavesAfter(source, inner);
    const call =
      inner.kind === "function" || (inner === node && node.kind === "member") ? iterationOf(source, inner) : null;
    if (inner.kind === "function" && !call) return null;
    const collection = call
      ? (receiverOf(call) ?? call.args.find((argument) => argument !== inner))
      : above.kind === "loop" && above.body === inner
        ? collectionOf(source, above)
        : null;
    if (!collection || (isLast && !call)) continue;
    const element =
      inner.kind === "function" ? (inner.parameters[0]?.target ?? null) : above.kind === "loop" ? above.variable : null;
    if (!isFew(source, collection) && !isCoarse(source, collection, element))
      return { loop: above, collection, element };
  }
  return null;
}

/** Its block ends by leaving the loop, so it runs once at most. */
function leavesAfter(source: Source, statement: Node): boolean {
  const last = siblingsOf(statement)?.at(-1);
  if (last?.kind !== "jump" || last.how === "continue" || statement.parent?.kind === "case") return false;
  return !hasText(source, { start: statement.start, end: last.start }, CONTINUES);
}

function collectionOf(source: Source, { iterable, head }: Loop): Node | null {
  if (iterable) return source.isReal(iterable) ? iterable : null;
  const isStepped = head.some(
    (clause) =>
      clause.kind === "assign" &&
      clause.operator === "+=" &&
      clause.value !== null &&
      source.textOf(clause.value) !== "1",
  );
  if (isStepped) return null;
  const parts = head.flatMap((clause) => [...descendants(clause, "call"), ...descendants(clause, "member")]);
  const bound = parts.find(
    (part) => ADVANCES.test(simpleName(part) ?? "") || (head.length > 1 && MEASURES.test(simpleName(part) ?? "")),
  );
  if (bound?.kind === "member") return bound.object;
  return bound ? (receiverOf(bound) ?? bound.args[0] ?? null) : null;
}

/** Its elements are written out in the code, or it is a constant or a plain count. */
function isFew(source: Source, collection: Node, depth = 0): boolean {
  const node = soleValue(source, collection);
  const name = simpleName(node) ?? "";
  if (node.kind === "collection") return node.items.length > 0 && !node.items.some(({ kind }) => kind === "unary");
  if (node.kind === "other" && node.type.startsWith("range"))
    return !/len\(|\.(size|length|count)/.test(source.textOf(node));
  if (node.kind !== "call") return (node.kind === "literal" && node.type === "number") || /^[A-Z][A-Z\d_]+$/.test(name);
  if (name === "range") return node.args.length > 2 || !/\b(len|count)\(/.test(source.textOf(node));
  if (!LITERAL_MAKER.test(name) || depth > 3) return false;
  const receiver = receiverOf(node);
  const [first, second] = node.args;
  if (first) return second !== undefined || first.kind === "literal" || isFew(source, first, depth + 1);
  return (
    receiver !== null &&
    (isFew(source, receiver, depth + 1) ||
      (/^(values|cases|GetValues)$/.test(name) && /^[A-Z]/.test(source.textOf(receiver))))
  );
}

/** A `page` that has an id is a row. */
function isRecord(source: Source, element: Node): boolean {
  const variable = source.variables.of(element);
  const uses = variable ? mentionsOf(source, variable) : [];
  return uses.some(({ parent }) => parent?.kind === "member" && /^(id|pk)$/i.test(parent.name));
}

function isCoarse(source: Source, collection: Node, element: Node | null): boolean {
  const lastWord = (name: string): string => wordsOf(name).at(-1) ?? "";
  const elements = element ? descendants(element, "name") : [];
  const named = elements.find(({ name }) => COARSE.test(lastWord(name)));
  if (named) return !isRecord(source, named);
  // The elements of one `batch` are single rows, while those of `batches` or `chunk(ids)` are not.
  const value = soleValue(source, collection);
  const makers =
    value.kind === "call"
      ? namesAlong(value).filter((name) => name !== simpleName(rootOf(value)) || value.callee.kind === "name")
      : [];
  const name = lastWord(simpleName(unwrapped(collection)) ?? "");
  return (
    (name.endsWith("s") && COARSE.test(name)) ||
    makers.some((maker) => /chunk|batched|batches|partition|each_slice|in_groups|paginat/i.test(maker))
  );
}
