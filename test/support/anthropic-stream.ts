import { tokensIn } from "./anthropic-cache.ts";

const piecesOf = (text) => text.match(/.{1,24}/gsu) ?? [];
const jsonOf = (input) => (Object.keys(input).length === 0 ? "" : JSON.stringify(input));

/** For each type of block: its fields as it starts, and the deltas that fill them. */
const STREAMED = {
  thinking: ({ thinking, signature }) => [
    { thinking: "", signature: "" },
    [
      { type: "thinking_delta", thinking },
      { type: "signature_delta", signature },
    ],
  ],
  text: ({ text }) => [{ text: "" }, piecesOf(text).map((piece) => ({ type: "text_delta", text: piece }))],
  tool_use: ({ input }) => [
    { input: {} },
    ["", ...piecesOf(jsonOf(input))].map((piece) => ({ type: "input_json_delta", partial_json: piece })),
  ],
};

function blockEvents(block, index) {
  const [blank, deltas] = STREAMED[block.type](block);
  return [
    { type: "content_block_start", index, content_block: { ...block, ...blank } },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}

/** What the model says, which starts with thinking, and why it stops. */
export function draftReply(body, reply) {
  const calls = reply.toolCalls ?? [];
  if (calls.length > 0 && (!body.tools?.length || body.tool_choice?.type === "none"))
    throw new Error("The test asks for tool calls, which this request does not allow.");
  const hasText = calls.length === 0 || reply.text !== undefined || reply.json !== undefined;
  const whole = hasText ? (reply.text ?? JSON.stringify(reply.json ?? {})) : "";
  const text = whole.slice(0, body.max_tokens * 4);
  const inputs = calls.map(({ input }) => JSON.stringify(input)).join("");
  const fits = whole.length + inputs.length <= body.max_tokens * 4;
  return {
    blocks: [
      { type: "thinking", thinking: "Reading the change." },
      ...(hasText ? [{ type: "text", text }] : []),
      ...calls.map(({ name, input }) => ({ type: "tool_use", name, input: JSON.parse(JSON.stringify(input)) })),
    ],
    stopReason: reply.stopReason ?? (!fits ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn"),
    outputTokens: Math.max(1, Math.min(body.max_tokens, tokensIn(text.length + inputs.length))),
  };
}

/** The events of one reply, in the stretches between which the stand-in may wait. */
export function replyEvents(model, { blocks, stopReason, outputTokens }, usage) {
  const message = { id: `msg_${crypto.randomUUID()}`, type: "message", role: "assistant", model };
  const [[thinkingStart, ...thinking], ...content] = blocks.map(blockEvents);
  return {
    opening: [
      {
        type: "message_start",
        message: { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
      },
      { type: "ping" },
      thinkingStart,
    ],
    thinking,
    content: content.flat(),
    closing: [
      { type: "message_delta", delta: { stop_reason: stopReason }, usage: { output_tokens: outputTokens } },
      { type: "message_stop" },
    ],
  };
}

export const toSse = (events) =>
  events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
