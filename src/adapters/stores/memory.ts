import { LRUCache } from "lru-cache";
import { MEGABYTE } from "../../shared/bytes.ts";
import type { Cache, Records, Store } from "../../shared/store.ts";
import { storageKey } from "./keys.ts";
import { lifetimeMs, MAX_RECORD_BYTES, recordTooLarge } from "./limits.ts";

const CACHE_BYTES = 24 * MEGABYTE;
const BOOKKEEPING_BYTES = 128;

/** A value and its list make way together, so a review never outlives its audit trail for lack of room. */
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

function memoryCache(values: LRUCache<string, string>, team: string): Cache {
  return {
    getMany: async (keys) => keys.map((key) => values.get(storageKey("cache", team, key)) ?? null),
    async putMany(entries, ttlSeconds) {
      for (const [key, value] of entries) {
        values.set(storageKey("cache", team, key), value, { ttl: lifetimeMs(ttlSeconds) });
      }
    },
  };
}

function memoryRecords(slots: LRUCache<string, RecordSlot>, team: string): Records {
  function load(key: string): RecordSlot {
    const slot = slots.get(storageKey("record", team, key));
    return { value: unlessExpired(slot?.value), list: unlessExpired(slot?.list) };
  }

  function save(key: string, slot: RecordSlot): void {
    const slotKey = storageKey("record", team, key);
    const size = slotBytes(slotKey, slot);
    // lru-cache would drop it without a word, along with what the key held before.
    if (size > MAX_RECORD_BYTES) throw recordTooLarge();
    slots.set(slotKey, slot, { size });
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
    async delete(key) {
      const { value, list } = load(key);
      slots.delete(storageKey("record", team, key));
      return Boolean(value ?? list);
    },
  };
}

/** The cache and the records each have their own room. When one is full, its least recently used entries go. */
export function createMemoryStore(): Store {
  const values = new LRUCache<string, string>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (value, key) => heapBytes(key, value),
    // Any other resolution starts a timer, which on Workers may die with its request and stop the clock.
    ttlResolution: 0,
  });
  const slots = new LRUCache<string, RecordSlot>({ maxSize: MAX_RECORD_BYTES });
  return {
    durable: false,
    open: (team) => ({ cache: memoryCache(values, team), records: memoryRecords(slots, team), failure: () => null }),
    health: async () => ({
      kind: "memory",
      status: "ok",
      durable: false,
      detail: "Reviews are kept in memory: a restart forgets them, and old ones make way for new ones.",
    }),
  };
}
