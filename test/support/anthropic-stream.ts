import { createHash } from "node:crypto";
import { promptBlocks } from "./anthropic-rules.ts";

const MIN_CACHED_TOKENS = 512;

const tokensIn = (text) => Math.ceil(text.length / 4);
const textOf = (blocks) => blocks.map((block) => block.text ?? JSON.stringify(block)).join("");

/** Only the last breakpoint counts, and nothing expires. Another model or reply format is another entry. */
export function promptUsage(body, cachedPrefixes) {
  const blocks = promptBlocks(body);
  const prefix = textOf(blocks.slice(0, blocks.findLastIndex((block) => block.cache_control) + 1));
  const cacheable = tokensIn(prefix) >= MIN_CACHED_TOKENS ? tokensIn(prefix) : 0;
  const identity = JSON.stringify([body.model, body.output_config?.format, prefix]);
  const key = createHash("sha256").update(identity).digest("hex");
  const hit = cachedPrefixes.has(key);
  const usage = {
    input_tokens: tokensIn(textOf(blocks)) - cacheable,
    cache_creation_input_tokens: hit ? 0 : cacheable,
    cache_read_input_tokens: hit ? cacheable : 0,
  };
  return { key, usage };
}

function block(index, content_block, deltas) {
  return [
    { type: "content_block_start", index, content_block },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}

/** The events of one reply, which starts with thinking: `opening` comes at once, the rest after any delay. */
export function replyEvents(body, reply, usage) {
  const whole = reply.text ?? JSON.stringify(reply.json ?? {});
  const text = whole.slice(0, body.max_tokens * 4);
  const stop_reason = reply.stopReason ?? (text === whole ? "end_turn" : "max_tokens");
  const message = { id: `msg_${crypto.randomUUID()}`, type: "message", role: "assistant", model: body.model };
  const pieces = text.match(/.{1,24}/gsu) ?? [];
  return {
    opening: [
      {
        type: "message_start",
        message: { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
      },
      { type: "ping" },
      ...block(0, { type: "thinking", thinking: "", signature: "" }, [
        { type: "thinking_delta", thinking: "Reading the change." },
        { type: "signature_delta", signature: "c2lnbmF0dXJl" },
      ]),
    ],
    content: block(
      1,
      { type: "text", text: "" },
      pieces.map((piece) => ({ type: "text_delta", text: piece })),
    ),
    closing: [
      { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: Math.max(1, tokensIn(text)) } },
      { type: "message_stop" },
    ],
  };
}

export const toSse = (events) =>
  events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
