import type { Context } from "hono";
import { streamSSE } from "hono/streaming";
import { problemBody } from "./respond.ts";

/** Also how soon a client that has gone is noticed, where only a failed write shows it. */
const KEEP_ALIVE_MS = 1000;

type Send = (event: { event: string; data: unknown }) => void;

/** Answers with server-sent events. `work` sends them; if it throws, the last event is `error`. Those up to `after` are skipped. */
export function eventStream(c: Context, work: (send: Send, signal: AbortSignal) => Promise<void>, after = 0): Response {
  return streamSSE(c, async (stream) => {
    const left = new AbortController();
    stream.onAbort(() => left.abort());
    const signal = AbortSignal.any([left.signal, c.req.raw.signal]);
    // Writes are chained, so that events keep their order and the review never waits for a slow reader.
    let written: Promise<unknown> = Promise.resolve();
    let id = 0;
    const send: Send = ({ event, data }) => {
      const message = { event, id: String(++id), data: JSON.stringify(data) };
      // A client that is not told of the end would reconnect for ever.
      if (id > after || event === "report" || event === "error") written = written.then(() => stream.writeSSE(message));
    };
    const keepAlive = setInterval(() => {
      written = written.then(() => stream.write(": keep-alive\n\n"));
    }, KEEP_ALIVE_MS);
    try {
      await work(send, signal);
    } catch (error) {
      if (!signal.aborted) send({ event: "error", data: problemBody(error) });
    } finally {
      clearInterval(keepAlive);
      await written;
    }
  });
}

const PATIENCE_MS = 2000;

/**
 * Neither Deno nor `wrangler dev` notices that a client has left until something is written to it. So an answer that
 * waits on a model starts early, as a 200, with a first line of spaces, which both Markdown and JSON ignore.
 * It does so only after `onCommitted`, since until then a failure needs a status of its own.
 * Resolves to the work's result if that comes in time, and otherwise to the response that will carry it.
 */
export async function answerSlowly<T>(
  c: Context,
  headers: Record<string, string>,
  work: (signal: AbortSignal, onCommitted: () => void) => Promise<T>,
  render: (result: T) => Promise<string>,
): Promise<T | Response> {
  const left = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let startWaiting = (): void => undefined;
  const impatience = new Promise<null>((resolve) => {
    startWaiting = () => {
      timer = setTimeout(() => resolve(null), PATIENCE_MS);
    };
  });
  const result = work(AbortSignal.any([left.signal, c.req.raw.signal]), startWaiting);
  const early = await Promise.race([result, impatience]).finally(() => clearTimeout(timer));
  if (early !== null) return early;

  const { readable, writable } = new TransformStream<string, string>();
  const writer = writable.getWriter();
  const keepAlive = setInterval(() => writer.write(" ").catch(() => left.abort()), KEEP_ALIVE_MS);
  result
    .finally(() => clearInterval(keepAlive))
    .then(async (value) => {
      await writer.write(`\n${await render(value)}`);
      await writer.close();
    })
    // The status has gone out, so a failure can only show as a broken transfer. curl reports that as an error.
    .catch((error: unknown) => writer.abort(error));
  return c.body(readable.pipeThrough(new TextEncoderStream()), 200, {
    ...headers,
    "content-encoding": "identity",
  });
}
