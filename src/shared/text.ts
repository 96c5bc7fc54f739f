import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { Problem } from "./problem.ts";

/** What `decodeText` puts for bytes that are not UTF-8, such as a Latin-1 letter. */
export const UNDECODED = "\uFFFD";

/** Reads UTF-8, or UTF-16 that starts with a BOM, and drops the BOM. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

/** UTF-16 with no BOM is read as UTF-8, which leaves a zero beside each ASCII character. */
export function isMisreadUtf16(text: string): boolean {
  return /^[^\0]{0,200}(?:\0[\t\n\r -~]){8}/.test(text.slice(0, 216));
}

/** `what` starts the sentence of the error. */
export function refuseMisreadUtf16(text: string, what: string): void {
  if (isMisreadUtf16(text))
    throw new Problem("unsupported_encoding", `${what} is UTF-16 with no byte order mark. Save it as UTF-8.`);
}

/** Splits at LF or CRLF. A final line break starts no further line. */
export function splitLines(text: string): string[] {
  const lines = text.includes("\r") ? text.split(/\r?\n/) : text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

const BLOCK_CHARACTERS = 4096;

/**
 * As `splitLines`, for lines that are kept. One character beyond Latin-1 makes V8 hold a whole text in two bytes a
 * character, so such a text is copied a block at a time, and only the blocks that need it stay wide.
 */
export function splitLinesCompactly(text: string): string[] {
  if (!/[\u0100-\uffff]/.test(text)) return splitLines(text);
  const lines: string[] = [];
  for (let start = 0; start < text.length; ) {
    const end = text.indexOf("\n", start + BLOCK_CHARACTERS) + 1 || text.length;
    for (const line of splitLines(JSON.parse(JSON.stringify(text.slice(start, end))))) lines.push(line);
    start = end;
  }
  return lines;
}

export function withoutBom(text: string): string {
  return text.startsWith("\uFEFF") ? text.slice(1) : text;
}

const MINIFIED_LINE_LENGTH = 300;

/** Text of this size in so few lines was not written by hand. */
export function isMinifiedShape(size: number, lines: number): boolean {
  return size > 10_000 ? lines < size / MINIFIED_LINE_LENGTH : size > 3_000 && lines <= 3;
}

/** Shortening can cut a surrogate pair in two, and strict readers of JSON or URIs refuse the half that is left. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\ufffd");
}

/** As a part of a regular expression that matches just this text. */
export function escaped(text: string): string {
  return text.replace(/\W/g, "\\$&");
}
