import { groupBy } from "../../shared/collections.ts";
import { Flag } from "./facts/facts.ts";
import type { CodeSymbol, GraphFile } from "./file.ts";

/** What the graph needs to know of one changed file. */
export interface FileChange {
  path: string;
  oldPath: string;
  status: string;
  /** The text before the change; null for a new file. */
  oldText(): string | null;
  addedText(): string;
  added: readonly number[];
  removed: readonly number[];
}

export interface SymbolChange {
  /** The file of the diff that it is in. */
  path: string;
  /** `moved` is an unchanged symbol of a renamed file. */
  kind: "added" | "modified" | "signature" | "removed" | "moved";
  before: CodeSymbol | null;
  after: CodeSymbol | null;
  /** The one of the two that exists, the new one first. */
  symbol: CodeSymbol;
  /** For a removed symbol, the added one that seems to be it under another name; and the other way round. */
  renamed?: CodeSymbol;
}

function isTracked(symbol: CodeSymbol): boolean {
  if (symbol.name === "" || symbol.has(Flag.Shared) || symbol.kind === "impl" || symbol.kind === "namespace")
    return false;
  return (
    symbol.kind !== "variable" ||
    symbol.parent === null ||
    (symbol.parent.name === "default" && !symbol.parent.isCallable)
  );
}

function holdsOneOf({ definition: { first, last } }: CodeSymbol, sorted: readonly number[]): boolean {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) < first) low = middle + 1;
    else high = middle;
  }
  return (sorted[low] ?? Number.POSITIVE_INFINITY) <= last;
}

function hasSameSignature({ definition: a }: CodeSymbol, { definition: b }: CodeSymbol): boolean {
  return a.signature === b.signature && a.parameters?.join() === b.parameters?.join();
}

/** Overloads are paired by their signatures first, and what is left over in order. */
function paired(olds: CodeSymbol[], news: CodeSymbol[]): Array<[CodeSymbol | null, CodeSymbol | null]> {
  const left = [...olds];
  const take = (at: number): CodeSymbol | null => (at === -1 ? null : (left.splice(at, 1)[0] ?? null));
  const exact = news.map((after) => take(left.findIndex((before) => hasSameSignature(before, after))));
  const pairs = news.map((after, at): [CodeSymbol | null, CodeSymbol | null] => [exact[at] ?? take(0), after]);
  return [...pairs, ...left.map((before): [CodeSymbol, null] => [before, null])];
}

function kindOf(before: CodeSymbol | null, after: CodeSymbol | null, file: FileChange): SymbolChange["kind"] | null {
  if (!before || !after) return before ? "removed" : "added";
  // Ceasing to be exported breaks callers as a new signature does.
  const isHidden = before.has(Flag.Public) && !after.has(Flag.Public);
  if (before.isCallable && after.isCallable && !hasSameSignature(before, after)) return "signature";
  if (holdsOneOf(after, file.added) || holdsOneOf(before, file.removed)) return isHidden ? "signature" : "modified";
  return file.oldPath !== file.path && file.status === "renamed" && !after.parent ? "moved" : null;
}

function seemsRenamed(
  { definition: a, parent: x }: CodeSymbol,
  { definition: b, parent: y }: CodeSymbol,
  file: FileChange,
): boolean {
  if (a.kind !== b.kind || x?.name !== y?.name) return false;
  const hasSameBody = a.shape !== undefined && a.shape[0] === b.shape?.[0] && a.shape[1] > 2;
  // So small a body tells little, unless it is in the same place.
  const isReplaced = a.shape !== undefined && a.shape[0] === b.shape?.[0] && a.line === b.line && a.last === a.line;
  // Only its first line changed, or at least its last line is where it was.
  return (
    hasSameBody ||
    isReplaced ||
    (a.last > a.line &&
      !file.removed.includes(a.last) &&
      !file.added.includes(b.last) &&
      a.last - a.first === b.last - b.first)
  );
}

export function symbolChanges(file: FileChange, before: GraphFile | null, after: GraphFile | null): SymbolChange[] {
  const group = (side: GraphFile | null): Map<string, CodeSymbol[]> =>
    groupBy(side?.symbols().filter(isTracked) ?? [], (symbol) => `${symbol.isType} ${symbol.path}`);
  const [olds, news] = [group(before), group(after)];
  const changes = [...new Set([...news.keys(), ...olds.keys()])]
    .flatMap((key) => paired(olds.get(key) ?? [], news.get(key) ?? []))
    .flatMap(([old, current]): SymbolChange[] => {
      const kind = kindOf(old, current, file);
      const symbol = current ?? old;
      return kind && symbol ? [{ path: file.path, kind, before: old, after: current, symbol }] : [];
    });
  const added = changes.filter(({ kind }) => kind === "added");
  for (const gone of added.length > 0 ? changes.filter(({ kind }) => kind === "removed").slice(0, 200) : []) {
    const successor = added.find((one) => !one.renamed && seemsRenamed(gone.symbol, one.symbol, file));
    if (!successor) continue;
    gone.renamed = successor.symbol;
    successor.renamed = gone.symbol;
  }
  return changes;
}
