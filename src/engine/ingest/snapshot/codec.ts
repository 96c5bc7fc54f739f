/*
 * Byte-aligned LZ77 in the manner of LZ4, for text that never leaves memory. On workerd it packs source about four
 * times as fast as CompressionStream or fflate's level 1, into about twice the space.
 *
 * A step is a count of literals, the literals, a match length and two bytes of distance. The last step has no match.
 */
const HASH_BITS = 14;
const MIN_MATCH = 4;
const MAX_DISTANCE = 0xffff;
/** Copies go four bytes at a time, so they may read and write this far past their end. */
const SLACK = 8;

/** Never cleared: an entry left by another input is only a guess that fails. */
const lastSeen = new Int32Array(1 << HASH_BITS);
let scratch = new Uint8Array(0);

export function compress(input: Uint8Array): Uint8Array {
  const output = scratchOf(input.length + (input.length >> 6) + 4 * SLACK);
  const source = viewOf(input);
  const target = viewOf(output);
  const last = input.length - SLACK;
  let written = 0;
  let literalsFrom = 0;
  for (let at = 0; at < last; ) {
    const word = source.getInt32(at, true);
    const slot = Math.imul(word ^ (source.getUint8(at + 4) << 11), 0x9e3779b1) >>> (32 - HASH_BITS);
    const earlier = lastSeen[slot] ?? 0;
    lastSeen[slot] = at;
    if (earlier >= at || at - earlier > MAX_DISTANCE || source.getInt32(earlier, true) !== word) {
      // The strides grow in data that does not compress.
      at += 1 + ((at - literalsFrom) >> 6);
      continue;
    }
    const length = matchLength(source, earlier, at, last);
    written = writeCount(output, written, at - literalsFrom);
    written = copy(source, literalsFrom, target, written, at - literalsFrom);
    written = writeCount(output, written, length);
    target.setUint16(written, at - earlier, true);
    written += 2;
    at += length;
    literalsFrom = at;
  }
  written = writeCount(output, written, input.length - literalsFrom);
  output.set(input.subarray(literalsFrom), written);
  return output.slice(0, written + input.length - literalsFrom + SLACK);
}

/** The result lies in a shared buffer, and holds only until the next call of either function. */
export function decompress(packed: Uint8Array, size: number): Uint8Array {
  const output = scratchOf(size + SLACK);
  const source = viewOf(packed);
  const target = viewOf(output);
  let written = 0;
  for (let at = 0; ; at += 2) {
    const literals = readCount(source, at);
    at += widthOf(literals);
    written = copy(source, at, target, written, literals);
    at += literals;
    if (written >= size) return output.subarray(0, size);
    const length = readCount(source, at);
    at += widthOf(length);
    const distance = source.getUint16(at, true);
    if (distance >= 4) written = copy(target, written - distance, target, written, length);
    else for (const end = written + length; written < end; written++) output[written] = output[written - distance] ?? 0;
  }
}

function matchLength(source: DataView, earlier: number, at: number, last: number): number {
  let length = MIN_MATCH;
  for (; at + length < last; length += 4) {
    const difference = source.getInt32(earlier + length, true) ^ source.getInt32(at + length, true);
    // The lowest bit that is set lies in the first byte that differs.
    if (difference !== 0) return length + ((31 - Math.clz32(difference & -difference)) >> 3);
  }
  return length;
}

function copy(source: DataView, from: number, target: DataView, to: number, count: number): number {
  for (let done = 0; done < count; done += 4) target.setInt32(to + done, source.getInt32(from + done, true), true);
  return to + count;
}

/** Seven bits to a byte, the lowest first. */
function writeCount(output: Uint8Array, start: number, count: number): number {
  let at = start;
  let rest = count;
  for (; rest >= 0x80; rest >>= 7) output[at++] = rest | 0x80;
  output[at] = rest;
  return at + 1;
}

function readCount(source: DataView, at: number): number {
  const byte = source.getUint8(at);
  return byte < 0x80 ? byte : (byte & 0x7f) | (readCount(source, at + 1) << 7);
}

function widthOf(count: number): number {
  return count < 0x80 ? 1 : 1 + widthOf(count >> 7);
}

function scratchOf(size: number): Uint8Array {
  if (scratch.length < size) scratch = new Uint8Array(size);
  return scratch;
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
