import { decodeText } from "../../../shared/text.ts";
import { damaged } from "./refusals.ts";

export const BLOCK = 512;

export interface TarHeader {
  name: string;
  size: number;
  /** The type flag, such as "0" for a file. */
  flag: string;
}

/** What an extended header says about the entry after it. */
export type Overrides = Partial<Pick<TarHeader, "name" | "size">>;

type Field = readonly [from: number, to: number];

const NAME: Field = [0, 100];
const SIZE: Field = [124, 136];
const CHECKSUM: Field = [148, 156];
const FLAG = 156;
const MAGIC: Field = [257, 263];
const PREFIX: Field = [345, 500];
const SPACE = 32;

/** Null if the block is no header. */
export function parseHeader(block: Uint8Array): TarHeader | null {
  const field = ([from, to]: Field): Uint8Array => block.subarray(from, to);
  const checksum = sumOf(block) - sumOf(field(CHECKSUM)) + 8 * SPACE;
  const size = numberOf(field(SIZE));
  if (block.length < BLOCK || numberOf(field(CHECKSUM)) !== checksum || Number.isNaN(size)) return null;
  // GNU tar's own format has a space after the magic word, and keeps other things where the prefix would be.
  const prefix = block[PREFIX[0]] !== 0 && textOf(field(MAGIC)) === "ustar" ? `${textOf(field(PREFIX))}/` : "";
  return { name: prefix + textOf(field(NAME)), size, flag: String.fromCharCode(block[FLAG] ?? 0) };
}

/** Each record is `<length> <key>=<value>\n`, where the length counts bytes and includes itself. */
export function parsePax(records: Uint8Array): Overrides {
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

export function textOf(field: Uint8Array): string {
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
