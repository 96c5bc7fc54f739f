import { APIConnectionError, APIError } from "@anthropic-ai/sdk";
import type { MessageStream } from "@anthropic-ai/sdk/lib/MessageStream";
import type { Message } from "@anthropic-ai/sdk/resources/messages";
import * as z from "zod";
import type { ModelRequest } from "../../../engine/model-review/model.ts";
import { NO_TOKENS, promptTokens } from "../../../engine/model-review/usage.ts";
import type { Ending } from "../call.ts";
import { DECLINED, type Failures, ModelFailure, OUT_OF_TOKENS, STOPPED_EARLY } from "../failure.ts";

const count = z.int().nonnegative().nullish();
const usage = z
  .object({
    input_tokens: count,
    cache_creation_input_tokens: count,
    cache_read_input_tokens: count,
    output_tokens: count,
  })
  .nullish();
const toolUse = z.object({ id: z.string(), name: z.string(), input: z.unknown() });

const STOP_REASONS = new Map([
  ["refusal", DECLINED],
  ["stop_sequence", "The model stopped at a stop sequence that was not asked for"],
  ["max_tokens", OUT_OF_TOKENS],
  ["model_context_window_exceeded", "The model's context window filled up before it finished"],
  ["schema_enforcement_failed", "The model could not keep to the reply's schema"],
]);

type Listener = Pick<ModelRequest<unknown>, "onStart" | "onText">;

/** Follows the SDK as it assembles one reply, so that the token counts stand however the stream ends. */
export class StreamedReply {
  tokens = NO_TOKENS;
  hasEnded = false;
  readonly #listener: Listener;
  readonly #failures: Failures;

  constructor(listener: Listener, failures: Failures) {
    this.#failures = failures;
    this.#listener = listener;
  }

  watch(stream: MessageStream): MessageStream {
    stream.on("streamEvent", (event, message) => {
      const counts = usage.parse(message.usage);
      this.tokens = {
        uncached: counts?.input_tokens ?? 0,
        cacheWrite: counts?.cache_creation_input_tokens ?? 0,
        cacheRead: counts?.cache_read_input_tokens ?? 0,
        output: counts?.output_tokens ?? this.tokens.output,
      };
      this.hasEnded ||= Boolean(message.stop_reason);
      if (event.type !== "content_block_start") return;
      if (message.content.length === 1) this.#listener.onStart?.(promptTokens(this.tokens));
      if (event.content_block.type === "text") this.#listener.onText?.();
    });
    // A proxy may hold the connection open after the reply's last event.
    return stream.on("message", () => stream.abort());
  }

  async whole(stream: MessageStream): Promise<Message> {
    const error: unknown = await stream.done().catch((error: unknown) => error);
    const [message] = stream.receivedMessages;
    if (message) return message;
    if (error instanceof APIError && !(error instanceof APIConnectionError)) throw error;
    // The SDK wraps what goes wrong while it reads an event, such as bad JSON.
    if (error instanceof Error && !(error instanceof APIConnectionError) && error.cause) throw this.#failures.garbled();
    throw this.#failures.cutOff();
  }
}

/** Not the SDK's parser, which ignores why the model stopped. Text that was cut short is discarded even if it parses. */
export function endingOf({ content, stop_reason: stop }: Message): Ending {
  if (stop === "end_turn") return { text: content.map((block) => (block.type === "text" ? block.text : "")).join("") };
  // The API refuses to be sent a blank text block, although it may send one.
  const said = content.flatMap((block) => (block.type === "text" && !block.text?.trim() ? [] : [{ ...block }]));
  if ((stop !== "tool_use" && stop !== "pause_turn") || said.length === 0)
    throw new ModelFailure(STOP_REASONS.get(stop ?? "") ?? STOPPED_EARLY);
  const calls = said.flatMap((block) => (block.type === "tool_use" ? [toolUse.parse(block)] : []));
  return { said, calls };
}
