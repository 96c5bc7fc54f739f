import { dialectOf, registry } from "../../../languages/index.ts";
import { decodeText, isMinifiedShape, isMisreadUtf16, splitLines } from "../../../shared/text.ts";

export type FileKind = "source" | "project" | "other";

/** Enough of a file to tell what it is. */
export const SAMPLE_BYTES = 32 * 1024;
/** As far as git looks for a zero byte. */
const BINARY_SAMPLE_BYTES = 8000;
const MAX_ODD_SHARE = 0.1;
const LINE_FEED = 10;

const PROJECT_EXTENSION = /\.(?:mdx?|mdc|rst|ya?ml|toml|ini|cfg|properties)$/i;
const PROJECT_NAME = /^(?:\..*|CODEOWNERS|(?:Docker|Make)file.*|.*config.*\.jsonc?)$/;
const SERVED_FOLDER = /(?:^|\/)(?:public|static|assets|vendor|dist|(?:www|web)root|www|js|libs?|javascripts)\//;
const LOCK_FILE = /[-.]lock\b/;
const TRANSLATION =
  /(?:^|\/)(?:langs?|languages|locales?|i18n|l10n|translations?)\/(?:.*[/.])?(?!en\b|en_)[a-z]{2}(?:[-_][A-Za-z]{2,4})?(?:\/|\.\w+$)|\.(?:po|xlf|xliff|arb)$/;
const NO_CODE = /^\s*(?:$|\/[/*]|[*#]|[\])}]+[,;]?\s*$)/;
const PHRASE = /^\s*(["']?)[^"'(]{1,200}\1\s*(?:=>|:)\s*["'[{]/;
const DATA_LINE = /^[\s([{]*(?:b?["']|\\x|-?\d)/;
const MAX_SHARE_OF_CODE = 0.05;
const MIN_SHARE_OF_PHRASES = 0.8;

/** For another language than English, which is the one that code is read against. */
export function isTranslationPath(path: string): boolean {
  return TRANSLATION.test(path);
}

/** A table of phrases calls nothing, although it is written as code. */
function isTranslation(path: string, sample: Uint8Array): boolean {
  if (!isTranslationPath(path)) return false;
  const lines = splitLines(decodeText(sample.subarray(0, SAMPLE_BYTES))).filter((line) => !NO_CODE.test(line));
  return lines.filter((line) => PHRASE.test(line)).length > lines.length * MIN_SHARE_OF_PHRASES;
}

/** Pages and notebooks are mostly text and output, so a repository is not the less whole without a large one. */
export function isSourceByName(path: string): boolean {
  const dialect = dialectOf(path);
  return dialect !== null && !dialect.traits.isDocument;
}

/** It only orders files for the memory that there is. One that is dropped is reviewed from its hunks. */
export function kindOf(path: string, sample: Uint8Array): FileKind {
  if (isSourceByName(path)) return isMinified(path, sample) || isTranslation(path, sample) ? "other" : "source";
  const name = path.slice(path.lastIndexOf("/") + 1);
  return (PROJECT_EXTENSION.test(name) || PROJECT_NAME.test(name) || registry.matches("settings", name)) &&
    !LOCK_FILE.test(name)
    ? "project"
    : "other";
}

/** Of a file too large to keep: nobody writes such a script for a page by hand, and a library calls nothing of the project. */
export function isLibraryCopy(path: string): boolean {
  return (
    (registry.matches("bundle", path) && SERVED_FOLDER.test(path)) || registry.unreviewableByName(path) === "vendored"
  );
}

/** Of a file too large to keep: it is a table or an embedded resource, whose start calls next to nothing. */
export function isTable(sample: Uint8Array): boolean {
  const lines = splitLines(decodeText(sample.subarray(0, SAMPLE_BYTES))).filter((line) => !NO_CODE.test(line));
  return lines.filter((line) => !DATA_LINE.test(line)).length < lines.length * MAX_SHARE_OF_CODE;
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
