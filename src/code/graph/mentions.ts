import { addTo } from "../../shared/collections.ts";
import type { Corpus } from "./corpus.ts";

/** The longest run of a name that a search for identifiers can find: `valid` for Ruby's `valid?`. */
function searchable(word: string): string {
  return (word.match(/[\p{L}\p{N}_]+/gu) ?? []).reduce(
    (longest, part) => (part.length > longest.length ? part : longest),
    "",
  );
}

/** Which source files of the new side hold a word anywhere in their text. Both scopes start from this. */
export class Mentions {
  readonly #corpus: Corpus;
  readonly #known = new Map<string, string[]>();

  constructor(corpus: Corpus) {
    this.#corpus = corpus;
  }

  async of(words: readonly string[]): Promise<Map<string, string[]>> {
    const corpus = this.#corpus;
    const termsOf = (word: string): string[] =>
      [...new Set([searchable(word), ...(word.includes("$") ? [word] : [])])].filter(Boolean);
    const fresh = [...new Set(words.flatMap(termsOf))].filter((term) => !this.#known.has(term));
    for (const term of fresh) this.#known.set(term, []);
    if (fresh.length > 0) {
      const found = await corpus.repository.search(fresh, (path) => corpus.has(path));
      for (const [path, terms] of found) for (const term of terms) addTo(this.#known, term, path);
    }
    return new Map(words.map((word) => [word, termsOf(word).flatMap((term) => this.#known.get(term) ?? [])]));
  }
}
