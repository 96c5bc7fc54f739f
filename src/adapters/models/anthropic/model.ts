import { Anthropic, type ClientOptions } from "@anthropic-ai/sdk";
import type { Model, ModelOutcome, ModelRequest } from "../../../engine/model-review/model.ts";
import { isFinal, reasonFor } from "./failure.ts";
import { pricedUsage } from "./prices.ts";
import { StreamedReply } from "./reply.ts";
import { toParams } from "./request.ts";
import { withBriefRetries } from "./retry.ts";

export const DEFAULT_MODEL = "claude-sonnet-5-6";
const DEFAULT_BASE_URL = "https://api.anthropic.com";

export interface AnthropicSettings {
  apiKey: string;
  baseUrl?: string;
  model?: string;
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

export function createAnthropicModel({ apiKey, baseUrl, model }: AnthropicSettings): Model {
  const name = model?.trim() || DEFAULT_MODEL;
  const client = new ExplicitClient(apiKey.trim(), baseUrl?.trim() || DEFAULT_BASE_URL);

  async function ask<Reply>(request: ModelRequest<Reply>): Promise<ModelOutcome<Reply>> {
    const { signal } = request;
    const streamed = new StreamedReply(request);
    let mayBeBilled = false;
    const spent = () => ({ usage: pricedUsage(name, streamed.tokens), isCutShort: mayBeBilled && !streamed.hasEnded });
    const send = async (params: ReturnType<typeof toParams>) => {
      const wasSent = !signal.aborted;
      // A call that is dropped before its answer starts may still have been taken.
      return client.messages.create(params, { signal }).finally(() => {
        mayBeBilled = wasSent && signal.aborted;
      });
    };
    try {
      const params = toParams(name, request);
      const events = await withBriefRetries(() => send(params), request);
      mayBeBilled = true;
      await streamed.read(events);
      return { ...streamed.ending(request.reply), ...spent() };
    } catch (error) {
      return signal.aborted
        ? { status: "aborted", ...spent() }
        : { status: "failed", reason: reasonFor(error, name), isFinal: isFinal(error), ...spent() };
    }
  }

  return { name, ask };
}
