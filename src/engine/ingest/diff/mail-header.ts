import { isomorphicEncode, legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding-lite.js";

export const MAIL_FIELD = /^(?:[A-Za-z][\w-]{0,60}: |[ \t]+\S)/;
const ENCODED_WORD = /=\?([\w-]{1,40})\?([bq])\?([!->@-~]{0,1000})\?=(?: (?==\?))?/gi;

/** Unfolds a mail's header lines into values by lower-case name. */
export function readMailFields(lines: readonly string[]): Map<string, string> {
  const fields = new Map<string, string>();
  let name = "";
  for (const line of lines) {
    if (/^[ \t]/.test(line)) {
      fields.set(name, `${fields.get(name) ?? ""} ${line.trim()}`);
    } else {
      name = line.slice(0, line.indexOf(":")).toLowerCase();
      fields.set(name, line.slice(name.length + 1).trim());
    }
  }
  return fields;
}

/** Decodes the RFC 2047 words in which git writes a subject that is not ASCII. */
export function decodeWords(value: string): string {
  return value.replace(ENCODED_WORD, (word, charset: string, encoding: string, data: string) => {
    const bytes = encoding.toLowerCase() === "q" ? decodeQ(data) : decodeBase64(data);
    if (bytes === null) return word;
    return legacyHookDecode(isomorphicEncode(bytes), normalizeEncoding(charset) === "windows-1252" ? charset : "utf-8");
  });
}

function decodeQ(data: string): string {
  return data
    .replaceAll("_", " ")
    .replace(/=([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

function decodeBase64(data: string): string | null {
  return data.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(data) ? atob(data) : null;
}
