import { bytesWithin } from "../../shared/bytes.ts";
import { Problem } from "../../shared/problem.ts";
import { atPace } from "./pace.ts";

/** For a diff or a JSON body, and for all the text fields of a multipart one together. */
export const MAX_TEXT_BYTES = 16 * 1024 * 1024;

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
