import * as z from "zod";
import { MEGABYTE } from "../../../shared/bytes.ts";
import type { Cache } from "../../../shared/store.ts";
import { storageKey } from "../keys.ts";
import { lifetimeMs } from "../limits.ts";
import { type RedisConnection, wireBytes } from "./connection.ts";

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

const SET_ALL = `
for index, key in ipairs(KEYS) do redis.call("SET", key, ARGV[index + 1], "PX", ARGV[1]) end
return #KEYS`;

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
export function redisCache(redis: RedisConnection, team: string): Cache {
  const cacheKey = (key: string) => storageKey("cache", team, key);
  return {
    async getMany(keys) {
      const values: (string | null)[] = [];
      while (values.length < keys.length) {
        const wanted = keys.slice(values.length, values.length + BATCH_KEYS).map(cacheKey);
        const found = await redis
          .send(
            ["EVAL", GET_WHAT_FITS, wanted.length, ...wanted, BATCH_BYTES],
            someValues.max(wanted.length),
            BATCH_BYTES,
          )
          .catch(() => null);
        if (!found) break;
        values.push(...found);
      }
      return keys.map((_, index) => values[index] ?? null);
    },
    async putMany(entries, ttlSeconds) {
      const lifetime = lifetimeMs(ttlSeconds);
      for (const { keys, values, bytes } of batchesOf(entries.map(([key, value]) => [cacheKey(key), value]))) {
        const stored = await redis
          .send(["EVAL", SET_ALL, keys.length, ...keys, lifetime, ...values], z.literal(keys.length), bytes)
          .catch(() => null);
        if (!stored) return;
      }
    },
  };
}
