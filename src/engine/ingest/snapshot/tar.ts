// Not `modern-tar`: it opens a stream for each entry and needs a copy of each chunk, which passes the memory target on
// workerd. See docs/measurements.md.
import { MEGABYTE } from "../../../shared/bytes.ts";
import { decodeText } from "../../../shared/text.ts";
import type { ArchiveLimits } from "./limits.ts";
import { damaged, notTar, tooLarge, unpacksTooFar } from "./refusals.ts";

const BLOCK = 512;

interface TarHeader {
  name: string;
  size: number;
  /** The type flag, such as "0" for a file. */
  flag: string;
}

/** What an extended header says about the entry after it. */
type Overrides = Partial<Pick<TarHeader, "name" | "size">>;

type Field = readonly [from: number, to: number];

const NAME: Field = [0, 100];
const SIZE: Field = [124, 136];
const CHECKSUM: Field = [148, 156];
const FLAG = 156;
const MAGIC: Field = [257, 263];
const PREFIX: Field = [345, 500];
const SPACE = 32;

/** Null if the block is no header. */
function parseHeader(block: Uint8Array): TarHeader | null {
  const field = ([from, to]: Field): Uint8Array => block.subarray(from, to);
  const checksum = sumOf(block) - sumOf(field(CHECKSUM)) + 8 * SPACE;
  const size = numberOf(field(SIZE));
  if (block.length < BLOCK || numberOf(field(CHECKSUM)) !== checksum || Number.isNaN(size)) return null;
  // GNU tar's own format has a space after the magic word, and keeps other things where the prefix would be.
  const prefix = block[PREFIX[0]] !== 0 && textOf(field(MAGIC)) === "ustar" ? `${textOf(field(PREFIX))}/` : "";
  return { name: prefix + textOf(field(NAME)), size, flag: String.fromCharCode(block[FLAG] ?? 0) };
}

/** Each record is `<length> <key>=<value>\n`, where the length counts bytes and includes itself. */
function parsePax(records: Uint8Array): Overrides {
  const overrides: Overrides = {};
  for (let at = 0; at < records.length && records[at] !== 0; ) {
    const space = records.indexOf(SPACE, at);
    const end = at + Number(textOf(records.subarray(at, space)));
    if (space < 0 || !Number.isInteger(end) || end <= space) throw damaged("an extended tar header cannot be read");
    const record = textOf(records.subarray(space + 1, end - 1));
    if (record.startsWith("path=")) overrides.name = record.slice("path=".length);
    if (/^size=\d+$/.test(record)) overrides.size = Number(record.slice("size=".length));
    at = end;
  }
  return overrides;
}

function textOf(field: Uint8Array): string {
  const end = field.indexOf(0);
  return decodeText(end < 0 ? field : field.subarray(0, end));
}

/** Octal digits or, after a first byte of 0x80, base 256. */
function numberOf(field: Uint8Array): number {
  if (field[0] === 0x80) return field.subarray(1).reduce((value, byte) => value * 256 + byte, 0);
  let value = 0;
  for (const byte of field) {
    if (byte >= 0x30 && byte <= 0x37) value = value * 8 + byte - 0x30;
    else if (byte !== 0 && byte !== SPACE) return Number.NaN;
  }
  return value;
}

function sumOf(bytes: Uint8Array): number {
  let sum = 0;
  for (let at = 0; at < bytes.length; at++) sum += bytes[at] ?? 0;
  return sum;
}

/** Reads by count from chunks of any size. What it returns is borrowed: it holds only until the next call. */
class ByteReader {
  readonly #chunks: AsyncIterator<Uint8Array>;
  #rest: Uint8Array = new Uint8Array(0);
  #joined = new Uint8Array(0);

  constructor(chunks: AsyncIterator<Uint8Array>) {
    this.#chunks = chunks;
  }

