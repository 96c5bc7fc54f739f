import type { Context } from "hono";
import { streamSSE } from "hono/streaming";
import { problemBody } from "./respond.ts";

/** Also how soon a client that has gone is noticed, where only a failed write shows it. */
const KEEP_ALIVE_MS = 1000;

export type Send = (event: { event: string; data: unknown }) => void;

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
