import { toHex } from "./hash.ts";

const encoder = new TextEncoder();
/** Shared by all calls, which is safe since `digest` takes its copy before it returns. */
const scratch = new Uint8Array(256 * 1024);

/** What `git hash-object` prints for these bytes. */
export async function blobIdOf(bytes: Uint8Array): Promise<string> {
  const header = encoder.encode(`blob ${bytes.length}\0`);
  const size = header.length + bytes.length;
  const object = size <= scratch.length ? scratch.subarray(0, size) : new Uint8Array(size);
  object.set(header);
  object.set(bytes, header.length);
  return toHex(await crypto.subtle.digest("SHA-1", object));
}
