import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { readArchive } from "../../../../src/engine/ingest/snapshot/archive.ts";
import { ARCHIVE_LIMITS } from "../../../../src/engine/ingest/snapshot/limits.ts";
import { Problem } from "../../../../src/shared/problem.ts";
import { randomTexts } from "../secrets-support.ts";
import { read, tarOf } from "./tar-support.ts";

const tar = await tarOf({ "a.ts": randomTexts(4)(100_000), "b.ts": "b" });
const gzip = gzipSync(tar);
const flipped = (bytes, at) => bytes.map((byte, index) => (index === at ? byte ^ 1 : byte));

test.each([
  ["nothing", new Uint8Array(0), "is empty"],
  ["text", Buffer.from("repo.tgz"), "not a tar file"],
  ["gzipped text", gzipSync("text\n".repeat(500)), "not a tar file"],
  ["a zip", zipSync({ "a.ts": tar }), "a zip file"],
  ["xz", Buffer.from("\xfd7zXZ\0\0", "latin1"), "compressed with xz"],
  ["a tar cut off in a file", tar.subarray(0, 5000), "ends too early"],
  ["a tar cut off between files", tar.subarray(0, -2048), "ends too early"],
  ["a damaged header", flipped(tar, tar.length - 2048), "fails its checksum"],
  ["a gzip cut off in the middle", gzip.subarray(0, 30_000), "cut off"],
  ["a gzip cut off in its trailer", gzip.subarray(0, -6), "cut off"],
  ["a gzip with a wrong checksum", flipped(gzip, gzip.length - 6), "gzip data"],
])("refuses %s", async (_, bytes, cause) => {
  await expect(read(bytes)).rejects.toMatchObject({ status: 400, message: expect.stringContaining(cause) });
});

test.each([
  [{ entries: 1 }, "more than 1 entries"],
  [{ pathCharacters: 7 }, "paths of more than 7"],
  [{ unpackedBytes: 100_001 }, "unpacks to more than"],
])("refuses an archive past %j", async (limits, cause) => {
  await expect(read(gzip, limits)).rejects.toMatchObject({ status: 413, message: expect.stringContaining(cause) });
});

test("refuses a declared size at once, and cancels the upload", async () => {
  let [sent, isCancelled] = [0, false];
  const body = new ReadableStream({
    pull: (controller) => controller.enqueue(tar.subarray(1024 * sent++, 1024 * sent)),
    cancel() {
      isCancelled = true;
    },
  });
  await expect(readArchive(body, { ...ARCHIVE_LIMITS, unpackedBytes: 99_000 })).rejects.toMatchObject({ status: 413 });
  expect(1024 * sent).toBeLessThan(99_000);
  expect(isCancelled).toBe(true);
});

test("passes on a problem of the upload itself", async () => {
  const problem = new Problem("body_too_large", "Too much.", 413);
  await expect(readArchive(new ReadableStream({ pull: (controller) => controller.error(problem) }))).rejects.toBe(
    problem,
  );
});
