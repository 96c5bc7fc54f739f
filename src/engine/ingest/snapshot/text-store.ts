import { decodeText } from "../../../shared/text.ts";
import { compress, decompress } from "./codec.ts";
import { type FileKind, isByteEncoded } from "./kinds.ts";
import { rankingFor } from "./priority.ts";
import { filterOf, searchFiles, type WordFilter } from "./word-filter.ts";

interface Kept {
  kind: FileKind;
  rank: number;
  size: number;
  packed: Uint8Array;
  /** Null except for source files: others are searched too seldom to be worth a filter. */
  filter: WordFilter | null;
}

/** What the objects around one file's bytes take. */
const OVERHEAD_BYTES = 1024;
/** Text hardly packs better than this, so a file with less room is not worth packing. */
const BEST_RATIO = 8;

/** Compressed text within a bound. When it is full, a file takes the room of files that matter less. */
export class TextStore {
  readonly #capacity: number;
  readonly #files = new Map<string, Kept>();
  /** Null until `rankBy`: most repositories fit, and need no order. */
  #rankOf: ReturnType<typeof rankingFor> | null = null;
  #ranks: Array<{ usedBytes: number; arrivals: string[] } | undefined> = [];

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** It has no order yet, and may have no room for so many bytes. */
  needsRanking(size: number): boolean {
    return !this.#rankOf && this.usedBytes + 2 * size + 2 * OVERHEAD_BYTES > this.#capacity;
  }

  rankBy(changed: readonly string[]): void {
    this.#rankOf = rankingFor(changed);
    this.#ranks = [];
    for (const [path, kept] of this.#files) this.#put(path, { ...kept, rank: this.#rankOf(path, kept.kind) });
  }

  offer(path: string, bytes: Uint8Array, kind: FileKind): void {
    const rank = this.#rankOf?.(path, kind) ?? 0;
    const room = this.#capacity - this.#usedBy(rank + 1);
    if (bytes.length / BEST_RATIO + OVERHEAD_BYTES > room) return;
    const filter = kind === "source" && isByteEncoded(bytes) ? filterOf(bytes) : null;
    const kept = { kind, rank, size: bytes.length, packed: compress(bytes), filter };
    if (costOf(kept) > room) return;
    this.#put(path, kept);
    for (const lesser of this.#ranks.toReversed()) this.#evict(lesser?.arrivals ?? []);
  }

  remove(path: string): void {
    const kept = this.#files.get(path);
    const peers = kept && this.#ranks[kept.rank];
    if (peers) peers.usedBytes -= costOf(kept);
    this.#files.delete(path);
  }

  get usedBytes(): number {
    return this.#usedBy(this.#ranks.length);
  }

  has(path: string): boolean {
    return this.#files.has(path);
  }

  bytes(path: string): Uint8Array | null {
    const kept = this.#files.get(path);
    return kept ? decompress(kept.packed, kept.size).slice() : null;
  }

  read(path: string): string | null {
    const kept = this.#files.get(path);
    return kept ? textOf(kept) : null;
  }

  search(words: readonly string[], among: (path: string) => boolean): Map<string, string[]> {
    return searchFiles(words, this.#files, among, textOf);
  }

  #put(path: string, kept: Kept): void {
    const peers = this.#ranks[kept.rank] ?? { usedBytes: 0, arrivals: [] };
    peers.usedBytes += costOf(kept);
    peers.arrivals.push(path);
    this.#ranks[kept.rank] = peers;
    this.#files.set(path, kept);
  }

  /** What the first so many ranks hold. */
  #usedBy(ranks: number): number {
    return this.#ranks.slice(0, ranks).reduce((total, peers) => total + (peers?.usedBytes ?? 0), 0);
  }

  #evict(arrivals: string[]): void {
    while (this.usedBytes > this.#capacity) {
      const path = arrivals.pop();
      if (path === undefined) return;
      this.remove(path);
    }
  }
}

function textOf({ packed, size }: Kept): string {
  return decodeText(decompress(packed, size));
}

function costOf({ packed, filter }: Pick<Kept, "packed" | "filter">): number {
  return OVERHEAD_BYTES + packed.length + (filter?.byteLength ?? 0);
}
