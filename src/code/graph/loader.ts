import type { Assets } from "../../shared/assets.ts";
import type { Budget } from "../../shared/budget.ts";
import { blobIdOf } from "../../shared/hash.ts";
import type { Cache } from "../../shared/store.ts";
import { isMinifiedShape } from "../../shared/text.ts";
import type { Dialect, PathKinds } from "../language.ts";
import { loadParser, Unparsable } from "../syntax/parser.ts";
import type { Source } from "../syntax/source.ts";
import { decodeFacts, encodeFacts, keyOfFacts } from "./facts/codec.ts";
import { extractFacts } from "./facts/extract.ts";
import { type FileFacts, noFacts } from "./facts/facts.ts";
import { GraphFile } from "./file.ts";

const TTL_SECONDS = 30 * 24 * 60 * 60;
/** Files for each request to the cache. Their encoded facts are in memory at once. */
const BATCH_SIZE = 250;
/** Decoding facts costs about this share of what parsing their file does. */
const DECODING_WORK = 0.1;

/** Starting a thread takes as long as parsing this many files. */
const FILES_FOR_A_THREAD = 60;

export interface WantedFile {
  path: string;
  /** Its blob id, if that is known. */
  id?: string | null;
  bytes(): Uint8Array;
  read(): Promise<string | null>;
}

/** The old side of a changed file exists only as text. */
export function wantedText(path: string, text: string): WantedFile {
  return { path, bytes: () => new TextEncoder().encode(text), read: async () => text };
}

function lineCountOf(text: string): number {
  let count = 1;
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** Parses a file, and gives its facts as the cache holds them. */
export async function entryOfFile(
  key: string,
  dialect: Dialect,
  text: string | null,
  assets: Assets,
  budget: Budget,
): Promise<string> {
  const parser = await loadParser(assets, dialect);
  let facts = noFacts();
  try {
    // A committed bundle is the densest text there is, and its names mean nothing to the rest of the code.
    if (text !== null && (dialect.host || !isMinifiedShape(text.length, lineCountOf(text))))
      facts = extractFacts(parser.file(text, budget));
  } catch (error) {
    if (!(error instanceof Unparsable)) throw error;
  }
  return encodeFacts(key, facts);
}

interface KeyedFile extends WantedFile {
  id: string;
  dialect: Dialect;
  key: string;
}

/** Gets files' facts from the cache, or parses the files and caches their facts. */
export class FactLoader {
  readonly #kinds: PathKinds;
  readonly #assets: Assets;
  readonly #cache: Cache;
  readonly #budget: Budget;
  #unsaved: Array<[key: string, value: string]> = [];

  constructor(kinds: PathKinds, assets: Assets, cache: Cache, budget: Budget) {
    this.#kinds = kinds;
    this.#assets = assets;
    this.#cache = cache;
    this.#budget = budget;
  }

  async load(wanted: readonly WantedFile[], onLoaded?: (how: "parsed" | "cached") => void): Promise<GraphFile[]> {
    const { threads } = this.#assets;
    const files: GraphFile[] = [];
    const inThreads: Array<{ at: number; file: KeyedFile; entry: Promise<string | null> }> = [];
    const place = (at: number, { path, dialect }: KeyedFile, facts: FileFacts, how: "parsed" | "cached"): void => {
      files[at] = new GraphFile(path, dialect, this.#kinds.roleOf(path), facts);
      onLoaded?.(how);
    };
    const collect = async (count: number): Promise<void> => {
      for (const { at, file, entry } of inThreads.splice(0, count))
        place(
          at,
          file,
          this.#factsIn(file.key, (await entry) ?? (await this.#parse(file, await file.read()))),
          "parsed",
        );
    };
    let next = 0;
    for (let from = 0; from < wanted.length; from += BATCH_SIZE) {
      const batch = await this.#keyed(wanted.slice(from, from + BATCH_SIZE));
      const cached = await this.#cached(batch);
      const missingShare = cached.filter((facts) => !facts).length / batch.length;
      threads?.start(Math.floor((missingShare * (wanted.length - from)) / FILES_FOR_A_THREAD));
      const earlier = inThreads.length;
      for (const [index, file] of batch.entries()) {
        const [at, facts] = [next++, cached[index]];
        if (facts) {
          place(at, file, facts, "cached");
          continue;
        }
        const text = await file.read();
        const entry = text && threads?.offer({ path: file.path, id: file.id, key: file.key, text });
        if (entry) {
          this.#budget.charge(text.length);
          inThreads.push({ at, file, entry });
        } else place(at, file, this.#factsIn(file.key, await this.#parse(file, text)), "parsed");
        await this.#budget.yieldIfDue();
      }
      // Waiting for this batch's files would leave the threads with nothing to do.
      await collect(earlier);
      if (this.#unsaved.length >= BATCH_SIZE) await this.save();
    }
    await collect(inThreads.length);
    return files;
  }

  /** A file's tree, for what its facts do not tell. Null if it cannot be parsed. */
  async source(path: string, text: string): Promise<Source | null> {
    const dialect = this.#kinds.dialectOf(path);
    try {
      return dialect && (await loadParser(this.#assets, dialect)).file(text, this.#budget);
    } catch (error) {
      if (error instanceof Unparsable) return null;
      throw error;
    }
  }

  /** Writes what has been parsed since the last call. */
  async save(): Promise<void> {
    const entries = this.#unsaved;
    this.#unsaved = [];
    await this.#cache.putMany(entries, TTL_SECONDS);
  }

  async #keyed(wanted: readonly WantedFile[]): Promise<KeyedFile[]> {
    const files: KeyedFile[] = [];
    for (const one of wanted) {
      const dialect = this.#kinds.dialectOf(one.path);
      if (!dialect) continue;
      const id = one.id ?? (await blobIdOf(one.bytes()));
      files.push({ ...one, id, dialect, key: keyOfFacts(dialect, id) });
    }
    return files;
  }

  async #cached(files: readonly KeyedFile[]): Promise<Array<FileFacts | undefined>> {
    const { decoded } = this.#cache;
    const found = new Map(files.map(({ key }) => [key, decoded?.get(key) as FileFacts | undefined]));
    const keys = [...found.keys()].filter((key) => !found.get(key));
    const stored = await this.#cache.getMany(keys);
    for (const [at, key] of keys.entries()) {
      const entry = stored[at];
      const facts = entry && decodeFacts(key, entry);
      if (!facts) continue;
      found.set(key, facts);
      decoded?.set(key, facts, { size: entry.length });
      this.#budget.charge(entry.length * DECODING_WORK);
      await this.#budget.yieldIfDue();
    }
    return files.map(({ key }) => found.get(key));
  }

  #parse({ key, dialect }: KeyedFile, text: string | null): Promise<string> {
    return entryOfFile(key, dialect, text, this.#assets, this.#budget);
  }

  /** Names cut from the source would keep all of it in memory. Decoded ones do not, and equal what a hit gives. */
  #factsIn(key: string, entry: string): FileFacts {
    const facts = JSON.parse(entry.slice(entry.indexOf(" ") + 1)) as FileFacts;
    this.#unsaved.push([key, entry]);
    this.#cache.decoded?.set(key, facts, { size: entry.length });
    return facts;
  }
}
