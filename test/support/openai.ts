import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import type { StandInReply } from "./anthropic.ts";
import { isLocal, MODELS, refusalOf } from "./openai-rules.ts";

export type ChatReply = Pick<
  StandInReply,
  "json" | "text" | "status" | "message" | "retryAfter" | "errorCode" | "midStreamError" | "cut" | "hang"
> & {
  /** An `input` that is text is sent as it stands. */
  toolCalls?: Array<{ name: string; input: object | string }>;
  stopReason?: "refusal" | "content_filter";
  metadata?: object;
  hasNoUsage?: boolean;
};

const tokensIn = (text) => Math.ceil(text.length / 4);
const piecesOf = (text) => text.match(/.{1,24}/gsu) ?? [];
const toSse = (chunks) => chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("");
const choice = (delta, finish_reason = null) => ({ choices: [{ index: 0, delta, finish_reason }] });
const thought = (fields) => choice({ reasoning_details: [{ type: "reasoning.text", index: 0, ...fields }] });
const ROLE = choice({ role: "assistant", content: "" });

const OPENINGS = {
  azure: toSse([{ choices: [], prompt_filter_results: [] }, ROLE, { choices: [{ content_filter_results: {} }] }]),
  openrouter: `: OPENROUTER PROCESSING\n\n${toSse([
    thought({ text: "Reading " }),
    thought({ text: "the change." }),
    thought({ signature: "signed" }),
  ])}`,
};

function callChunks(server, { name, input }, index) {
  const text = typeof input === "string" ? input : JSON.stringify(input);
  const call = { index, id: `call_${crypto.randomUUID()}`, type: "function", function: { name, arguments: "" } };
  if (server === "ollama")
    return [choice({ tool_calls: [{ ...call, index: 0, function: { name, arguments: text } }] })];
  const pieces = piecesOf(text).map((piece) => ({ index, function: { arguments: piece } }));
  return [call, ...pieces].map((piece) => choice({ tool_calls: [piece] }));
}

/** The longest start that it shares with an earlier prompt is cached, from 1,024 tokens and in steps of 128. */
function promptUsage({ tools, messages }, { prompts, contextLength }) {
  const prompt = JSON.stringify([tools, messages]);
  let shared = 0;
  while (shared + 512 <= prompt.length && prompts.some((one) => one.startsWith(prompt.slice(0, shared + 512))))
    shared += 512;
  prompts.push(prompt);
  const prompt_tokens = Math.min(contextLength, tokensIn(prompt));
  return {
    prompt_tokens,
    prompt_tokens_details: { cached_tokens: shared >= 4096 ? Math.min(prompt_tokens, shared / 4) : 0 },
  };
}

function sendStream(response, body, reply, standIn) {
  const { server } = standIn;
  if (reply.toolCalls && (!body.tools || body.tool_choice === "none"))
    throw new Error("The test asks for tool calls, which this request does not allow.");
  // Output that is constrained to a schema cannot be a tool call.
  const calls = isLocal(server) && body.response_format ? [] : (reply.toolCalls ?? []);
  const limit = body.max_tokens ?? (server === "ollama" ? undefined : body.max_completion_tokens) ?? Infinity;
  const whole = reply.text ?? (calls.length > 0 ? "" : JSON.stringify(reply.json ?? {}));
  const wanted = tokensIn(whole + calls.map(({ input }) => JSON.stringify(input)).join(""));
  const usage = { ...promptUsage(body, standIn), completion_tokens: Math.min(limit, wanted) };
  const field = reply.stopReason === "refusal" ? "refusal" : "content";
  const content = toSse([
    ...piecesOf(whole.slice(0, limit * 4)).map((piece) => choice({ [field]: piece })),
    ...calls.flatMap((call, index) => callChunks(server, call, index)),
  ]);
  response.writeHead(200, { "content-type": "text/event-stream" }).write(OPENINGS[server] ?? toSse([ROLE]));
  if (reply.hang) return;
  if (reply.cut === "cleanly") return response.end(content);
  if (reply.cut) return response.write(content, () => response.destroy());
  if (reply.midStreamError)
    return response.end(content + toSse([{ ...choice({}, "error"), error: { message: "The reply failed." } }]));
  const usual = calls.length > 0 && server !== "ollama" ? "tool_calls" : "stop";
  const finish = reply.stopReason === "content_filter" ? reply.stopReason : wanted > limit ? "length" : usual;
  const counts = body.stream_options?.include_usage && !reply.hasNoUsage ? [{ choices: [], usage }] : [];
  response.end(`${content}${toSse([choice({}, finish), ...counts])}data: [DONE]\n\n`);
}

function sendError(response, { status, message = "The request failed.", retryAfter, errorCode, metadata }, server) {
  if (retryAfter !== undefined) response.setHeader("retry-after", retryAfter);
  const error = { message, type: "invalid_request_error", code: errorCode ?? null, metadata };
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify(server === "vllm" ? { object: "error", ...error } : { error }));
}

/** A local Chat Completions endpoint with one server's ways. `respond` sees only the requests that it would accept. */
export async function startOpenAi(
  respond: (body) => ChatReply | Promise<ChatReply>,
  server: keyof typeof MODELS = "openai",
) {
  let responder = respond;
  const listener = createServer(async (request, response) => {
    standIn.open++;
    response.once("close", () => standIn.open--);
    const body = await json(request).catch(() => null);
    standIn.requests.push(body);
    standIn.headers.push(request.headers);
    const refusal = refusalOf(request, body, standIn);
    if (refusal) standIn.refusals.push(refusal.message);
    const reply = refusal ?? (await responder(body));
    if (reply.status) sendError(response, reply, server);
    else if (reply.hang !== "before-headers") sendStream(response, body, reply, standIn);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");

  const url = `http://127.0.0.1:${listener.address().port}/v1`;
  const apiKey = isLocal(server) ? "" : `stand-in-${crypto.randomUUID()}`;
  const standIn = {
    server,
    url,
    apiKey,
    settings: { OPENAI_API_KEY: apiKey, OPENAI_BASE_URL: url, OPENAI_MODEL: MODELS[server][0] },
    /** A longer prompt is cut to this many tokens without a word, as Ollama does. */
    contextLength: Infinity,
    prompts: [],
    /** Parsed bodies, refused ones included; `headers` is in the same order. */
    requests: [],
    headers: [],
    refusals: [],
    /** Calls now in flight. */
    open: 0,
    respondWith(next: typeof respond) {
      responder = next;
    },
    stop: () => new Promise((resolve) => listener.close(resolve).closeAllConnections()),
  };
  return standIn;
}
