import { APIConnectionError, APIError } from "@anthropic-ai/sdk";
import type { MessageStream } from "@anthropic-ai/sdk/lib/MessageStream";
import type { Message } from "@anthropic-ai/sdk/resources/messages";
import * as z from "zod";
import type { ModelRequest, ReplyBlock, ToolCall } from "../../../engine/model-review/model.ts";
import { NO_TOKENS, promptTokens } from "../../../engine/model-review/usage.ts";
import { ModelFailure } from "./failure.ts";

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
  ["refusal", "The model declined to answer"],
  ["stop_sequence", "The model stopped at a stop sequence that was not asked for"],
  ["max_tokens", "The model ran out of output tokens before it finished"],
  ["model_context_window_exceeded", "The model's context window filled up before it finished"],
  ["schema_enforcement_failed", "The model could not keep to the reply's schema"],
]);

type Listener = Pick<ModelRequest<unknown>, "onStart" | "onText">;
type ReplyEnding<Reply> =
  { status: "done"; reply: Reply } | { status: "paused"; said: ReplyBlock[]; calls: ToolCall[] };

/** Follows the SDK as it assembles one reply, so that the token counts stand however the stream ends. */
export class StreamedReply {
  tokens = NO_TOKENS;
  hasEnded = false;
  readonly #listener: Listener;

  constructor(listener: Listener) {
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
    if (error instanceof Error && !(error instanceof APIConnectionError) && error.cause)
      throw new ModelFailure("Anthropic's stream could not be understood");
    throw new ModelFailure("The connection to Anthropic ended before the reply was complete");
  }
}

/** Not the SDK's parser, which ignores why the model stopped. Text that was cut short is discarded even if it parses. */
export function endingOf<Reply>({ content, stop_reason: stop }: Message, schema: z.ZodType<Reply>): ReplyEnding<Reply> {
  if (stop === "end_turn") {
    const text = content.map((block) => (block.type === "text" ? block.text : "")).join("");
    try {
      return { status: "done", reply: schema.parse(JSON.parse(text)) };
    } catch (error) {
      throw new ModelFailure(
        `The model's reply ${error instanceof SyntaxError ? "was not JSON" : "did not fit its schema"}`,
      );
    }
  }
  // The API refuses to be sent a blank text block, although it may send one.
  const said = content.flatMap((block) => (block.type === "text" && !block.text?.trim() ? [] : [{ ...block }]));
  if ((stop !== "tool_use" && stop !== "pause_turn") || said.length === 0)
    throw new ModelFailure(STOP_REASONS.get(stop ?? "") ?? "The model stopped before it finished");
  const calls = said.flatMap((block) => (block.type === "tool_use" ? [toolUse.parse(block)] : []));
  return { status: "paused", said, calls };
}
