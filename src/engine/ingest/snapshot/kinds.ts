import { dialectOf, registry } from "../../../languages/index.ts";
import { decodeText, isMinifiedShape, isMisreadUtf16 } from "../../../shared/text.ts";

/** In the order of their claim on memory. */
export const KINDS = ["source", "project", "other"] as const;
export type FileKind = (typeof KINDS)[number];

/** Enough of a file to tell what it is. */
export const SAMPLE_BYTES = 32 * 1024;
/** As far as git looks for a zero byte. */
const BINARY_SAMPLE_BYTES = 8000;
const LINE_FEED = 10;

const IGNORED = /(?:^|\/)(?:(?:\.git|node_modules|__MACOSX)(?:\/|$)|\._[^/]*$)/;
const PROJECT_EXTENSION = /\.(?:mdx?|mdc|rst|ya?ml|toml|ini|cfg|properties)$/i;
const PROJECT_NAME = /^(?:\..*|CODEOWNERS|(?:Docker|Make)file.*|.*config.*\.jsonc?)$/;
const LOCK_FILE = /[-.]lock\b/;

export function isIgnored(path: string): boolean {
  return IGNORED.test(path);
}

export function kindOf(path: string, sample: Uint8Array): FileKind {
  if (dialectOf(path)) return isMinified(path, sample) ? "other" : "source";
  const name = path.slice(path.lastIndexOf("/") + 1);
  return (PROJECT_EXTENSION.test(name) || PROJECT_NAME.test(name) || registry.matches("settings", name)) &&
    !LOCK_FILE.test(name)
    ? "project"
    : "other";
}

/** UTF-16 with a BOM has zero bytes too, but no zero characters. */
export function isBinary(bytes: Uint8Array): boolean {
  const sample = bytes.subarray(0, BINARY_SAMPLE_BYTES);
  return sample.includes(0) && decodeText(sample).includes("\0");
}

export function isUtf16WithoutBom(bytes: Uint8Array): boolean {
  return isMisreadUtf16(decodeText(bytes.subarray(0, BINARY_SAMPLE_BYTES)));
}

/** Whether each ASCII character of the text is one byte, as in everything but UTF-16. */
export function isByteEncoded(bytes: Uint8Array): boolean {
  return (bytes[0] ?? 0) < 0xfe && !bytes.subarray(0, BINARY_SAMPLE_BYTES).includes(0);
}

function isMinified(path: string, bytes: Uint8Array): boolean {
  if (/[.-]min\.\w+$/.test(path)) return true;
  if (bytes.length < SAMPLE_BYTES || !registry.matches("bundle", path)) return false;
  const lines = bytes.subarray(0, SAMPLE_BYTES).filter((byte) => byte === LINE_FEED).length;
  return isMinifiedShape(SAMPLE_BYTES, lines);
}
