import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { promptUsage } from "./anthropic-cache.ts";
import { refusalOf } from "./anthropic-rules.ts";
import { draftReply, replyEvents, toSse } from "./anthropic-stream.ts";
import { IssuedTurns } from "./anthropic-turns.ts";

export interface StandInReply {
  /** The reply, as a value or as raw text. */
  json?: unknown;
  text?: string;
  /** They follow any text. It is a fault of the test if the request allows none. */
  toolCalls?: Array<{ name: string; input: object }>;
  stopReason?: string;
  /** The wait before the stream starts, which is when its prefix becomes readable from the cache. */
  firstTokenMs?: number;
  /** Silence after the thinking block has started. */
  thinkMs?: number;
  /** The wait between the end of thinking and the reply's text. */
  delayMs?: number;
  /** An HTTP error instead of a stream; `retryAfter` is in seconds. */
  status?: number;
  message?: string;
  retryAfter?: number | string;
  errorCode?: string;
  /** An error event after the text: of this type, or `overloaded_error` for true. */
  midStreamError?: boolean | string;
  /** The connection drops after the text. With "cleanly" the body just ends there. */
  cut?: boolean | "cleanly";
  /** Silence once the stream has started, or before any header. */
  hang?: boolean | "before-headers";
}

const ERROR_TYPES = {
  400: "invalid_request_error",
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

function sendError(response, { status, message = "The request failed.", retryAfter, errorCode }) {
  if (retryAfter !== undefined) response.setHeader("retry-after", retryAfter);
  response.writeHead(status, { "content-type": "application/json" });
  response.end(
    JSON.stringify({
      type: "error",
      error: { type: ERROR_TYPES[status] ?? "api_error", message, details: errorCode && { error_code: errorCode } },
    }),
  );
}

async function sendStream({ response, signal, drop }, body, reply, { cachedKeys, turns, usages }) {
  const { keys, usage } = promptUsage(body, cachedKeys);
  usages.set(body, usage);
  const draft = draftReply(body, reply);
  const blocks = turns.issue(body.messages, draft.blocks);
  const { opening, thinking, content, closing } = replyEvents(body.model, { ...draft, blocks }, usage);
  await sleep(reply.firstTokenMs ?? 0, null, { signal });
  for (const key of keys) cachedKeys.add(key);
  response.writeHead(200, { "content-type": "text/event-stream" }).write(toSse(opening));
  if (reply.thinkMs) await sleep(reply.thinkMs, null, { signal });
  response.write(toSse(thinking));
  if (reply.hang) return;
  await sleep(reply.delayMs ?? 0, null, { signal });
  if (reply.cut === "cleanly") return response.end(toSse(content));
  if (reply.cut) return response.write(toSse(content), drop);
  const type = reply.midStreamError === true ? "overloaded_error" : reply.midStreamError;
  const ending = type ? [{ type: "error", error: { type, message: "The reply failed." } }] : closing;
  response.end(toSse([...content, ...ending]));
}

/** A local Messages API. `respond` sees only the requests that the real one would accept, and may be async. */
export async function startAnthropic(respond: (body) => StandInReply | Promise<StandInReply>) {
  const memory = { cachedKeys: new Set(), turns: new IssuedTurns(), usages: new WeakMap() };
  let responder = respond;

  function track(response) {
    const closed = new AbortController();
    let dropped = false;
    standIn.open++;
    response.once("close", () => {
      standIn.open--;
      if (!response.writableEnded && !dropped) standIn.aborted++;
      closed.abort();
    });
    const drop = () => {
      dropped = true;
      response.destroy();
    };
    return { response, signal: closed.signal, drop };
  }

  async function serve(request, call) {
    const body = await json(request).catch(() => null);
    standIn.requests.push(body);
    standIn.headers.push(request.headers);
    const refusal = refusalOf(request, body, standIn.apiKey, memory.turns);
    if (refusal) standIn.refusals.push(refusal.message);
    const reply = refusal ?? (await responder(body));
    if (reply.status) return sendError(call.response, reply);
    if (reply.hang !== "before-headers") await sendStream(call, body, reply, memory);
  }

  const server = createServer((request, response) => {
    const call = track(response);
    serve(request, call).catch((error) => {
      if (call.signal.aborted) return;
      call.drop();
      // A fault in a test's own `respond` must fail the run, not pass for an outage.
      throw error;
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const standIn = {
    url: `http://127.0.0.1:${server.address().port}`,
    apiKey: `stand-in-${crypto.randomUUID()}`,
    /** Parsed bodies, refused ones included; `headers` is in the same order. */
    requests: [],
    headers: [],
    /** The counts of a prompt among `requests`. */
    usageOf: (body) => memory.usages.get(body),
    /** Why requests were refused. */
    refusals: [],
    /** Calls now in flight. */
    open: 0,
    /** Calls whose client hung up. */
    aborted: 0,
    respondWith(next: typeof respond) {
      responder = next;
    },
    stop: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
  return standIn;
}
