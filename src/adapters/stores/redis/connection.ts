/** Commands to Redis, with a time limit and a checked reply, however they travel. */
import * as z from "zod";
import { MEGABYTE } from "../../../shared/bytes.ts";
import { Problem } from "../../../shared/problem.ts";

const TIME_LIMIT_MS = 700;
const ALLOWANCE_MS_PER_MEGABYTE = 100;
const TICK_MS = 100;
export const NONSENSE = "Redis gave a reply that could not be understood";

export type Command = [name: string, ...args: (string | number)[]];

/** One way to reach Redis. */
export interface RedisTransport {
  /** Why its settings cannot work. */
  fault: string | null;
  execute(command: Command, signal: AbortSignal): Promise<unknown>;
  /** In words that quote no command and no value. */
  causeOf(error: unknown): string;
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

/** Returns a function that opens connections. Each sends nothing more after its first failure. */
export function redisConnector({ fault, execute, causeOf }: RedisTransport): () => RedisConnection {
  return () => {
    let failure = fault;
    const unavailable = () => new Problem("store_unavailable", `${failure}.`, 503);
    return {
      failure: () => failure,
      async send(command, reply, bytes = 0) {
        if (failure) throw unavailable();
        const limit = startTimeLimit(TIME_LIMIT_MS + (ALLOWANCE_MS_PER_MEGABYTE * bytes) / MEGABYTE);
        try {
          return reply.parse(await execute(command, limit.signal));
        } catch (error) {
          failure ??= limit.signal.aborted
            ? "Redis did not answer in time"
            : error instanceof z.ZodError
              ? NONSENSE
              : causeOf(error);
          throw unavailable();
        } finally {
          limit.cancel();
        }
      },
    };
  };
}
