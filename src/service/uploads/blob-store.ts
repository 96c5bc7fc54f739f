/**
 * The files that one team has uploaded, by git blob id. They may hold secrets, so they are encrypted with a key that
 * is made from the team's API keys, which the store never sees.
 */
import { compress, decompress } from "../../engine/ingest/snapshot/codec.ts";
import { isBinary, SAMPLE_BYTES } from "../../engine/ingest/snapshot/kinds.ts";
import { ARCHIVE_LIMITS } from "../../engine/ingest/snapshot/limits.ts";
import { concatenated, MEGABYTE } from "../../shared/bytes.ts";
import { type Cipher, cipherOf } from "../../shared/cipher.ts";
import { blobIdOf, sha256, slowHash } from "../../shared/hash.ts";
import { Problem } from "../../shared/problem.ts";
import { BLOB_BATCH_BYTES, type BlobCache } from "../../shared/store.ts";
import { keysOfTeam, type Principal } from "../access.ts";
import { type Backend, keepsReviews } from "../backend.ts";

/** Raise it whenever an entry is packed in another way. */
const VERSION = 1;
const TTL_SECONDS = 7 * 24 * 60 * 60;
/** Half of the room in Redis. A repository that filled the room would push its own files out. */
const MAX_REPOSITORY_BYTES = 32 * MEGABYTE;
const BATCH_FILES = 500;
const SIZES_BYTES = 8;

/** The local user has no API key, so their files last as long as the process. */
let processSecret: string | undefined;

export interface StoredBlob {
  size: number;
  /** All of a text that a review can read, and a sample of any other file. */
  content(): Uint8Array;
}

/** The file's size and the length of what is kept of it, then that, compressed. */
function packed(bytes: Uint8Array): Uint8Array {
  const kept = bytes.length > ARCHIVE_LIMITS.fileBytes || isBinary(bytes) ? bytes.subarray(0, SAMPLE_BYTES) : bytes;
  return concatenated([new Uint8Array(Uint32Array.of(bytes.length, kept.length).buffer), compress(kept)]);
}

function unpacked(plain: ArrayBuffer): StoredBlob {
  const [size = 0, length = 0] = new Uint32Array(plain, 0, 2);
  return { size, content: () => decompress(new Uint8Array(plain, SIZES_BYTES), length).slice() };
}

/** It serves one request. */
export class BlobStore {
  readonly #cache: BlobCache;
  readonly #cipher: Cipher;
  /** Names the key, so that what another key encrypted is missing rather than unreadable. */
  readonly #prefix: string;
  #unsaved: Array<Promise<[key: string, value: string]>> = [];
  #unsavedBytes = 0;
  #repositoryBytes = 0;

  static async open(backend: Backend, { team, isTrusted }: Principal): Promise<BlobStore> {
    // Anonymous callers are all one team, and could use each other's files.
    if (!isTrusted || !keepsReviews(backend) || backend.settings.KEEP_UPLOADS === false)
      throw new Problem(
        "uploads_not_kept",
        "This server keeps no files for you. Send the whole `archive`, and no `blobs`.",
        501,
      );
    processSecret ??= crypto.randomUUID();
    const keys = keysOfTeam(backend.settings.API_KEYS, team).sort();
    const secret = await slowHash(keys.join("\n") || processSecret, `blobs of ${team}`);
    const cipher = await cipherOf(secret);
    return new BlobStore(backend.store.open(team).blobs, cipher, `${VERSION}:${(await sha256(secret)).slice(0, 8)}:`);
  }

  private constructor(cache: BlobCache, cipher: Cipher, prefix: string) {
    this.#cache = cache;
    this.#cipher = cipher;
    this.#prefix = prefix;
  }

  async missing(ids: readonly string[]): Promise<string[]> {
    const held = await this.#cache.holds(ids.map((id) => this.#prefix + id));
    return ids.filter((_, at) => !held[at]);
  }

  /** In order, with null for one that is gone or damaged. Only a batch is in memory at a time. */
  async *read(ids: readonly string[]): AsyncGenerator<StoredBlob | null, undefined> {
    for (let from = 0; from < ids.length; ) {
      const wanted = ids.slice(from, from + BATCH_FILES);
      const values = await this.#cache.getSome(wanted.map((id) => this.#prefix + id));
      for (const value of values) this.#repositoryBytes += value?.length ?? 0;
      yield* await Promise.all(
        values.map((value, at) => (value && this.#decrypted(wanted[at] ?? "", value).catch(() => null)) || null),
      );
      from += values.length;
    }
  }

  /** The id is worked out here, so no caller can put other bytes under one. */
  async add(bytes: Uint8Array): Promise<void> {
    if (this.#repositoryBytes > MAX_REPOSITORY_BYTES) return;
    const plain = packed(bytes);
    const storedBytes = (plain.length * 4) / 3;
    this.#unsaved.push(blobIdOf(bytes).then((id) => this.#encrypted(id, plain)));
    this.#unsavedBytes += storedBytes;
    this.#repositoryBytes += storedBytes;
    if (this.#unsavedBytes > BLOB_BATCH_BYTES / 2 || this.#unsaved.length === BATCH_FILES) await this.save();
  }

  async save(): Promise<void> {
    this.#unsavedBytes = 0;
    await this.#cache.putMany(await Promise.all(this.#unsaved.splice(0)), TTL_SECONDS);
  }

  async #encrypted(id: string, plain: Uint8Array): Promise<[key: string, value: string]> {
    return [this.#prefix + id, await this.#cipher.encrypt(plain, id)];
  }

  async #decrypted(id: string, value: string): Promise<StoredBlob> {
    return unpacked(await this.#cipher.decrypt(value, id));
  }
}