  /** Fewer than `count` only at the end. */
  async take(count: number): Promise<Uint8Array> {
    if (count <= this.#rest.length) return this.#advance(count);
    if (this.#joined.length < count) this.#joined = new Uint8Array(count);
    let filled = 0;
    while (filled < count && (await this.#hasMore())) {
      const part = this.#advance(count - filled);
      this.#joined.set(part, filled);
      filled += part.length;
    }
    return this.#joined.subarray(0, filled);
  }

  /** False if the end came first. */
  async skip(count: number): Promise<boolean> {
    let left = count - this.#advance(count).length;
    while (left > 0 && (await this.#hasMore())) left -= this.#advance(left).length;
    return left === 0;
  }

  #advance(count: number): Uint8Array {
    const part = this.#rest.subarray(0, count);
    this.#rest = this.#rest.subarray(part.length);
    return part;
  }

  async #hasMore(): Promise<boolean> {
    while (this.#rest.length === 0) {
      const { done, value } = await this.#chunks.next();
      if (done) return false;
      this.#rest = value;
    }
    return true;
  }
}

export interface TarEntry {
  name: string;
  size: number;
  type: "file" | "hard link" | "other";
  /** The first bytes of its content, valid until the next entry is asked for. Call it once at most. */
  read(count: number): Promise<Uint8Array>;
}

/** Pax headers for one entry and for all, and GNU's long name and long link target. */
const EXTENSION_FLAGS = "xgLK";
const FILE_FLAGS = "07\0";
/** Links, devices, folders and pipes have no content, whatever size they state. */
const EMPTY_FLAGS = "123456";
const MAX_EXTENSION_BYTES = 4 * MEGABYTE;

export async function* tarEntries(chunks: AsyncIterator<Uint8Array>, limits: ArchiveLimits): AsyncGenerator<TarEntry> {
  const reader = new ByteReader(chunks);
  const charge = createMeter(limits);
  for (let isFirst = true; ; isFirst = false) {
    const header = await readEntryHeader(reader, isFirst);
    if (!header) break;
    const size = EMPTY_FLAGS.includes(header.flag) ? 0 : header.size;
    charge(header.name, size);
    let taken = 0;
    const read = (count: number): Promise<Uint8Array> => {
      taken = Math.min(count, size);
      return takeExactly(reader, taken);
    };
    yield { name: header.name, size, type: typeOf(header), read };
    if (!(await reader.skip(padded(size) - taken))) throw cutOff();
  }
  // Reading on to the end makes gzip check its checksum.
  await reader.skip(Number.POSITIVE_INFINITY);
}

/** The next entry's header with its extensions applied, or null at the end mark. */
async function readEntryHeader(reader: ByteReader, isFirst: boolean): Promise<TarHeader | null> {
  const overrides: Overrides = {};
  for (let extensions = 0; extensions <= 2 * EXTENSION_FLAGS.length; extensions++) {
    const block = await reader.take(BLOCK);
    const header = parseHeader(block);
    if (!header) {
      if (block.length === BLOCK && isZero(block) && isZero(await reader.take(BLOCK))) return null;
      if (isFirst && extensions === 0) throw notTar(block);
      throw block.length < BLOCK ? cutOff() : damaged("a tar header fails its checksum");
    }
    if (!EXTENSION_FLAGS.includes(header.flag)) return { ...header, ...overrides };
    if (header.size > MAX_EXTENSION_BYTES) throw damaged("an extended tar header is too long");
    const content = (await takeExactly(reader, padded(header.size))).subarray(0, header.size);
    if (header.flag === "x") Object.assign(overrides, parsePax(content));
    if (header.flag === "L") overrides.name = textOf(content);
  }
  throw damaged("extended tar headers follow one another with no entry");
}

/** Goes by what the headers declare, so that an archive is refused before its bulk is unpacked. */
export function createMeter(limits: ArchiveLimits): (name: string, size: number) => void {
  const spent = { entries: 0, bytes: 0, pathCharacters: 0 };
  return (name, size) => {
    spent.entries++;
    spent.bytes += size;
    spent.pathCharacters += name.length;
    if (spent.bytes > limits.unpackedBytes) throw unpacksTooFar(limits);
    if (spent.entries > limits.entries)
      throw tooLarge(`has more than ${limits.entries.toLocaleString("en-US")} entries`);
    if (spent.pathCharacters > limits.pathCharacters) {
      throw tooLarge(`has paths of more than ${limits.pathCharacters.toLocaleString("en-US")} characters in all`);
    }
  };
}

function typeOf({ flag, name }: TarHeader): TarEntry["type"] {
  if (flag === "1") return "hard link";
  return FILE_FLAGS.includes(flag) && !name.endsWith("/") ? "file" : "other";
}

async function takeExactly(reader: ByteReader, count: number): Promise<Uint8Array> {
  const bytes = await reader.take(count);
  if (bytes.length < count) throw cutOff();
  return bytes;
}

function padded(size: number): number {
  return Math.ceil(size / BLOCK) * BLOCK;
}

function isZero(bytes: Uint8Array): boolean {
  return bytes.every((byte) => byte === 0);
}

function cutOff(): Error {
  return damaged("the tar data ends too early");
}
