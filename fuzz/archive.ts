import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { readArchive } from "../src/engine/ingest/snapshot/archive.ts";
import type { Snapshot } from "../src/engine/ingest/snapshot/snapshot.ts";
import { Problem } from "../src/shared/problem.ts";

const BLOCK = 512;
const LIMITS = { unpackedBytes: 1 << 20, entries: 50, pathCharacters: 5000, fileBytes: 2000, keptBytes: 1 << 20 };

/** Any bytes give a `Problem` or a sound snapshot, and a tar gives the same files when it is gzipped. */
export async function fuzz(bytes: Uint8Array): Promise<void> {
  const tar = withChecksums(bytes);
  const files = await filesOf(tar);
  // Inflating waits on timers, so it is kept for a sample of the inputs.
  const isSampled = tar.reduce((sum, byte) => sum + byte, 0) % 16 === 0;
  if (files && isSampled && tar[0] !== 0x1f) assert.deepEqual(await filesOf(gzipSync(tar)), files);
}

async function filesOf(bytes: Uint8Array): Promise<Array<[string, string | null]> | null> {
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
  let snapshot: Snapshot;
  try {
    snapshot = await readArchive(body, LIMITS);
  } catch (error) {
    if (error instanceof Problem) return null;
    throw error;
  }
  for (const path of snapshot.list()) {
    assert.ok(!path.split("/").some((part) => ["", ".", ".."].includes(part)), "a path is not safe");
    assert.ok(Number.isSafeInteger(snapshot.size(path)), "a size is no number");
    if (snapshot.isKept(path)) assert.equal(snapshot.bytes(path)?.length, snapshot.size(path), "a size is wrong");
  }
  return Promise.all(snapshot.list().map(async (path) => [path, await snapshot.read(path)]));
}

/** Without this, nearly every change to a header would stop at its checksum. */
function withChecksums(bytes: Uint8Array): Uint8Array {
  const tar = Buffer.from(bytes);
  for (let at = 0; at + BLOCK <= tar.length; at += BLOCK) {
    if (tar.toString("latin1", at + 257, at + 262) !== "ustar") continue;
    const sum = tar
      .fill(" ", at + 148, at + 156)
      .subarray(at, at + BLOCK)
      .reduce((total, byte) => total + byte, 0);
    tar.write(`${sum.toString(8).padStart(6, "0")}\0`, at + 148, "latin1");
  }
  return tar;
}
