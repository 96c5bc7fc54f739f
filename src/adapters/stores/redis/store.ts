import * as z from "zod";
import type { Store } from "../../../shared/store.ts";
import { redisCache } from "./cache.ts";
import { type RedisSettings, redisConnector } from "./connection.ts";
import { redisRecords } from "./records.ts";

/** A store on Upstash's REST protocol. Faulty settings show as an outage that names them, so reviews still run. */
export function createRedisStore(settings: RedisSettings): Store {
  const connect = redisConnector(settings);
  return {
    durable: true,
    open(team) {
      const redis = connect();
      return { cache: redisCache(redis, team), records: redisRecords(redis, team), failure: redis.failure };
    },
    async health() {
      const redis = connect();
      const answer = await redis.send(["PING"], z.literal("PONG")).catch(() => null);
      return { kind: "redis", status: answer ? "ok" : "down", durable: true, detail: redis.failure() };
    },
  };
}
