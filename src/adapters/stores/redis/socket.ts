/** An ordinary Redis, for runtimes that have sockets. */
import { Redis, ReplyError } from "ioredis";
import type { RedisTransport } from "./connection.ts";

/** The library's messages may quote the command, so none of their text is passed on. */
function causeOf(error: unknown): string {
  const words = error instanceof ReplyError ? (error as Error).message : null;
  if (words === null) return "Redis could not be reached";
  if (/^(WRONGPASS|NOAUTH|NOPERM)/.test(words)) return "Redis refused the password in REDIS_URL";
  if (/DB index|SELECT is not allowed/.test(words)) return "Redis has no database of the number in REDIS_URL";
  return /\bOOM\b/.test(words) ? "Redis is full" : "Redis refused the request";
}

/** `maxRetriesPerRequest` is null for a connection whose commands wait until Redis is back. */
export function openRedis(url: string, maxRetriesPerRequest: number | null): Redis {
  const redis = new Redis(url, { protocol: 2, maxRetriesPerRequest });
  // Each failure reaches the command that met it. Without a listener the library would also print it.
  return redis.on("error", (error: Error & { command?: { name: string } }) => {
    // The library would go on in database 0, which may be another program's.
    if (error.command?.name === "select") redis.disconnect(true);
  });
}

export function overSocket(redis: Redis): RedisTransport {
  let refusal: unknown;
  // A refused password fails the connection, and the command hears only that there is none.
  redis
    .on("error", (error) => (refusal = error instanceof ReplyError ? error : undefined))
    .on("ready", () => (refusal = undefined));
  return {
    fault: null,
    causeOf: (error) => causeOf(refusal ?? error),
    execute: ([name, ...args], signal) =>
      new Promise((resolve, reject) => {
        signal.addEventListener("abort", () => reject(signal.reason));
        redis.call(name, ...args).then(resolve, reject);
      }),
  };
}
