import type { Source } from "../../../code/syntax/source.ts";
import type { Budget } from "../../../shared/budget.ts";
import { type Identifier, Outline, type OutlineToken, STRUCTURE } from "./outline.ts";
import { WORD } from "./prefilter.ts";

export interface OutlineComparison {
  /** By old name: the new one, and each place on the old side. Empty when only the layout differs. */
  substitutions: Map<string, { to: string; places: Identifier[] }>;
}

/** Null unless the two have one tree and the same comments, but for a one-to-one substitution of fresh names. */
export function compareSources(before: Source, after: Source, budget: Budget): OutlineComparison | null {
  if (before.errors.length > 0 || after.errors.length > 0) return null;
  budget.charge(before.size + after.size);
  const [old, current] = [new Outline(before), new Outline(after)];
  if (old.tokens.length !== current.tokens.length || old.commentWords.length !== current.commentWords.length)
    return null;
  const substitutions: OutlineComparison["substitutions"] = new Map();
  for (const [at, token] of old.tokens.entries()) {
    const successor = current.tokens[at] ?? "";
    if (typeof token === "string" || typeof successor === "string") {
      if (token !== successor) return null;
    } else if (token.name !== successor.name) {
      const substitution = substitutions.get(token.name) ?? { to: successor.name, places: [] };
      if (substitution.to !== successor.name) return null;
      substitution.places.push(token);
      substitutions.set(token.name, substitution);
    }
  }
  const keepsComments = old.commentWords.every(({ place, word }, at) => {
    const successor = current.commentWords[at];
    return successor?.place === place && (successor.word === word || successor.word === substitutions.get(word)?.to);
  });
  if (!keepsComments) return null;
  if (substitutions.size === 0) return { substitutions };

  const [oldWords, newWords] = [wordsIn(old.tokens), wordsIn(current.tokens)];
  const isOneToOne = new Set([...substitutions.values()].map(({ to }) => to)).size === substitutions.size;
  const isFresh = [...substitutions].every(([from, { to }]) => !newWords.has(from) && !oldWords.has(to));
  return isOneToOne && isFresh ? { substitutions } : null;
}

/** Strings count too, since reflection and templates find a name through them. */
function wordsIn(tokens: readonly OutlineToken[]): Set<string> {
  const words = new Set<string>();
  for (const token of tokens) {
    if (typeof token !== "string") words.add(token.name);
    else if (!token.startsWith(STRUCTURE)) for (const word of token.match(WORD) ?? []) words.add(word);
  }
  return words;
}
