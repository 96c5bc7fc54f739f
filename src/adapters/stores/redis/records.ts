import * as z from "zod";
import { MEGABYTE } from "../../../shared/bytes.ts";
import type { Records } from "../../../shared/store.ts";
import { storageKey } from "../keys.ts";
import { lifetimeMs, MAX_RECORD_BYTES, recordTooLarge } from "../limits.ts";
import { type RedisConnection, wireBytes } from "./connection.ts";

/** A record's size is unknown until it arrives, so a read is given the time for a large one. */
const READ_BYTES = 2 * MEGABYTE;

// Scripts, because Upstash has no WATCH and its pipelines are not atomic.
const CREATE = `
if redis.call("SET", KEYS[1], ARGV[1], "NX", "PX", ARGV[2]) then return 1 end
return redis.call("GET", KEYS[1]) == ARGV[1] and 1 or 0`;

const APPEND = `
if redis.call("SISMEMBER", KEYS[2], ARGV[1]) == 1 then return 0 end
redis.call("RPUSH", KEYS[1], ARGV[2])
redis.call("SADD", KEYS[2], ARGV[1])
redis.call("PEXPIRE", KEYS[1], ARGV[3])
redis.call("PEXPIRE", KEYS[2], ARGV[3])
return 1`;

const zeroOrOne = z.literal([0, 1]);
const valueOrNone = z.string().nullable();
const entries = z.array(z.string());
const count = z.int().nonnegative();

function sizeWithinLimit(value: string): number {
  const bytes = wireBytes(value);
  if (bytes > MAX_RECORD_BYTES) throw recordTooLarge();
  return bytes;
}

export function redisRecords(redis: RedisConnection, team: string): Records {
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
    delete: async (key) => (await redis.send(["DEL", valueKey(key), listKey(key), idsKey(key)], count)) > 0,
  };
}
