import { toHex } from "../../core/hash.ts";

const encoder = new TextEncoder();

/** What `git hash-object` prints for these bytes. */
export async function blobIdOf(bytes: Uint8Array): Promise<string> {
  const header = encoder.encode(`blob ${bytes.length}\0`);
  const object = new Uint8Array(header.length + bytes.length);
  object.set(header);
  object.set(bytes, header.length);
  return toHex(await crypto.subtle.digest("SHA-1", object));
}
