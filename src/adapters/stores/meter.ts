import { LRUCache } from "lru-cache";
import * as z from "zod";
import type { Meter } from "../../shared/store.ts";
import { storageKey } from "./keys.ts";
import { lifetimeMs } from "./limits.ts";
import { type RedisTransport, redisConnector } from "./redis/connection.ts";

const ADD = `
local total = redis.call("INCRBY", KEYS[1], ARGV[1])
redis.call("PEXPIRE", KEYS[1], ARGV[2])
return total`;

export function createRedisMeter(transport: RedisTransport): Meter {
  const connect = redisConnector(transport);
  return {
    add: (team, key, amount, ttlSeconds) =>
      connect().send(["EVAL", ADD, 1, storageKey("meter", team, key), amount, lifetimeMs(ttlSeconds)], z.int()),
  };
}

export function createMemoryMeter(): Meter {
  const totals = new LRUCache<string, number>({ max: 10_000, ttlResolution: 0 });
  return {
    async add(team, key, amount, ttlSeconds) {
      const name = storageKey("meter", team, key);
      const total = (totals.get(name) ?? 0) + amount;
      totals.set(name, total, { ttl: lifetimeMs(ttlSeconds) });
      return total;
    },
  };
}
