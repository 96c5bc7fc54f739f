/** A review holds its room while its body arrives, so a sender who stalls must not be waited for. */
import { readerOf } from "../../shared/bytes.ts";
import { Problem } from "../../shared/problem.ts";

const READ_BYTES = 256 * 1024;
const PATIENCE_SECONDS = 20;
/** Each of these that arrives buys back a second of patience. */
const BYTES_PER_SECOND = 4 * 1024;

function tooSlow(): Problem {
  const detail = `The upload stopped for ${PATIENCE_SECONDS} s, or came slower than ${BYTES_PER_SECOND / 1024} KB a second. Send it again.`;
  return new Problem("upload_too_slow", detail, 408);
}

function brokenOff(): never {
  throw new Problem("upload_broken", "The upload broke off. Send it again.");
}

/** Lends `read` the request's body, which fails with a `Problem` if it stalls, trickles or breaks off. */
export async function atPace<T>(request: Request, read: (body: ReadableStream<Uint8Array>) => Promise<T>): Promise<T> {
  const reader = readerOf(
    request.body ?? new Blob([]).stream(),
    Math.min(READ_BYTES, Number(request.headers.get("content-length")) || READ_BYTES),
  );
  let patience = PATIENCE_SECONDS;
  // Counted in ticks, so that a long stretch of parsing on this thread is not held against the sender.
  let clock: ReturnType<typeof setInterval> | undefined;
  const source: UnderlyingDefaultSource<Uint8Array> = {
    start(controller) {
      clock = setInterval(() => {
        if (--patience > 0) return;
        controller.error(tooSlow());
        reader.cancel().catch(() => undefined);
      }, 1000);
    },
    async pull(controller) {
      const value = await reader.read().catch(brokenOff);
      if (!value) {
        clearInterval(clock);
        return controller.close();
      }
      patience = Math.min(PATIENCE_SECONDS, patience + value.length / BYTES_PER_SECOND);
      controller.enqueue(value.slice());
    },
    cancel: (reason) => reader.cancel(reason),
  };
  try {
    return await read(new ReadableStream(source, { highWaterMark: 0 }));
  } finally {
    clearInterval(clock);
  }
}
