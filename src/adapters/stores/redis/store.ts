import * as z from "zod";
import { MEGABYTE } from "../../../shared/bytes.ts";
import type { BlobCache, Cache, Records, Store } from "../../../shared/store.ts";
import { storageKey } from "../keys.ts";
import { lifetimeMs, MAX_RECORD_BYTES, recordTooLarge } from "../limits.ts";
import { CACHE_BYTES, MAKE_ROOM, QUEUES, SET_ALL } from "./cache-room.ts";
import { type Command, type RedisConnection, type RedisTransport, redisConnector, wireBytes } from "./connection.ts";

// With its allowance, the time limit of a full batch stays under a second.
const BATCH_BYTES = 2 * MEGABYTE;
const BATCH_KEYS = 1000;

// Only Redis knows how large the values are, so it ends the reply; MGET could pass Upstash's limit.
const GET_WHAT_FITS = `
local values, room = {}, tonumber(ARGV[1])
for index, key in ipairs(KEYS) do
  local value = redis.call("GET", key)
  if value then room = room - #value end
  if room < 0 and index > 1 then break end
  values[index] = value
end
return values`;

const EXIST = `
local held = {}
for index, key in ipairs(KEYS) do held[index] = redis.call("EXISTS", key) end
return held`;

const someValues = z.array(z.string().nullable()).min(1);

interface WriteBatch {
  keys: string[];
  values: string[];
  bytes: number;
}

/** An entry that is larger than a batch is left out: reading it back could cost the session its time limit. */
function* batchesOf(entries: ReadonlyArray<readonly [string, string]>): Generator<WriteBatch> {
  let batch: WriteBatch = { keys: [], values: [], bytes: 0 };
  for (const [key, value] of entries) {
    const bytes = wireBytes(key) + wireBytes(value);
    if (bytes > BATCH_BYTES) continue;
    if (batch.bytes + bytes > BATCH_BYTES || batch.keys.length === BATCH_KEYS) {
      yield batch;
      batch = { keys: [], values: [], bytes: 0 };
    }
    batch.keys.push(key);
    batch.values.push(value);
    batch.bytes += bytes;
  }
  if (batch.keys.length > 0) yield batch;
}

/** Failures are swallowed here, and the connection remembers why. */
function redisCache(
  redis: RedisConnection,
  space: keyof typeof QUEUES,
  team: string,
  cacheBytes: number,
): Cache & BlobCache {
  const cacheKey = (key: string) => storageKey(space, team, key);
  async function getSome(keys: readonly string[]): Promise<(string | null)[]> {
    const wanted = keys.slice(0, BATCH_KEYS).map(cacheKey);
    return redis
      .send(["EVAL", GET_WHAT_FITS, wanted.length, ...wanted, BATCH_BYTES], someValues.max(wanted.length), BATCH_BYTES)
      .catch(() => wanted.map(() => null));
  }
  return {
    getSome,
    async getMany(keys) {
      const values: (string | null)[] = [];
      while (values.length < keys.length) values.push(...(await getSome(keys.slice(values.length))));
      return values;
    },
    async holds(keys) {
      const held: boolean[] = [];
      while (held.length < keys.length) {
        const wanted = keys.slice(held.length, held.length + BATCH_KEYS).map(cacheKey);
        const found = await redis
          .send(["EVAL", EXIST, wanted.length, ...wanted], z.array(zeroOrOne).length(wanted.length))
          .catch(() => null);
        held.push(...wanted.map((_, at) => found?.[at] === 1));
      }
      return held;
    },
    async putMany(entries, ttlSeconds) {
      const lifetime = lifetimeMs(ttlSeconds);
      for (const { keys, values, bytes } of batchesOf(entries.map(([key, value]) => [cacheKey(key), value]))) {
        const stored = await redis
          .send(
            ["EVAL", SET_ALL, keys.length, ...keys, QUEUES[space], cacheBytes, lifetime, ...values],
            z.literal([0, keys.length]),
            bytes,
          )
          .catch(() => null);
        if (!stored) return;
      }
    },
  };
}

/** A record's size is unknown until it arrives, so a read is given the time for a large one. */
const READ_BYTES = 2 * MEGABYTE;

