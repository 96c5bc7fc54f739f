import { decodeText } from "../../../shared/text.ts";
import { compress, decompress } from "./codec.ts";
import { type FileKind, isByteEncoded, KINDS } from "./kinds.ts";
import { createWordFinder } from "./words.ts";

/*
 * A Bloom filter of the runs of ASCII letters, digits and underscores in a file. It may claim a word that is not
 * there, but never denies one that is, so a search unpacks only the few files that can hold its words.
 */
type WordFilter = Int32Array;

/** Source has about one new word in 30 bytes, which leaves each some 15 bits. */
const BYTES_PER_SLOT = 64;
const IS_WORD_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => Number(/\w/.test(String.fromCharCode(byte))));

function filterOf(bytes: Uint8Array): WordFilter {
  const filter = new Int32Array(2 + Math.floor(bytes.length / BYTES_PER_SLOT));
  for (let at = 0; at < bytes.length; at++) {
    let byte = bytes[at] ?? 0;
    if (IS_WORD_BYTE[byte] === 0) continue;
    let hash = 0;
    do {
      hash = extend(hash, byte);
      at++;
      byte = at < bytes.length ? (bytes[at] ?? 0) : 0;
    } while (IS_WORD_BYTE[byte] === 1);
    const key = mix(hash);
    const slot = slotOf(key, filter);
    filter[slot] = (filter[slot] ?? 0) | bitsOf(key);
  }
  return filter;
}

/** A word such as `valid?` or `größe` is looked up by its ASCII runs. */
function keysOf(word: string): number[] {
  return (word.match(/\w+/g) ?? []).map((run) =>
    mix([...run].reduce((hash, part) => extend(hash, part.charCodeAt(0)), 0)),
  );
}

function mayHold(filter: WordFilter, keys: readonly number[]): boolean {
  return keys.every((key) => (bitsOf(key) & ~(filter[slotOf(key, filter)] ?? 0)) === 0);
}

function extend(hash: number, byte: number): number {
  return (Math.imul(hash, 131) + byte) | 0;
}

function mix(hash: number): number {
  const spread = Math.imul(hash, 0x9e3779b1);
  return spread ^ (spread >>> 15);
}

function slotOf(key: number, filter: WordFilter): number {
  return Math.imul(key >>> 16, filter.length) >>> 16;
}

function bitsOf(key: number): number {
  return (1 << key) | (1 << (key >>> 5)) | (1 << (key >>> 10));
}

interface Kept {
  kind: FileKind;
  size: number;
  packed: Uint8Array;
  /** Null except for source files: others are searched too seldom to be worth a filter. */
  filter: WordFilter | null;
}

/** What the objects around one file's bytes take. */
const OVERHEAD_BYTES = 1024;
/** Text hardly packs better than this, so a file with less room is not worth packing. */
const BEST_RATIO = 8;

/** Compressed text within a bound. When it is full, a file takes the room of files of a lesser kind. */
export class TextStore {
  readonly #capacity: number;
  readonly #files = new Map<string, Kept>();
  readonly #used: Record<FileKind, number> = { source: 0, project: 0, other: 0 };
  readonly #arrivals: Record<FileKind, string[]> = { source: [], project: [], other: [] };

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  offer(path: string, bytes: Uint8Array, kind: FileKind): void {
    const room = this.#roomFor(kind);
    if (bytes.length / BEST_RATIO + OVERHEAD_BYTES > room) return;
    const filter = kind === "source" && isByteEncoded(bytes) ? filterOf(bytes) : null;
    const content = { packed: compress(bytes), filter };
    if (costOf(content) > room) return;
    this.#files.set(path, { kind, size: bytes.length, ...content });
    this.#used[kind] += costOf(content);
    this.#arrivals[kind].push(path);
    for (const lesser of KINDS.toReversed()) this.#evict(lesser);
  }

  remove(path: string): void {
    const kept = this.#files.get(path);
    if (kept) this.#used[kept.kind] -= costOf(kept);
    this.#files.delete(path);
  }

  get usedBytes(): number {
    return this.#capacity - this.#roomFor("other");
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

  search(words: readonly string[], paths: readonly string[]): Map<string, string[]> {
    const wanted = [...new Set(words)].map((word) => ({ keys: keysOf(word), find: createWordFinder([word]) }));
    const found = new Map<string, string[]>();
    for (const path of paths) {
      const kept = this.#files.get(path);
      if (!kept) continue;
      const candidates = wanted.filter(({ keys }) => !kept.filter || mayHold(kept.filter, keys));
      if (candidates.length === 0) continue;
      const text = textOf(kept);
      const held = candidates.flatMap(({ find }) => find(text));
      if (held.length > 0) found.set(path, held);
    }
    return found;
  }

  /** The room that is free, or held by lesser kinds. */
  #roomFor(kind: FileKind): number {
    return KINDS.slice(0, KINDS.indexOf(kind) + 1).reduce((room, each) => room - this.#used[each], this.#capacity);
  }

  #evict(kind: FileKind): void {
    while (this.#roomFor("other") < 0) {
      const path = this.#arrivals[kind].pop();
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
