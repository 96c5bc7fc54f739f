import { Anthropic, APIConnectionError, APIError, type ClientOptions } from "@anthropic-ai/sdk";
import type { ModelOutcome, ModelRequest } from "../../../engine/model-review/model.ts";
import { pricedUsage } from "../../../engine/model-review/usage.ts";
import { pause } from "../../../shared/time-limit.ts";
import { isFinal, reasonFor } from "./failure.ts";
import { priceOf } from "./prices.ts";
import { endingOf, StreamedReply } from "./reply.ts";
import { toParams } from "./request.ts";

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
async function withBriefRetries<T>(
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

const DEFAULT_BASE_URL = "https://api.anthropic.com";

interface AnthropicSettings {
  apiKey: string;
  baseUrl?: string;
  model: string;
}

/** Sets every option that the SDK would otherwise take from the environment or from a profile. */
class ExplicitClient extends Anthropic {
  // The SDK leaves this field out of its types; a test fails if it stops being the one that holds the headers.
  declare _options: ClientOptions;

  constructor(apiKey: string, baseURL: string) {
    super({
      apiKey,
      baseURL,
      authToken: null,
      webhookKey: null,
      logLevel: "off",
      openTelemetry: false,
      maxRetries: 0,
      // A followed redirect would send the change to a host that nobody configured.
      fetchOptions: { redirect: "manual" },
    });
    // No option turns ANTHROPIC_CUSTOM_HEADERS off, and those headers could replace the key.
    this._options.defaultHeaders = undefined;
  }
}

export async function askAnthropic<Reply>(
  { apiKey, baseUrl, model }: AnthropicSettings,
  request: ModelRequest<Reply>,
): Promise<ModelOutcome<Reply>> {
  const { signal } = request;
  const streamed = new StreamedReply(request);
  let mayBeBilled = false;
  const spent = () => ({
    usage: pricedUsage(priceOf(model), streamed.tokens),
    isCutShort: mayBeBilled && !streamed.hasEnded,
  });
  try {
    const client = new ExplicitClient(apiKey.trim(), baseUrl?.trim() || DEFAULT_BASE_URL);
    const params = toParams(model, request);
    const { data: stream } = await withBriefRetries(() => {
      const wasSent = !signal.aborted;
      // A call that is dropped before its answer starts may still have been taken.
      return streamed
        .watch(client.messages.stream(params, { signal }))
        .withResponse()
        .finally(() => {
          mayBeBilled = wasSent && signal.aborted;
        });
    }, request);
    mayBeBilled = true;
    return { ...endingOf(await streamed.whole(stream), request.reply), ...spent() };
  } catch (error) {
    return signal.aborted
      ? { status: "aborted", ...spent() }
      : { status: "failed", reason: reasonFor(error, model), isFinal: isFinal(error), ...spent() };
  }
}
