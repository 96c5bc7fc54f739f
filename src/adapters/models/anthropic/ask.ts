import { Anthropic, type ClientOptions } from "@anthropic-ai/sdk";
import type { ModelOutcome, ModelRequest } from "../../../engine/model-review/model.ts";
import { type Call, type Ending, type Endpoint, outcomeOf } from "../call.ts";
import { failuresOf } from "../failure.ts";
import { failureOf } from "./failure.ts";
import { endingOf, StreamedReply } from "./reply.ts";
import { toParams } from "./request.ts";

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

export function askAnthropic<Reply>(endpoint: Endpoint, request: ModelRequest<Reply>): Promise<ModelOutcome<Reply>> {
  const { apiKey, baseUrl, model } = endpoint;
  const failures = failuresOf("Anthropic", model);
  const streamed = new StreamedReply(request, failures);
  const call: Call = {
    progress: streamed,
    async send(): Promise<() => Promise<Ending>> {
      const { messages } = new ExplicitClient(apiKey, baseUrl);
      const stream = streamed.watch(messages.stream(toParams(model, request), { signal: request.signal }));
      await stream.withResponse();
      return async () => endingOf(await streamed.whole(stream));
    },
    failureOf: (error) => failureOf(error, failures),
  };
  return outcomeOf(call, endpoint, request);
}
