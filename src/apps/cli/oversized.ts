/** Keeps what the command sends within the service's limits. The service names each file that was left out. */
import { withoutLargestFiles } from "../../engine/ingest/diff/leave-out.ts";
import { largestToLeaveOut, MAX_CHANGE_LINES, sizeOfText, type TextSize } from "../../engine/ingest/limits.ts";
import { MEGABYTE } from "../../shared/bytes.ts";
import { sum } from "../../shared/collections.ts";
import { decodeText } from "../../shared/text.ts";
import { type Files, textOfPath } from "./git/files.ts";

/** The service takes 16 MB of text, and the rest is for the other fields. */
const MAX_BYTES = 15 * MEGABYTE;

const fits = ({ bytes, lines }: TextSize): boolean => bytes <= MAX_BYTES && lines <= MAX_CHANGE_LINES;

export function diffToSend(diff: Uint8Array): Blob {
  return new Blob([new Uint8Array(withoutLargestFiles(diff, fits))]);
}

export function textsToSend(files: Files): Record<string, string | false> {
  const texts = [...files].flatMap(([path, content]) => {
    if (!content) return [];
    // They travel as JSON, and a huge one is not even decoded.
    const text = content.length > MAX_BYTES ? "" : decodeText(content);
    const bytes = Math.max(content.length, Buffer.byteLength(JSON.stringify(text)));
    return { path: textOfPath(path), text, bytes, lines: sizeOfText(text).lines };
  });
  const total = { bytes: sum(texts, ({ bytes }) => bytes), lines: sum(texts, ({ lines }) => lines) };
  const left = largestToLeaveOut(texts, total, fits);
  return Object.fromEntries(texts.map((one) => [one.path, !left.has(one) && one.text]));
}
