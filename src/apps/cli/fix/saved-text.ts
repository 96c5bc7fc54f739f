/** Replaces lines of a file and leaves every other byte as it is, whatever its encoding and line endings. */
import { isUtf8 } from "node:buffer";
import type { Replacement } from "../../../contract/report.ts";

interface Storage {
  bom: Buffer;
  /** One character for each unit of the encoding, so that nothing is lost on the way back. */
  read(bytes: Buffer): string;
  write(units: string): Buffer;
  unitsOf(text: string): string;
}

const bytewise = (...bom: number[]): Storage => ({
  bom: Buffer.from(bom),
  read: (bytes) => bytes.toString("latin1"),
  write: (units) => Buffer.from(units, "latin1"),
  unitsOf: (text) => Buffer.from(text).toString("latin1"),
});

const utf16 = (bom: number[], ordered: (bytes: Buffer) => Buffer): Storage => ({
  bom: Buffer.from(bom),
  read: (bytes) => ordered(Buffer.from(bytes)).toString("utf16le"),
  write: (units) => ordered(Buffer.from(units, "utf16le")),
  unitsOf: (text) => text,
});

const WIDE = [utf16([0xff, 0xfe], (bytes) => bytes), utf16([0xfe, 0xff], (bytes) => bytes.swap16())];
const MARKED = [...WIDE, bytewise(0xef, 0xbb, 0xbf)];

const storageOf = (bytes: Buffer): Storage =>
  MARKED.find(({ bom }) => bom.equals(bytes.subarray(0, bom.length))) ?? bytewise();

export const linesIn = ({ text }: Replacement): string[] => (text === "" ? [] : text.split(/\r?\n/));

/** False where it is not known how the file spells the text, as for an accent in a file that is not UTF-8. */
export function canHold(bytes: Buffer, text: string): boolean {
  return WIDE.includes(storageOf(bytes)) ? bytes.length % 2 === 0 : isUtf8(bytes) || /^\p{ASCII}*$/u.test(text);
}

/** The replacements must not overlap. */
export function withReplacements(bytes: Buffer, replacements: readonly Replacement[]): Buffer {
  const { bom, read, write, unitsOf } = storageOf(bytes);
  const lines = read(bytes.subarray(bom.length)).split(/(?<=\n)/);
  const endingOf = (line: number): string | undefined => /\r?\n$/.exec(lines[line - 1] ?? "")?.[0];
  for (const one of replacements.toSorted((a, b) => b.line - a.line)) {
    const between = endingOf(one.line) ?? endingOf(one.line - 1) ?? "\n";
    const text = one.text === "" ? [] : [linesIn(one).map(unitsOf).join(between) + (endingOf(one.end_line) ?? "")];
    lines.splice(one.line - 1, one.end_line - one.line + 1, ...text);
  }
  return Buffer.concat([bom, write(lines.join(""))]);
}
