import { dialectOf, registry } from "../../../languages/index.ts";
import { decodeText, isMinifiedShape, isMisreadUtf16 } from "../../../shared/text.ts";

/** In the order of their claim on memory. */
export const KINDS = ["source", "project", "other"] as const;
export type FileKind = (typeof KINDS)[number];

/** Enough of a file to tell what it is. */
export const SAMPLE_BYTES = 32 * 1024;
/** As far as git looks for a zero byte. */
const BINARY_SAMPLE_BYTES = 8000;
const MAX_ODD_SHARE = 0.1;
const LINE_FEED = 10;

const IGNORED = /(?:^|\/)(?:(?:\.git|node_modules|__MACOSX)(?:\/|$)|\._[^/]*$)/;
const PROJECT_EXTENSION = /\.(?:mdx?|mdc|rst|ya?ml|toml|ini|cfg|properties)$/i;
const PROJECT_NAME = /^(?:\..*|CODEOWNERS|(?:Docker|Make)file.*|.*config.*\.jsonc?)$/;
const LOCK_FILE = /[-.]lock\b/;

export function isIgnored(path: string): boolean {
  return IGNORED.test(path);
}

/** It only orders files for the memory that there is. One that is dropped is reviewed from its hunks. */
export function kindOf(path: string, sample: Uint8Array): FileKind {
  if (dialectOf(path)) return isMinified(path, sample) ? "other" : "source";
  const name = path.slice(path.lastIndexOf("/") + 1);
  return (PROJECT_EXTENSION.test(name) || PROJECT_NAME.test(name) || registry.matches("settings", name)) &&
    !LOCK_FILE.test(name)
    ? "project"
    : "other";
}

/** A picture or a font is full of what no text has. Text may have a stray NUL, and UTF-16 has zero bytes. */
export function isBinary(bytes: Uint8Array): boolean {
  const sample = bytes.subarray(0, BINARY_SAMPLE_BYTES);
  if (!sample.includes(0)) return false;
  const text = decodeText(sample);
  const odd = text.match(/[^\P{Cc}\s]|\uFFFD/gu)?.length ?? 0;
  return text.includes("\0") && odd > text.length * MAX_ODD_SHARE;
}

export function isUtf16WithoutBom(bytes: Uint8Array): boolean {
  return isMisreadUtf16(decodeText(bytes.subarray(0, BINARY_SAMPLE_BYTES)));
}

/** Whether each ASCII character of the text is one byte, as in everything but UTF-16. */
export function isByteEncoded(bytes: Uint8Array): boolean {
  return (bytes[0] ?? 0) < 0xfe && !bytes.subarray(0, BINARY_SAMPLE_BYTES).includes(0);
}

function isMinified(path: string, bytes: Uint8Array): boolean {
  if (!registry.matches("bundle", path) || bytes.length < SAMPLE_BYTES) return false;
  const lines = bytes.subarray(0, SAMPLE_BYTES).filter((byte) => byte === LINE_FEED).length;
  return registry.unreviewableByName(path) === "minified" || isMinifiedShape(SAMPLE_BYTES, lines);
}
