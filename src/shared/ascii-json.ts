const BEYOND_ASCII = /[\u0080-\uffff]/g;

/** JSON that takes one byte a character everywhere. One wider character would double all of it in memory. */
export function asciiJson(value: unknown): string {
  const json = JSON.stringify(value);
  const escaped = json.replace(BEYOND_ASCII, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  // V8 narrows a string only when it makes one from bytes.
  return new TextDecoder().decode(new TextEncoder().encode(escaped));
}