// Scripts, because Upstash has no WATCH and its pipelines are not atomic.
const CREATE = `${MAKE_ROOM}
makeRoom(#ARGV[1], math.huge)
if redis.call("SET", KEYS[1], ARGV[1], "NX", "PX", ARGV[2]) then return 1 end
if redis.call("GET", KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call("PEXPIRE", KEYS[1], ARGV[2])`;

const APPEND = `${MAKE_ROOM}
makeRoom(#ARGV[2], math.huge)
if redis.call("SISMEMBER", KEYS[2], ARGV[1]) == 1 then return 0 end
redis.call("RPUSH", KEYS[1], ARGV[2])
redis.call("SADD", KEYS[2], ARGV[1])
redis.call("PEXPIRE", KEYS[1], ARGV[3])
redis.call("PEXPIRE", KEYS[2], ARGV[3])
return 1`;

const TAIL = `
local length = redis.call("LLEN", KEYS[1])
local stop = math.min(tonumber(ARGV[2]), length)
local start = math.max(0, stop - tonumber(ARGV[1]))
if stop == 0 then return {0, {}} end
return {start, redis.call("LRANGE", KEYS[1], start, stop - 1)}`;

const HOLDS = `
local held = {}
for index = 1, #KEYS / 2 do held[index] = redis.call("EXISTS", KEYS[2 * index - 1], KEYS[2 * index]) end
return held`;

const zeroOrOne = z.literal([0, 1]);
const valueOrNone = z.string().nullable();
const entries = z.array(z.string());
const count = z.int().nonnegative();

function sizeWithinLimit(value: string): number {
  const bytes = wireBytes(value);
  if (bytes > MAX_RECORD_BYTES) throw recordTooLarge();
  return bytes;
}

function redisRecords(redis: RedisConnection, team: string): Records {
  const valueKey = (key: string) => storageKey("record", team, key);
  const listKey = (key: string) => storageKey("list", team, key);
  const idsKey = (key: string) => storageKey("list-ids", team, key);
  return {
    async create(key, value, ttlSeconds) {
      const args = [valueKey(key), value, lifetimeMs(ttlSeconds)];
      return (await redis.send(["EVAL", CREATE, 1, ...args], zeroOrOne, sizeWithinLimit(value))) === 1;
    },
    read: (key) => redis.send(["GET", valueKey(key)], valueOrNone, READ_BYTES),
    async append(key, entryId, value, ttlSeconds) {
      const args = [listKey(key), idsKey(key), entryId, value, lifetimeMs(ttlSeconds)];
      await redis.send(["EVAL", APPEND, 2, ...args], zeroOrOne, sizeWithinLimit(value));
    },
    list: (key) => redis.send(["LRANGE", listKey(key), 0, -1], entries, READ_BYTES),
    async tail(key, most, before = 2 ** 31) {
      const command: Command = ["EVAL", TAIL, 1, listKey(key), most, before];
      const [start, found] = await redis.send(command, z.tuple([count, entries]), READ_BYTES);
      return { entries: found, start };
    },
    async holds(keys) {
      const names = keys.flatMap((key) => [valueKey(key), listKey(key)]);
      if (names.length === 0) return [];
      const held = await redis.send(["EVAL", HOLDS, names.length, ...names], z.array(count).length(keys.length));
      return held.map((found) => found > 0);
    },
    delete: async (key) => (await redis.send(["DEL", valueKey(key), listKey(key), idsKey(key)], count)) > 0,
  };
}

/** Faulty settings show as an outage that names them, so reviews still run. */
export function createRedisStore(transport: RedisTransport, cacheBytes = CACHE_BYTES): Store {
  const connect = redisConnector(transport);
  return {
    durable: true,
    open(team) {
      const redis = connect();
      return {
        cache: redisCache(redis, "cache", team, cacheBytes),
        blobs: redisCache(redis, "blob", team, cacheBytes),
        records: redisRecords(redis, team),
        failure: redis.failure,
      };
    },
    async health() {
      const redis = connect();
      const answer = await redis.send(["PING"], z.literal("PONG")).catch(() => null);
      return { kind: "redis", status: answer ? "ok" : "down", durable: true, detail: redis.failure() };
    },
  };
}
