import { APIError } from "openai";
import * as z from "zod";
import type { ModelRequest } from "../../../engine/model-review/model.ts";
import { NO_TOKENS } from "../../../engine/model-review/usage.ts";
import type { Ending } from "../call.ts";
import { DECLINED, type Failures, ModelFailure, OUT_OF_TOKENS, STOPPED_EARLY } from "../failure.ts";

const text = z.string().nullish();
const count = z.int().nonnegative().nullish();
const callPiece = z.object({ index: count, id: text, function: z.object({ name: text, arguments: text }).nullish() });
const thought = z.looseObject({ type: text, index: count, text, summary: text });
const delta = z.object({
  content: text,
  refusal: text,
  tool_calls: z.array(callPiece).nullish(),
  reasoning_details: z.array(thought).nullish(),
});
const usage = z.object({
  prompt_tokens: z.int().nonnegative(),
  completion_tokens: count,
  prompt_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
});
/** Azure's content filter sends chunks with no choice, and choices with no delta. */
const chunk = z.object({
  choices: z.array(z.object({ delta: delta.nullish(), finish_reason: text })).nullish(),
  usage: usage.nullish(),
});

const FINISH_REASONS = new Map([
  ["length", OUT_OF_TOKENS],
  ["content_filter", DECLINED],
]);

type Listener = Pick<ModelRequest<unknown>, "onStart" | "onText">;

/** Null if it is not JSON, which the tool then tells the model. */
function inputOf(json: string): unknown {
  try {
    return JSON.parse(json || "{}");
  } catch {
    return null;
  }
}

/** Assembles one reply. The SDK's own assembler throws on what other servers leave out, and loses their reasoning. */
export class StreamedReply {
  tokens = NO_TOKENS;
  /** Tokens are counted only at the end. A reply with no count is charged all that was set aside for it. */
  hasEnded = false;
  readonly #listener: Listener;
  readonly #failures: Failures;
  readonly #calls: Array<{ index: number; id: string; name: string; json: string }> = [];
  readonly #thoughts: Array<z.infer<typeof thought>> = [];
  #text = "";
  #hasStarted = false;
  #isRefused = false;
  #finish: string | null = null;

  constructor(listener: Listener, failures: Failures) {
    this.#listener = listener;
    this.#failures = failures;
  }

  async read(stream: AsyncIterable<unknown>): Promise<Ending> {
    try {
      for await (const data of stream) {
        this.#take(chunk.parse(data));
        // A proxy may hold the connection open after the reply's last event.
        if (this.hasEnded) break;
      }
    } catch (error) {
      if (error instanceof APIError) throw error;
      const isGarbled = error instanceof z.ZodError || error instanceof SyntaxError;
      throw isGarbled ? this.#failures.garbled() : this.#failures.cutOff();
    }
    return this.#ending();
  }

  #take({ choices, usage: counts }: z.infer<typeof chunk>): void {
    const [choice] = choices ?? [];
    if (choice?.delta) this.#add(choice.delta);
    this.#finish ||= choice?.finish_reason ?? null;
    if (!counts?.prompt_tokens) return;
    const cacheRead = counts.prompt_tokens_details?.cached_tokens ?? 0;
    const cacheWrite = counts.prompt_tokens_details?.cache_write_tokens ?? 0;
    const uncached = Math.max(0, counts.prompt_tokens - cacheRead - cacheWrite);
    this.tokens = { uncached, cacheRead, cacheWrite, output: counts.completion_tokens ?? 0 };
    this.hasEnded = Boolean(this.#finish);
  }

  #add({ content, refusal, tool_calls: pieces, reasoning_details: thoughts }: z.infer<typeof delta>): void {
    if (!this.#hasStarted) this.#listener.onStart?.(0);
    this.#hasStarted = true;
    if (content && this.#text === "") this.#listener.onText?.();
    this.#text += content ?? "";
    this.#isRefused ||= Boolean(refusal);
    for (const piece of pieces ?? []) this.#addToCall(piece);
    for (const piece of thoughts ?? []) this.#addToThought(piece);
  }

  /** Some servers give every call the index 0, so a new id starts a call too. */
  #addToCall({ index, id, function: part }: z.infer<typeof callPiece>): void {
    const call = this.#calls.findLast((one) => one.index === (index ?? 0) && (!id || one.id === id));
    const json = part?.arguments ?? "";
    if (call) call.json += json;
    else this.#calls.push({ index: index ?? 0, id: id || `call_${this.#calls.length}`, name: part?.name ?? "", json });
  }

  /** OpenRouter streams each block of reasoning in pieces, and needs it back whole with the tools' results. */
  #addToThought(piece: z.infer<typeof thought>): void {
    const last = this.#thoughts.at(-1);
    const field = piece.type === "reasoning.summary" ? "summary" : "text";
    if (last && last.type === piece.type && last.index === piece.index && piece.type !== "reasoning.encrypted")
      Object.assign(last, piece, { [field]: (last[field] ?? "") + (piece[field] ?? "") });
    else this.#thoughts.push(piece);
  }

  /** Text that was cut short is discarded even if it parses. A turn of tool calls may end with `stop`. */
  #ending(): Ending {
    if (!this.#finish) throw this.#failures.cutOff();
    if (this.#isRefused) throw new ModelFailure(DECLINED);
    if (this.#finish !== "stop" && this.#finish !== "tool_calls")
      throw new ModelFailure(FINISH_REASONS.get(this.#finish) ?? STOPPED_EARLY);
    if (this.#calls.length === 0) return { text: this.#text };
    const calls = this.#calls.map(({ id, name, json }) => ({ id, name, input: inputOf(json) }));
    const message = {
      type: "message",
      content: this.#text || null,
      // Local servers parse the arguments that they are sent back, and refuse broken ones.
      tool_calls: calls.map(({ id, name, input }) => ({
        id,
        type: "function",
        function: { name, arguments: JSON.stringify(input ?? {}) },
      })),
      ...(this.#thoughts.length > 0 && { reasoning_details: this.#thoughts }),
    };
    return { said: [message], calls };
  }
}
