/** A request's body as it arrives. It is never cancelled: what a refusal leaves of it is read and thrown away. */
import type { MiddlewareHandler } from "hono";
import { type ChunkReader, MEGABYTE, readerOf } from "../../shared/bytes.ts";

const READ_BYTES = 256 * 1024;
/** Past any of these, the refusal is sent though the client is still sending. */
const DISCARDING = { bytes: 512 * MEGABYTE, ms: 60_000, silenceMs: 2000 };

type Read = ChunkReader["read"];
const readers = new WeakMap<Request, Read>();

/** Every caller gets the same one, whose reads take turns. */
export function uploadOf(request: Request): Read {
  const known = readers.get(request);
  if (known) return known;
  const reader = readerOf(
    request.body ?? new Blob([]).stream(),
    Math.min(READ_BYTES, Number(request.headers.get("content-length")) || READ_BYTES),
  );
  let last: ReturnType<Read> | undefined;
  const read: Read = () => {
    last = last ? last.then((chunk) => chunk && reader.read()) : reader.read();
    return last;
  };
  readers.set(request, read);
  return read;
}

async function discard(read: Read): Promise<void> {
  const endsAt = Date.now() + DISCARDING.ms;
  for (let bytes = 0; bytes < DISCARDING.bytes && Date.now() < endsAt; ) {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const silence = new Promise<null>((resolve) => {
      timer = setTimeout(() => resolve(null), DISCARDING.silenceMs);
    });
    const chunk = await Promise.race([read().catch(() => null), silence]).finally(() => clearTimeout(timer));
    if (!chunk) return;
    bytes += chunk.length;
  }
}

/**
 * A server that answers in the middle of an upload has to break the connection. wrangler then sends a bare 503 in place
 * of the answer and can fail the next request, and `fetch` reports a reset.
 */
export const finishUpload: MiddlewareHandler = async (c, next) => {
  await next();
  const request = c.req.raw;
  // A host's own middleware may have taken the body.
  if (readers.has(request) || (request.body && !request.body.locked)) await discard(uploadOf(request));
};
