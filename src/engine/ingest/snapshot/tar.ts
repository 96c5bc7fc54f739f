// Not a library's reader: those open a stream for each entry, which costs time and memory on workerd.
import { MEGABYTE } from "../../../shared/bytes.ts";
import { ByteReader } from "./byte-reader.ts";
import type { ArchiveLimits } from "./limits.ts";
import { damaged, notTar, tooLarge, unpacksTooFar } from "./refusals.ts";
import { BLOCK, type Overrides, parseHeader, parsePax, type TarHeader, textOf } from "./tar-header.ts";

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
function createMeter(limits: ArchiveLimits): (name: string, size: number) => void {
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
