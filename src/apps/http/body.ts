/** Reading a request's body, within its limits of size and time. */
import type { z } from "zod";
import { refuseUnknown } from "../../service/request-options.ts";
import { bytesWithin } from "../../shared/bytes.ts";
import { jsonObject, parseFields } from "../../shared/fields.ts";
import { Problem } from "../../shared/problem.ts";
import { decodeText } from "../../shared/text.ts";
import { uploadOf } from "./upload.ts";

/** For a diff or a JSON body, and for all the text fields of a multipart one together. */
export const MAX_TEXT_BYTES = 16 * 1024 * 1024;
const MAX_FIELDS_BYTES = 64 * 1024;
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

/** Gives `read` the body, which fails if it stalls or breaks off: a review holds its memory while the body arrives. */
export async function atPace<T>(request: Request, read: (body: ReadableStream<Uint8Array>) => Promise<T>): Promise<T> {
  const next = uploadOf(request);
  let patience = PATIENCE_SECONDS;
  let isWaiting = false;
  // Counted in ticks, and only while the sender is awaited, so that our own work is not held against it.
  let clock: ReturnType<typeof setInterval> | undefined;
  const source: UnderlyingDefaultSource<Uint8Array> = {
    start(controller) {
      clock = setInterval(() => {
        if (!isWaiting || --patience > 0) return;
        controller.error(tooSlow());
      }, 1000);
    },
    async pull(controller) {
      isWaiting = true;
      const value = await next().catch(brokenOff);
      isWaiting = false;
      if (!value) {
        clearInterval(clock);
        return controller.close();
      }
      patience = Math.min(PATIENCE_SECONDS, patience + value.length / BYTES_PER_SECOND);
      controller.enqueue(value.slice());
    },
  };
  try {
    return await read(new ReadableStream(source, { highWaterMark: 0 }));
  } finally {
    clearInterval(clock);
  }
}

export function tooLarge(limit = MAX_TEXT_BYTES): Problem {
  const detail = `The request holds more than ${MAX_TEXT_BYTES / 1024 / 1024} MB of text. Leave generated files out of the diff, or review it in parts.`;
  return new Problem(
    "body_too_large",
    limit === MAX_TEXT_BYTES ? detail : `This route takes at most ${limit / 1024} KB.`,
    413,
  );
}

/** The whole body, refused as soon as it is known to be too large. */
export async function readBytes(request: Request, limit = MAX_TEXT_BYTES): Promise<Uint8Array> {
  if (Number(request.headers.get("content-length")) > limit) throw tooLarge(limit);
  const bytes = await atPace(request, (body) => bytesWithin(body, limit));
  if (!bytes) throw tooLarge(limit);
  return bytes;
}

/** A few fields, from the query and from a body of JSON or of `name=value` pairs, whatever its content type says. */
export async function readFields<T>(request: Request, schema: z.ZodType<T> & { shape: object }): Promise<T> {
  const text = decodeText(await readBytes(request, MAX_FIELDS_BYTES)).trim();
  const body = /^[{[]/.test(text) ? Object.entries(jsonObject(text, "The body")) : [...new URLSearchParams(text)];
  const fields = [...new URL(request.url).searchParams, ...body];
  refuseUnknown(fields, Object.keys(schema.shape));
  return parseFields(fields, schema);
}
