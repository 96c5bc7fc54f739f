import { addTo } from "../../shared/collections.ts";
import { bareName } from "../../shared/wording.ts";
import { spokenName } from "./code-graph.ts";
import type { Corpus } from "./corpus.ts";
import { Flag } from "./facts/facts.ts";
import type { CodeSymbol } from "./file.ts";

/** For each symbol, the files that hold its name and may call it, but in which the graph cannot follow it. */
export async function unreadUsesOf(symbols: readonly CodeSymbol[], corpus: Corpus): Promise<Map<CodeSymbol, string[]>> {
  const { repository, kinds } = corpus;
  const wordOf = (symbol: CodeSymbol): string => bareName(spokenName(symbol));
  const shared = symbols.filter(
    (symbol) =>
      !symbol.isTest &&
      !symbol.has(Flag.Private) &&
      !symbol.parent?.isCallable &&
      wordOf(symbol).length > 2 &&
      symbol.name !== "default",
  );
  const isDamaged = (path: string): boolean => corpus.isLoaded(path) && corpus.file(path)?.facts.damaged === true;
  const mayHideUses = (path: string): boolean =>
    corpus.has(path) ? kinds.dialectOf(path)?.host !== undefined || isDamaged(path) : kinds.mayNameCode(path);
  const found = shared.length > 0 ? await repository.search([...new Set(shared.map(wordOf))], mayHideUses) : [];
  const byWord = new Map<string, string[]>();
  for (const [path, words] of found) for (const word of words) addTo(byWord, word, path);
  return new Map(
    shared.map((symbol) => {
      const { family } = symbol.file;
      const isUnread = (path: string): boolean => {
        if (!corpus.has(path)) return true;
        if (corpus.familyOf(path) === family)
          return isDamaged(path) && corpus.file(path)?.linesNaming(spokenName(symbol)).size === 0;
        // A page can be the template of any language, and hold any language's scripts.
        const { isTemplate, isDocument } = kinds.dialectOf(path)?.traits ?? {};
        return isTemplate === true || isDocument === true;
      };
      return [symbol, (byWord.get(wordOf(symbol)) ?? []).filter(isUnread)];
    }),
  );
}
