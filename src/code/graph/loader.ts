import type { Assets } from "../../shared/assets.ts";
import type { Budget } from "../../shared/budget.ts";
import { blobIdOf } from "../../shared/hash.ts";
import type { Cache } from "../../shared/store.ts";
import { isMinifiedShape } from "../../shared/text.ts";
import type { Dialect, PathKinds } from "../language.ts";
import { loadParser, type SourceParser, Unparsable } from "../syntax/parser.ts";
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
    const files: GraphFile[] = [];
    for (let from = 0; from < wanted.length; from += BATCH_SIZE) {
      const batch: Array<WantedFile & { dialect: Dialect; key: string }> = [];
      for (const one of wanted.slice(from, from + BATCH_SIZE)) {
        const dialect = this.#kinds.dialectOf(one.path);
        if (dialect) batch.push({ ...one, dialect, key: keyOfFacts(dialect, one.id ?? (await blobIdOf(one.bytes()))) });
      }
      const stored = await this.#cache.getMany(batch.map(({ key }) => key));
      for (const [at, { path, dialect, key, read }] of batch.entries()) {
        const entry = stored[at];
        let facts = entry ? decodeFacts(key, entry) : null;
        const how = facts ? "cached" : "parsed";
        if (facts) this.#budget.charge((entry?.length ?? 0) * DECODING_WORK);
        else facts = this.#parsed(key, dialect, await loadParser(this.#assets, dialect), await read());
        files.push(new GraphFile(path, dialect, this.#kinds.roleOf(path), facts));
        onLoaded?.(how);
        await this.#budget.yieldIfDue();
      }
      if (this.#unsaved.length >= BATCH_SIZE) await this.save();
    }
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

  #parsed(key: string, { host }: Dialect, parser: SourceParser, text: string | null): FileFacts {
    let facts = noFacts();
    try {
      // A committed bundle is the densest text there is, and its names mean nothing to the rest of the code.
      if (text !== null && (host || !isMinifiedShape(text.length, text.split("\n").length)))
        facts = extractFacts(parser.file(text, this.#budget));
    } catch (error) {
      if (!(error instanceof Unparsable)) throw error;
    }
    const entry = encodeFacts(key, facts);
    this.#unsaved.push([key, entry]);
    // Names cut from the source would keep all of it in memory. Decoded ones do not, and equal what a hit gives.
    return JSON.parse(entry.slice(entry.indexOf(" ") + 1)) as FileFacts;
  }
}
