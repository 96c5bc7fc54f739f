import { APIConnectionError } from "@anthropic-ai/sdk";
import { z } from "zod";
import type { ModelRequest, ReplyBlock, ToolCall } from "../../../engine/model-review/model.ts";
import { ModelFailure } from "./failure.ts";
import { type BilledTokens, promptTokens } from "./prices.ts";

const count = z.int().nonnegative().nullish();
const usage = z
  .object({
    input_tokens: count,
    cache_creation_input_tokens: count,
    cache_read_input_tokens: count,
    output_tokens: count,
  })
  .nullish();
const index = z.int().nonnegative();
const text = z.string().optional();

const anyEvent = z.object({ type: z.string() });
const messageStart = z.object({ message: z.object({ usage }) });
const blockStart = z.object({ index, content_block: z.looseObject({ type: z.string() }) });
const blockDelta = z.object({ index, delta: z.object({ text, thinking: text, signature: text, partial_json: text }) });
const toolUse = z.object({ id: z.string(), name: z.string(), input: z.unknown() });
const messageDelta = z.object({ delta: z.object({ stop_reason: z.string().nullish() }), usage });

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

/** Collects one streamed reply. Its token counts stand however the stream ends. */
export class StreamedReply {
  tokens: BilledTokens = { uncached: 0, cacheWrite: 0, cacheRead: 0, output: 0 };
  readonly #listener: Listener;
  readonly #blocks = new Map<number, ReplyBlock>();
  /** The JSON of each tool call's input, which arrives in pieces. */
  readonly #inputs = new Map<number, string>();
  #stopReason = "";

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  get hasEnded(): boolean {
    return this.#stopReason !== "";
  }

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
  ending<Reply>(schema: z.ZodType<Reply>): ReplyEnding<Reply> {
    if (this.#stopReason === "end_turn") return { status: "done", reply: this.#parse(schema) };
    const said = this.#stopReason === "tool_use" || this.#stopReason === "pause_turn" ? this.#said() : [];
    if (said.length === 0)
      throw new ModelFailure(STOP_REASONS.get(this.#stopReason) ?? "The model stopped before it finished");
    const calls = said.flatMap((block) => (block.type === "tool_use" ? [toolUse.parse(block)] : []));
    return { status: "paused", said, calls };
  }

  /** The API refuses to be sent a blank text block, although it may send one. */
  #said(): ReplyBlock[] {
    return [...this.#blocks].flatMap(([at, block]) => {
      const input = this.#inputs.get(at);
      if (block.type === "text" && String(block.text ?? "").trim() === "") return [];
      return [input ? { ...block, input: JSON.parse(input) } : block];
    });
  }

  #parse<Reply>(schema: z.ZodType<Reply>): Reply {
    const texts = [...this.#blocks.values()].filter(({ type }) => type === "text");
    try {
      return schema.parse(JSON.parse(texts.map((block) => block.text ?? "").join("")));
    } catch (error) {
      const fault = error instanceof SyntaxError ? "was not JSON" : "did not fit its schema";
      throw new ModelFailure(`The model's reply ${fault}`);
    }
  }

  #take(type: string, event: unknown): void {
    if (type === "message_start") this.#count(messageStart.parse(event).message.usage);
    if (type === "content_block_start") this.#open(blockStart.parse(event));
    if (type === "content_block_delta") this.#extend(blockDelta.parse(event));
    if (type === "message_delta") {
      const { delta, usage } = messageDelta.parse(event);
      this.#stopReason = delta.stop_reason ?? this.#stopReason;
      this.#count(usage);
    }
  }

  #open({ index, content_block: block }: z.infer<typeof blockStart>): void {
    if (this.#blocks.size === 0) this.#listener.onStart?.(promptTokens(this.tokens));
    if (block.type === "text") this.#listener.onText?.();
    this.#blocks.set(index, block);
  }

  #extend({ index, delta: { partial_json: json, ...pieces } }: z.infer<typeof blockDelta>): void {
    const block = this.#blocks.get(index);
    if (!block) throw new ModelFailure("Anthropic's stream could not be understood");
    if (json) this.#inputs.set(index, (this.#inputs.get(index) ?? "") + json);
    for (const [field, piece] of Object.entries(pieces)) block[field] = `${block[field] ?? ""}${piece}`;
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
