import { byText } from "../../../shared/collections.ts";
import { holdsWord } from "./words.ts";

/*
 * A Bloom filter of the runs of ASCII letters, digits and underscores in a file. It may claim a word that is not
 * there, but never denies one that is, so a search unpacks only the few files that can hold its words.
 */
export type WordFilter = Int32Array;

/** Source has about one new word in 30 bytes, which leaves each some 15 bits. */
const BYTES_PER_SLOT = 64;
const IS_WORD_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => Number(/\w/.test(String.fromCharCode(byte))));

export function filterOf(bytes: Uint8Array): WordFilter {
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
  for (const key of keys) if ((bitsOf(key) & ~(filter[slotOf(key, filter)] ?? 0)) !== 0) return false;
  return true;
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

/** As much of a file as a search needs. Without a filter, its text is always looked at. */
export interface Searchable {
  filter: WordFilter | null;
}

/** For each of the files that holds one of the words, the words that it holds. */
export function searchFiles<File extends Searchable>(
  words: readonly string[],
  files: Iterable<readonly [path: string, file: File]>,
  among: (path: string) => boolean,
  textOf: (file: File) => string,
): Map<string, string[]> {
  const wanted = [...new Set(words)].filter(Boolean).map((word) => ({ word, keys: keysOf(word) }));
  const found: Array<[string, string[]]> = [];
  for (const entry of files) {
    const { filter } = entry[1];
    // The filter is quicker to ask than `among`.
    const candidates = filter ? wanted.filter(({ keys }) => mayHold(filter, keys)) : wanted;
    if (candidates.length === 0 || !among(entry[0])) continue;
    const text = textOf(entry[1]);
    const held = candidates.flatMap(({ word }) => (holdsWord(text, word) ? word : []));
    if (held.length > 0) found.push([entry[0], held]);
  }
  return new Map(found.sort(([left], [right]) => byText(left, right)));
}
