/** Where a report goes, and in which format. */
import { accessSync, constants, existsSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { FORMAT_FILES, FORMAT_NAMES, type FormatName } from "../../contract/vocabulary.ts";
import { readPresentation } from "../../service/request-options.ts";
import { code, listed } from "../../shared/wording.ts";
import type { Flags } from "./arguments.ts";
import { messageOf, refusal } from "./failure.ts";
import { harmless, isColourForced } from "./terminal/text.ts";

/** The longest first, so that `review.sarif.json` is not taken for JSON. */
const ENDINGS = FORMAT_NAMES.flatMap((format) =>
  FORMAT_FILES[format].extensions.map((extension) => ({ format, ending: `.${extension}` })),
).sort((a, b) => b.ending.length - a.ending.length);

export interface Destination {
  /** Null when the terminal's report is all that is wanted. */
  format: FormatName | null;
  file: string | null;
  showsTerminalReport: boolean;
}

export const isBinaryFormat = (format: FormatName | null): boolean =>
  format !== null && FORMAT_FILES[format].isBinary === true;

function formatOfFile(file: string): FormatName {
  const format = ENDINGS.find(({ ending }) => file.toLowerCase().endsWith(ending))?.format;
  if (format) return format;
  throw refusal(`The name ${code(file)} gives no format. Add \`--format\`, which takes ${listed(FORMAT_NAMES, 20)}.`);
}

/** Checked first, so that a review that cost money is not lost to a typing error. */
function checkWritable(file: string): void {
  try {
    if (statSync(file, { throwIfNoEntry: false })?.isDirectory()) throw new Error("It is a folder.");
    accessSync(existsSync(file) ? file : dirname(resolve(file)), constants.W_OK);
  } catch (error) {
    throw refusal(`${code(file)} cannot be written. ${messageOf(error)}`);
  }
}

export function destinationOf(flags: Flags): Destination {
  const named = [flags.text("format"), flags.has("json") ? "json" : undefined].filter((name) => name !== undefined);
  const { format } = readPresentation(named.map((name) => ["format", name]));
  const file = flags.text("output");
  const isForPerson = process.stdout.isTTY || isColourForced();
  if (file !== undefined && file !== "-") {
    checkWritable(file);
    return { format: format ?? formatOfFile(file), file, showsTerminalReport: isForPerson };
  }
  if (format && isBinaryFormat(format) && process.stdout.isTTY)
    throw refusal(
      `A ${format} file would garble the terminal. Add ${code(`--output review.${FORMAT_FILES[format].extensions[0]}`)}.`,
    );
  return {
    format: format ?? (isForPerson ? null : "markdown"),
    file: null,
    showsTerminalReport: !format && isForPerson,
  };
}

/** Anything but the terminal's own report. A file or a pipe gets it exactly. */
export function deliver(content: string | Uint8Array, file: string | null = null): void {
  if (file === null) {
    process.stdout.write(process.stdout.isTTY ? harmless(Buffer.from(content).toString()) : content);
    return;
  }
  try {
    writeFileSync(file, content);
  } catch (error) {
    throw refusal(`${code(file)} cannot be written. ${messageOf(error)}`);
  }
}
