import { APIConnectionError } from "@anthropic-ai/sdk";
import { z } from "zod";
import { ModelFailure } from "./anthropic-failure.ts";
import type { BilledTokens } from "./prices.ts";

const count = z.int().nonnegative().nullish();
const usage = z
  .object({
    input_tokens: count,
    cache_creation_input_tokens: count,
    cache_read_input_tokens: count,
    output_tokens: count,
  })
  .nullish();
const content = z.object({ type: z.string(), text: z.string().optional() });

const anyEvent = z.object({ type: z.string() });
const messageStart = z.object({ message: z.object({ usage }) });
const blockStart = z.object({ content_block: content });
const blockDelta = z.object({ delta: content });
const messageDelta = z.object({ delta: z.object({ stop_reason: z.string().nullish() }), usage });

const STOP_REASONS = new Map([
  ["refusal", "The model declined to answer"],
  ["max_tokens", "The model ran out of output tokens before it finished"],
  ["model_context_window_exceeded", "The model's context window filled up before it finished"],
  ["schema_enforcement_failed", "The model could not keep to the reply's schema"],
]);

/** Collects one streamed reply. Its token counts stand however the stream ends. */
export class StreamedReply {
  tokens: BilledTokens = { uncached: 0, cacheWrite: 0, cacheRead: 0, output: 0 };
  #text = "";
  #stopReason = "";

  /** The SDK ends an aborted stream as quietly as a whole one, so only `message_stop` counts as the end. */
  async read(events: AsyncIterable<unknown>): Promise<void> {
    try {
      for await (const event of events) {
        const { type } = anyEvent.parse(event);
        if (type === "message_stop") return;
        this.#take(type, event);
      }
    } catch (error) {
      if (!(error instanceof APIConnectionError)) throw error;
    }
    throw new ModelFailure("The connection to Anthropic ended before the reply was complete");
  }

  /** Text that stopped for another reason is discarded even if it parses. */
  parse<Reply>(schema: z.ZodType<Reply>): Reply {
    if (this.#stopReason !== "end_turn") {
      throw new ModelFailure(STOP_REASONS.get(this.#stopReason) ?? "The model stopped before it finished");
    }
    try {
      return schema.parse(JSON.parse(this.#text));
    } catch (error) {
      const fault = error instanceof SyntaxError ? "was not JSON" : "did not fit its schema";
      throw new ModelFailure(`The model's reply ${fault}`);
    }
  }

  #take(type: string, event: unknown): void {
    if (type === "message_start") this.#count(messageStart.parse(event).message.usage);
    if (type === "content_block_start") this.#write(blockStart.parse(event).content_block);
    if (type === "content_block_delta") this.#write(blockDelta.parse(event).delta);
    if (type === "message_delta") {
      const { delta, usage } = messageDelta.parse(event);
      this.#stopReason = delta.stop_reason ?? this.#stopReason;
      this.#count(usage);
    }
  }

  #write({ type, text = "" }: z.infer<typeof content>): void {
    if (type === "text" || type === "text_delta") this.#text += text;
  }

  /** Counts are running totals, and an event may leave any of them out. */
  #count(counts: z.infer<typeof usage>): void {
    this.tokens = {
      uncached: counts?.input_tokens ?? this.tokens.uncached,
      cacheWrite: counts?.cache_creation_input_tokens ?? this.tokens.cacheWrite,
      cacheRead: counts?.cache_read_input_tokens ?? this.tokens.cacheRead,
      output: counts?.output_tokens ?? this.tokens.output,
    };
  }
}
