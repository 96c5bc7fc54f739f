import { APIConnectionError, APIError } from "@anthropic-ai/sdk";
import { pause } from "../../../shared/time-limit.ts";

const BACKOFFS_MS = [250, 500];

/** `retry-after` holds seconds or a date. */
function requestedWaitMs(headers: Headers | undefined): number {
  const value = headers?.get("retry-after") ?? "";
  return (Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000) || 0;
}

/** Null when another try is pointless, or not worth its wait. */
function waitBeforeRetry(error: unknown, backoffMs: number, patienceMs: number): number | null {
  if (error instanceof APIConnectionError) return backoffMs;
  if (!(error instanceof APIError) || error.headers?.get("x-should-retry") === "false") return null;
  if (error.status !== 429 && (error.status ?? 0) < 500) return null;
  const waitMs = Math.max(backoffMs, requestedWaitMs(error.headers));
  return waitMs <= Math.max(backoffMs, patienceMs) ? waitMs : null;
}

/** Stands in for the SDK's retries, which wait out any `retry-after`, however long. */
export async function withBriefRetries<T>(
  attempt: () => Promise<T>,
  { signal, patienceMs }: { signal: AbortSignal; patienceMs: number },
): Promise<T> {
  for (const backoffMs of BACKOFFS_MS) {
    try {
      return await attempt();
    } catch (error) {
      // The jitter keeps the specialists of one review from coming back together.
      const waitMs = waitBeforeRetry(error, backoffMs * (1 - Math.random() / 4), patienceMs);
      if (waitMs === null || signal.aborted) throw error;
      await pause(waitMs, signal);
      signal.throwIfAborted();
    }
  }
  return attempt();
}
