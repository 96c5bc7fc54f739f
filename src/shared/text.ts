const LINE_FEED = 10;
const UTF16_SAMPLE_BYTES = 4096;
const CHUNK_UNITS = 8192;
/** Bytes 0x80 to 0x9F, the only ones where Windows-1252 differs from Latin-1. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

/** Reads UTF-8 or UTF-16 and drops a BOM. A line that is not valid UTF-8 is read as Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const byteOrder = utf16ByteOrder(bytes);
  if (byteOrder) return withoutBom(decodeUtf16(bytes, byteOrder));
  const body = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
  const text = utf8.decode(body);
  return text.includes("\uFFFD") ? repairLines(text, body) : text;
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

function utf16ByteOrder(bytes: Uint8Array): "little" | "big" | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "little";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "big";
  // Without a BOM, ASCII characters give it away: their zero bytes all fall on the same side.
  const units = Math.min(bytes.length, UTF16_SAMPLE_BYTES) >> 1;
  let even = 0;
  let odd = 0;
  for (let unit = 0; unit < units; unit++) {
    if (bytes[2 * unit] === 0) even++;
    if (bytes[2 * unit + 1] === 0) odd++;
  }
  if (odd > units / 4 && even < odd / 8) return "little";
  return even > units / 4 && odd < even / 8 ? "big" : null;
}

// The two decoders below are written out because a runtime's TextDecoder may know only UTF-8.
function decodeUtf16(bytes: Uint8Array, byteOrder: "little" | "big"): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const text = fromCodeUnits(bytes.length >> 1, (index) => view.getUint16(2 * index, byteOrder === "little"));
  return bytes.length % 2 === 0 ? text : `${text}\uFFFD`;
}

function decodeWindows1252(bytes: Uint8Array): string {
  return fromCodeUnits(bytes.length, (index) => {
    const byte = bytes[index] ?? 0;
    return byte >= 0x80 && byte <= 0x9f ? WINDOWS_1252.charCodeAt(byte - 0x80) : byte;
  });
}

function fromCodeUnits(count: number, unitAt: (index: number) => number): string {
  let text = "";
  for (let start = 0; start < count; start += CHUNK_UNITS) {
    const chunk: number[] = [];
    for (let index = start; index < Math.min(count, start + CHUNK_UNITS); index++) chunk.push(unitAt(index));
    text += String.fromCharCode(...chunk);
  }
  return text;
}

/** The decoder never swallows a line feed, so the lines of `text` and of `bytes` pair up. */
function repairLines(text: string, bytes: Uint8Array): string {
  let start = 0;
  const lines = text.split("\n").map((line) => {
    const lineFeed = bytes.indexOf(LINE_FEED, start);
    const from = start;
    start = (lineFeed < 0 ? bytes.length : lineFeed) + 1;
    if (!line.includes("\uFFFD")) return line;
    const original = bytes.subarray(from, start - 1);
    return encodesTo(line, original) ? line : decodeWindows1252(original);
  });
  return lines.join("\n");
}

/** Tells a replacement character that the author wrote from one that the decoder put in. */
function encodesTo(line: string, bytes: Uint8Array): boolean {
  if (bytes.length < line.length + 2) return false;
  const encoded = encoder.encode(line);
  return encoded.length === bytes.length && encoded.every((byte, index) => byte === bytes[index]);
}

const MINIFIED_LINE_LENGTH = 300;

/** Text of this size in so few lines was not written by hand. */
export function isMinifiedShape(size: number, lines: number): boolean {
  return size > 10_000 && lines < size / MINIFIED_LINE_LENGTH;
}

/** Shortening can cut a surrogate pair in two, and strict readers of JSON or URIs refuse the half that is left. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\ufffd");
}
