import { toHex } from "@exodus/bytes/hex.js";

const encoder = new TextEncoder();

export async function sha256(content: string | Uint8Array): Promise<string> {
  const bytes = typeof content === "string" ? encoder.encode(content) : (content as Uint8Array<ArrayBuffer>);
  return toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));
}

/** For names that another system makes this way. */
export async function sha1(text: string): Promise<string> {
  return toHex(new Uint8Array(await crypto.subtle.digest("SHA-1", encoder.encode(text))));
}

const SLOW_HASH_ROUNDS = 10_000;

/** For text that may hold a password: whoever reads the store must not be able to test guesses cheaply. */
export async function slowHash(text: string, salt: string): Promise<string> {
  const key = await crypto.subtle.importKey("raw", encoder.encode(text), "PBKDF2", false, ["deriveBits"]);
  const settings = { name: "PBKDF2", hash: "SHA-256", salt: encoder.encode(salt), iterations: SLOW_HASH_ROUNDS };
  return toHex(new Uint8Array(await crypto.subtle.deriveBits(settings, key, 256)));
}

/** Shared by all calls, which is safe since `digest` takes its copy before it returns. */
const scratch = new Uint8Array(256 * 1024);

/** What `git hash-object` prints for these bytes. */
export async function blobIdOf(bytes: Uint8Array): Promise<string> {
  const header = encoder.encode(`blob ${bytes.length}\0`);
  const size = header.length + bytes.length;
  const object = size <= scratch.length ? scratch.subarray(0, size) : new Uint8Array(size);
  object.set(header);
  object.set(bytes, header.length);
  return toHex(new Uint8Array(await crypto.subtle.digest("SHA-1", object)));
}
