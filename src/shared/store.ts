/** May lose anything, and never changes a result. It never throws: a failure is a miss. */
export interface Cache {
  /** One value for each key, in order; null for a miss. */
  getMany(keys: readonly string[]): Promise<(string | null)[]>;
  putMany(entries: ReadonlyArray<readonly [key: string, value: string]>, ttlSeconds: number): Promise<void>;
  /** Values as they were decoded, in a process that has the memory to keep them between reviews. */
  decoded?: { get(key: string): object | undefined; set(key: string, value: object, options: { size: number }): void };
}

/** For uploaded files. It is a cache with a room of its own, so that they never push out what was paid for. */
export interface BlobCache extends Pick<Cache, "putMany"> {
  holds(keys: readonly string[]): Promise<boolean[]>;
  /** The values of the first keys, as many as fit in about `BLOB_BATCH_BYTES`, and at least one. */
  getSome(keys: readonly string[]): Promise<(string | null)[]>;
}

export const BLOB_BATCH_BYTES = 2 * 1024 * 1024;

/** `BlobCache.getSome`, for a store that has its values at hand. */
export function someOf(keys: readonly string[], get: (key: string) => string | null): (string | null)[] {
  const values: (string | null)[] = [];
  let bytes = 0;
  for (const key of keys) {
    if (bytes >= BLOB_BATCH_BYTES) break;
    values.push(get(key));
    bytes += values.at(-1)?.length ?? 0;
  }
  return values;
}

/** Starts the key of a record that holds people's decisions. A store that is short of room refuses it, and never drops it. */
export const DECISIONS_PREFIX = "audit:";

export interface ListPart {
  entries: string[];
  /** The position of the first of them, counted from 0. */
  start: number;
}

/** `Records.tail`, for a store that has the whole list at hand. */
export function tailOf(all: readonly string[], count: number, before = all.length): ListPart {
  const end = Math.min(before, all.length);
  const start = Math.max(0, end - count);
  return { entries: all.slice(start, end), start };
}

/** What users rely on. The cache never evicts it, and a write that did not arrive throws a 503 `Problem`. */
export interface Records {
  /** Stores the value unless the key exists, atomically. Repeating it renews the expiry. True if the key now holds this value. */
  create(key: string, value: string, ttlSeconds: number): Promise<boolean>;
  read(key: string): Promise<string | null>;
  /** Adds an entry to a list, once for each `entryId` however often it is repeated. */
  append(key: string, entryId: string, value: string, ttlSeconds: number): Promise<void>;
  /** The appended entries, oldest first. */
  list(key: string): Promise<string[]>;
  /** The last `count` entries of a list, oldest first, or those before the position `before`. */
  tail(key: string, count: number, before?: number): Promise<ListPart>;
  /** For each key, whether it has a value or a list. */
  holds(keys: readonly string[]): Promise<boolean[]>;
  /** Forgets the value and the list under the key. True if there was one. */
  delete(key: string): Promise<boolean>;
}

/** One request's view of one team's data. After a failure it stops asking, so an outage is waited for once. */
export interface StoreSession {
  cache: Cache;
  blobs: BlobCache;
  records: Records;
  /** Why the store could not be used, such as `Redis did not answer in time`. Never holds a command or a value. */
  failure(): string | null;
}

export interface StoreHealth {
  kind: "redis" | "memory" | "disk";
  status: "ok" | "down";
  durable: boolean;
  detail: string | null;
}

export interface Store {
  /** False when a restart forgets everything. */
  durable: boolean;
  open(team: string): StoreSession;
  health(): Promise<StoreHealth>;
  /** For a store in the process: how much of the reviews' memory they leave free, which is all that its cache may use. */
  makeRoom?(freeBytes: number): void;
}

/** Counters that expire. Adding is atomic and gives the new total, or throws a 503 `Problem`. */
export interface Meter {
  add(team: string, key: string, amount: number, ttlSeconds: number): Promise<number>;
}
