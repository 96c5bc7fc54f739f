import { concatenated } from "../core/bytes.ts";
import { Problem } from "../core/problem.ts";

/** For a diff or a JSON body, and for all the text fields of a multipart one together. */
export const MAX_TEXT_BYTES = 16 * 1024 * 1024;

export function tooLarge(): Problem {
  const detail = `The request holds more than ${MAX_TEXT_BYTES / 1024 / 1024} MB of text. Leave generated files out of the diff, or review it in parts.`;
  return new Problem("body_too_large", detail, 413);
}

/** The whole body, refused as soon as it is known to be too large. */
export async function readBytes(request: Request): Promise<Uint8Array> {
  if (Number(request.headers.get("content-length")) > MAX_TEXT_BYTES) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body ?? []) {
    size += chunk.length;
    if (size > MAX_TEXT_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return concatenated(chunks);
}
