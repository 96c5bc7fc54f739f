import type { GraphFile } from "../file.ts";
import { type Meaning, UNKNOWN } from "./meaning.ts";

type Table = Map<GraphFile, Map<number, Meaning>>;

function rowOf(table: Table, file: GraphFile): Map<number, Meaning> {
  const row = table.get(file) ?? new Map<number, Meaning>();
  table.set(file, row);
  return row;
}

/**
 * Remembers what terms mean. A term that is reached while it is being worked out counts as unknown. Answers that rest
 * on that are kept only until the outermost question is answered, or they would depend on what was asked first.
 */
export class Answers {
  readonly #final: Table = new Map();
  readonly #provisional: Table = new Map();
  #provisionalReads = 0;
  #open = 0;

  of(file: GraphFile, key: number, work: () => Meaning): Meaning {
    const known = this.#final.get(file)?.get(key);
    if (known) return known;
    const provisional = rowOf(this.#provisional, file);
    const sofar = provisional.get(key);
    if (sofar) {
      this.#provisionalReads++;
      return sofar;
    }
    const reads = this.#provisionalReads;
    provisional.set(key, UNKNOWN);
    this.#open++;
    try {
      const meaning = work();
      const isFinal = reads === this.#provisionalReads || this.#open === 1;
      (isFinal ? rowOf(this.#final, file) : provisional).set(key, meaning);
      return meaning;
    } finally {
      if (--this.#open === 0) this.#provisional.clear();
    }
  }
}
