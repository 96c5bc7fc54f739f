import { LRUCache } from "lru-cache";
import { MEGABYTE } from "../../shared/bytes.ts";
import { Problem } from "../../shared/problem.ts";
import {
  type BlobCache,
  type Cache,
  DECISIONS_PREFIX,
  type Records,
  type Store,
  someOf,
  tailOf,
} from "../../shared/store.ts";
import { storageKey } from "./keys.ts";
import { lifetimeMs, MAX_RECORD_BYTES, recordTooLarge } from "./limits.ts";

const CACHE_BYTES = 24 * MEGABYTE;
/** The cache keeps this much, however little the reviews leave. */
const LEAST_CACHE_BYTES = 8 * MEGABYTE;
const BOOKKEEPING_BYTES = 128;

/** A value and its list make way together, so a review never outlives its events. */
interface RecordSlot {
  value?: { text: string; expiresAt: number };
  list?: { entries: ReadonlyMap<string, string>; expiresAt: number };
}

/** V8 keeps Latin-1 text in one byte a character, and any other text in two. */
function heapBytes(...texts: string[]): number {
  return texts.reduce((sum, text) => sum + text.length * (/[\u0100-\uffff]/.test(text) ? 2 : 1), BOOKKEEPING_BYTES);
}

function slotBytes(key: string, { value, list }: RecordSlot): number {
  const entries = [...(list?.entries ?? [])];
  return entries.reduce((sum, entry) => sum + heapBytes(...entry), heapBytes(key, value?.text ?? ""));
}

function unlessExpired<Part extends { expiresAt: number }>(part: Part | undefined): Part | undefined {
  return part && part.expiresAt > Date.now() ? part : undefined;
}

function memoryCache(values: LRUCache<string, string>, team: string, trim: () => void): Cache & BlobCache {
  const get = (key: string): string | null => values.get(storageKey("cache", team, key)) ?? null;
  return {
    getMany: async (keys) => keys.map(get),
    getSome: async (keys) => someOf(keys, get),
    holds: async (keys) => keys.map((key) => get(key) !== null),
    async putMany(entries, ttlSeconds) {
      for (const [key, value] of entries) {
        values.set(storageKey("cache", team, key), value, { ttl: lifetimeMs(ttlSeconds) });
        trim();
      }
    },
  };
}

function refuseIfFull(decisions: LRUCache<string, RecordSlot>, key: string, size: number): void {
  const fits = (): boolean => decisions.calculatedSize - (decisions.info(key)?.size ?? 0) + size <= decisions.maxSize;
  if (fits()) return;
  for (const [old, { value, list }] of [...decisions])
    if (!unlessExpired(value) && !unlessExpired(list)) decisions.delete(old);
  if (fits()) return;
  const detail =
    "This was not recorded: the memory for your team's decisions is full. The server's operator must set up Redis.";
  throw new Problem("store_full", detail, 503);
}

/** One team's. Its decisions have a room of their own, from which nothing is evicted. */
function memoryRecords(): Records {
  const decisions = new LRUCache<string, RecordSlot>({ maxSize: MAX_RECORD_BYTES });
  const others = new LRUCache<string, RecordSlot>({ maxSize: MAX_RECORD_BYTES });
  const roomOf = (key: string): LRUCache<string, RecordSlot> => (key.startsWith(DECISIONS_PREFIX) ? decisions : others);

  function load(key: string): RecordSlot {
    const slot = roomOf(key).get(key);
    return { value: unlessExpired(slot?.value), list: unlessExpired(slot?.list) };
  }

  function save(key: string, slot: RecordSlot): void {
    const size = slotBytes(key, slot);
    // lru-cache would drop it without a word, along with what the key held before.
    if (size > MAX_RECORD_BYTES) throw recordTooLarge();
    if (roomOf(key) === decisions) refuseIfFull(decisions, key, size);
    roomOf(key).set(key, slot, { size });
  }

  return {
    async create(key, text, ttlSeconds) {
      const { value, list } = load(key);
      if (value && value.text !== text) return false;
      save(key, { value: { text, expiresAt: Date.now() + lifetimeMs(ttlSeconds) }, list });
      return true;
    },
    read: async (key) => load(key).value?.text ?? null,
    async append(key, entryId, text, ttlSeconds) {
      const { value, list } = load(key);
      if (list?.entries.has(entryId)) return;
      const entries = new Map(list?.entries).set(entryId, text);
      save(key, { value, list: { entries, expiresAt: Date.now() + lifetimeMs(ttlSeconds) } });
    },
    list: async (key) => [...(load(key).list?.entries.values() ?? [])],
    tail: async (key, count, before) => tailOf([...(load(key).list?.entries.values() ?? [])], count, before),
    // Being listed is no use of a review, and must not keep an old one in place of a newer.
    holds: async (keys) =>
      keys
        .map((key) => roomOf(key).peek(key))
        .map((slot) => Boolean(unlessExpired(slot?.value) ?? unlessExpired(slot?.list))),
    async delete(key) {
      const { value, list } = load(key);
      roomOf(key).delete(key);
      return Boolean(value ?? list);
    },
  };
}

/** The teams share the cache, and each has its own records. When a room is full, its least recently used entries go. */
export function createMemoryStore(): Store {
  const settings = {
    maxSize: CACHE_BYTES,
    sizeCalculation: (value: string, key: string) => heapBytes(key, value),
    // Any other resolution starts a timer, which on Workers may die with its request and stop the clock.
    ttlResolution: 0,
  };
  const values = new LRUCache<string, string>(settings);
  // Uploaded files have what the rest leaves free.
  const blobs = new LRUCache<string, string>(settings);
  let cacheBytes = CACHE_BYTES;
  const trim = (): void => {
    while (values.calculatedSize + blobs.calculatedSize > cacheBytes && (blobs.pop() ?? values.pop()) !== undefined);
  };
  const teams = new Map<string, Records>();
  return {
    durable: false,
    open(team) {
      const records = teams.get(team) ?? memoryRecords();
      teams.set(team, records);
      return {
        cache: memoryCache(values, team, trim),
        blobs: memoryCache(blobs, team, trim),
        records,
        failure: () => null,
      };
    },
    makeRoom(freeBytes) {
      cacheBytes = LEAST_CACHE_BYTES + Math.max(0, freeBytes);
      trim();
    },
    health: async () => ({
      kind: "memory",
      status: "ok",
      durable: false,
      detail: "Reviews are kept in memory: a restart forgets them, and a team's old ones make way for its new ones.",
    }),
  };
}
