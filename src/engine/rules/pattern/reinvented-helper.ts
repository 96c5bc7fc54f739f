import { Flag } from "../../../code/graph/facts/facts.ts";
import type { CodeSymbol } from "../../../code/graph/file.ts";
import { searchSymbols } from "../../../code/graph/search.ts";
import { PACKAGE_ROOT, registry } from "../../../languages/index.ts";
import { folderOf } from "../../../shared/paths.ts";
import { code, wordsOf } from "../../../shared/wording.ts";
import { evidenceAt } from "../graph-places.ts";
import type { GraphContext, GraphRule, LineHit } from "../rule.ts";
import { isOneOff } from "../surroundings.ts";

/** Bodies of fewer nodes are alike by chance. */
const MIN_SIZE = 10;
const MAX_HELPERS = 30;
const SHARED = /(^|[/_.-])(utils?|helpers?|common|shared|lib|support)([/_.-]|$)/i;

function isHelper(symbol: CodeSymbol): boolean {
  const standsAlone =
    (symbol.kind === "function" && !symbol.parent?.isCallable) || (symbol.kind === "method" && symbol.has(Flag.Static));
  return (
    standsAlone &&
    !symbol.isTest &&
    !symbol.has(Flag.Decorated | Flag.Overrides | Flag.Default) &&
    !symbol.definition.entry &&
    (symbol.definition.shape?.[1] ?? 0) >= MIN_SIZE
  );
}

/** It was there before, and the new code could call it. */
function isAvailable(existing: CodeSymbol, added: CodeSymbol, { graph }: GraphContext): boolean {
  const { file } = existing;
  if (existing === added || !isHelper(existing) || file.role !== "source" || file.family !== added.file.family)
    return false;
  if (graph.changesIn(file.path).some(({ kind, symbol }) => kind === "added" && symbol === existing)) return false;
  // An overload for another type cannot call its twin, and a successor should not call what it replaces.
  const isTyped = file.traits.typedSignatures;
  if (existing.has(Flag.Deprecated) || (isTyped && existing.definition.signature !== added.definition.signature))
    return false;
  // Subclasses that each have a static method of one name are filling in a protocol.
  const inheritsToo = (symbol: CodeSymbol): boolean => Boolean(symbol.parent?.definition.bases?.length);
  if (existing.name === added.name && inheritsToo(existing) && inheritsToo(added)) return false;
  // A framework finds each route's own function by its name.
  if (existing.name === added.name && registry.matches("shipped", added.file.path)) return false;
  const isBeside = folderOf(file.path) === folderOf(added.file.path);
  if (isBeside && existing.name === added.name && file.traits.platformTwins) return false;
  const { project } = graph.after.resolver;
  const isVisible = file === added.file || existing.has(Flag.Public) || (isBeside && !existing.has(Flag.Private));
  return isVisible && project.nearest(file.path, PACKAGE_ROOT) === project.nearest(added.file.path, PACKAGE_ROOT);
}

/** It uses something of its own file, so the same text does something else in another. */
function leansOnOwnFile(symbol: CodeSymbol): boolean {
  const { file, definition } = symbol;
  const isInside = ({ line }: { line: number }): boolean => definition.first <= line && line <= definition.last;
  return file.symbols().some((one) => one !== symbol && !one.parent && file.referencesTo(one.name).some(isInside));
}

/** Of the same words and parameters and about the same size, in a file that is meant for sharing. */
function isNamesake(existing: CodeSymbol, added: CodeSymbol): boolean {
  const [a, b] = [existing.definition, added.definition];
  const sizes = [a.shape?.[1] ?? 0, b.shape?.[1] ?? 0];
  return (
    SHARED.test(existing.file.path) &&
    // Each class has its own `getInstance`.
    !(existing.parent?.isType && added.parent?.isType && existing.name === added.name && a.parameters?.length === 0) &&
    existing.file !== added.file &&
    a.parameters?.length === b.parameters?.length &&
    Math.max(...sizes) <= 2 * Math.min(...sizes)
  );
}

export const reinventedHelper: GraphRule = {
  id: "reinvented-helper",
  summary: "A new function does what one that the repository already offers does.",
  severity: "Medium",
  confidence: 85,
  effort: "XS",
  source: "graph:similar-code",
  cleanCode: "G5",
  lean: "delete",
  async checkGraph(context) {
    const { graph, file, change } = context;
    // A migration must go on working whatever becomes of the helpers.
    if (isOneOff(file.path)) return [];
    const { side } = graph.after;
    const added = graph
      .changesIn(file.path)
      .flatMap(({ kind, symbol, renamed }) => (kind === "added" && !renamed && isHelper(symbol) ? [symbol] : []));
    const hits: LineHit[] = [];
    for (const symbol of added.filter((one) => !graph.isMovedBody(one)).slice(0, MAX_HELPERS)) {
      const [hash, size] = symbol.definition.shape ?? [];
      const copies = side.corpus.paths.flatMap((path) => {
        const other = side.loaded(path);
        return (
          other?.facts.definitions.flatMap(({ shape }, number) =>
            shape?.[0] === hash && shape?.[1] === size ? (other.symbol(number) ?? []) : [],
          ) ?? []
        );
      });
      const copy = copies.find(
        (one) => isAvailable(one, symbol, context) && (one.file === symbol.file || !leansOnOwnFile(symbol)),
      );
      const alike =
        copy || wordsOf(symbol.name).length < 2
          ? []
          : searchSymbols(graph.after, symbol.name).filter(({ score }) => score === 1);
      const calls = (one: CodeSymbol): boolean =>
        graph.after.side.loaded(file.path)?.facts.imports.some(({ name }) => name === one.name) ?? false;
      const existing =
        copy ??
        alike
          .map((match) => match.symbol)
          .find((one) => isAvailable(one, symbol, context) && isNamesake(one, symbol) && !calls(one));
      if (!existing) continue;
      const { line } = symbol.definition;
      const place = code(`${existing.file.path}:${existing.definition.line}`);
      hits.push({
        line,
        symbol: symbol.path,
        title: `${code(symbol.name)} ${copy ? "repeats" : "may repeat"} ${code(existing.name)} of ${code(existing.file.path)}`,
        detail: copy
          ? `${code(existing.path)} at ${place} has the same body, local names aside. A fix to one will miss the other.`
          : `${code(existing.path)} at ${place} has the same name and parameters. Does it already do this?`,
        // Siblings that are alike today are often meant to go their own ways.
        severity: copy && SHARED.test(copy.file.path) ? undefined : "Low",
        confidence: copy ? undefined : 60,
        evidence: [
          await evidenceAt(change, file.path, line, "new"),
          await evidenceAt(change, existing.file.path, existing.definition.line, "already there"),
        ],
      });
    }
    return hits;
  },
};
