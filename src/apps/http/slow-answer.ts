import type { Context } from "hono";

const PATIENCE_MS = 2000;
const KEEP_ALIVE_MS = 1000;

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
