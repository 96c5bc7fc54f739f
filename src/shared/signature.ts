import { concatenated } from "./bytes.ts";

const encoder = new TextEncoder();

/** Whether `hex` is the HMAC-SHA256 of the prefix and the body. WebCrypto compares in constant time. */
export async function isSigned(
  secret: string | Uint8Array<ArrayBuffer>,
  hex: string,
  body: Uint8Array,
  prefix = "",
): Promise<boolean> {
  if (!/^[\da-f]{64}$/i.test(hex)) return false;
  const bytes = typeof secret === "string" ? encoder.encode(secret) : secret;
  const key = await crypto.subtle.importKey("raw", bytes, { name: "HMAC", hash: "SHA-256" }, false, ["verify"]);
  const signature = Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  return crypto.subtle.verify("HMAC", key, signature, new Uint8Array(concatenated([encoder.encode(prefix), body])));
}
