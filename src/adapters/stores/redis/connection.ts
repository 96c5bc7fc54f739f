// This entry of the SDK is plain `fetch` and reads no environment, so it suits Deno and Node as well.

import { errors, Redis } from "@upstash/redis/cloudflare";
import * as z from "zod";
import { MEGABYTE } from "../../../shared/bytes.ts";
import { Problem } from "../../../shared/problem.ts";

const TIME_LIMIT_MS = 700;
const ALLOWANCE_MS_PER_MEGABYTE = 100;
const TICK_MS = 100;
const NONSENSE = "Redis gave a reply that could not be understood";

export type Command = [name: string, ...args: (string | number)[]];

export interface RedisSettings {
  url: string;
  token: string;
}

export interface RedisConnection {
  /** `bytes` is how much may travel, which extends the time limit. Any failure is a 503 `Problem`. */
  send<Reply>(command: Command, reply: z.ZodType<Reply>, bytes?: number): Promise<Reply>;
  failure(): string | null;
}

/** What travels for one argument, escapes included. */
export function wireBytes(text: string): number {
  return new TextEncoder().encode(JSON.stringify(text)).length + 1;
}

/** Counts in ticks, so that a long stretch of parsing on this thread is not mistaken for a silent Redis. */
function startTimeLimit(limitMs: number): { signal: AbortSignal; cancel(): void } {
  const controller = new AbortController();
  let timer: ReturnType<typeof setTimeout>;
  function wait(leftMs: number): void {
    const next = () => (leftMs > TICK_MS ? wait(leftMs - TICK_MS) : controller.abort());
    timer = setTimeout(next, Math.min(leftMs, TICK_MS));
  }
  wait(limitMs);
  return { signal: controller.signal, cancel: () => clearTimeout(timer) };
}

/** The SDK's messages quote the command and its values, so none of their text is passed on. */
function causeOf(error: unknown): string {
  if (error instanceof z.ZodError || error instanceof errors.UpstashJSONParseError) return NONSENSE;
  const message = error instanceof Error ? error.message : "";
  if (error instanceof errors.UpstashError) {
    const [refusal = ""] = message.split(", command was:", 1);
    if (/WRONGPASS|NOAUTH|NOPERM|unauthorized/i.test(refusal)) return "Redis refused the token";
    if (/^OOM|exceeded/i.test(refusal)) return "Redis is full or over its quota";
    return "Redis refused the request";
  }
  // For JSON of the wrong shape the SDK throws a TypeError, as `fetch` does for a lost connection.
  return /\bresult\b/.test(message) ? NONSENSE : "Redis could not be reached, or broke off its reply";
}

function faultInSettings({ url, token }: RedisSettings): string | null {
  if (!z.url({ protocol: /^https?$/ }).safeParse(url).success) {
    return "The Redis URL is not a REST address, which starts with https:// or http://";
  }
  return /^[!-~]+$/.test(token) ? null : "The Redis token is empty, or holds a character that no token has";
}

/** Returns a function that opens connections. Each sends nothing more after its first failure. */
export function redisConnector(settings: RedisSettings): () => RedisConnection {
  const credentials = { url: settings.url.trim(), token: settings.token.trim() };
  const settingsFault = faultInSettings(credentials);
  // Shared by all connections, so that an Upstash replica waits for what an earlier request wrote.
  let syncToken: string | undefined = "";

  async function execute(command: Command, signal: AbortSignal): Promise<unknown> {
    // The SDK takes its signal for each client, not for each command.
    const redis = new Redis({
      ...credentials,
      signal: () => signal,
      retry: false,
      automaticDeserialization: false,
      enableAutoPipelining: false,
      enableTelemetry: false,
    });
    redis.readYourWritesSyncToken = syncToken;
    const result = await redis.exec(command);
    syncToken = redis.readYourWritesSyncToken;
    return result;
  }

  return () => {
    let failure = settingsFault;
    const unavailable = () => new Problem("store_unavailable", `${failure}.`, 503);
    return {
      failure: () => failure,
      async send(command, reply, bytes = 0) {
        if (failure) throw unavailable();
        const limit = startTimeLimit(TIME_LIMIT_MS + (ALLOWANCE_MS_PER_MEGABYTE * bytes) / MEGABYTE);
        try {
          return reply.parse(await execute(command, limit.signal));
        } catch (error) {
          failure ??= limit.signal.aborted ? "Redis did not answer in time" : causeOf(error);
          throw unavailable();
        } finally {
          limit.cancel();
        }
      },
    };
  };
}
