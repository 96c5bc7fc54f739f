import { byText } from "../../shared/collections.ts";
import { wordsOf } from "../../shared/wording.ts";
import type { CodeGraph } from "./code-graph.ts";
import type { CodeSymbol } from "./file.ts";

export interface SymbolMatch {
  symbol: CodeSymbol;
  /** 1 for a name with exactly the query's words, in any order or case style; less for one that shares some. */
  score: number;
}

const stem = (word: string): string => word.replace(/(?<=\w{3})(ing|ed|es|s|e)$/, "");

/** Finds symbols by their name or by words in it and in their type's, the best first. It sees the loaded files. */
export function searchSymbols(graph: CodeGraph, query: string, limit = 20): SymbolMatch[] {
  const wanted = [...new Set(wordsOf(query).map(stem))];
  const matches: SymbolMatch[] = [];
  for (const path of graph.side.corpus.paths) {
    const file = graph.side.loaded(path);
    for (const [number, { name }] of file?.facts.definitions.entries() ?? []) {
      const lower = name.toLowerCase();
      const symbol = wanted.some((word) => lower.includes(word)) ? file?.symbol(number) : null;
      if (!symbol) continue;
      const own = new Set(wordsOf(name).map(stem));
      const around = new Set(wordsOf(symbol.parent?.name ?? "").map(stem));
      const shared = wanted.reduce((total, word) => total + (own.has(word) ? 1 : around.has(word) ? 0.5 : 0), 0);
      if (shared > 0) matches.push({ symbol, score: shared / Math.max(wanted.length, own.size) });
    }
  }
  const isMinor = ({ symbol }: SymbolMatch): number => Number(symbol.isTest || symbol.kind === "variable");
  return matches
    .sort((a, b) => b.score - a.score || isMinor(a) - isMinor(b) || byText(a.symbol.file.path, b.symbol.file.path))
    .slice(0, limit);
}
