import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { Miniflare } from "miniflare";
import { afterAll, beforeAll, expect, test } from "vitest";
import { randomTexts } from "../secrets-support.ts";
import { tarOf } from "./tar-support.ts";

// Only workerd takes the paths of gunzip.ts that bring their own buffer and drop padding.
const WORKER = `
  import { readArchive } from "../../../../src/engine/ingest/snapshot/archive.ts";
  export default {
    fetch: (request) => readArchive(request.body).then(
      async (snapshot) => new Response(await snapshot.read("last.ts")),
      (problem) => new Response(problem.code, { status: problem.status }),
    ),
  };`;

let workerd;
beforeAll(async () => {
  const stdin = { contents: WORKER, resolveDir: import.meta.dirname };
  const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
  workerd = new Miniflare({ modules: true, script: outputFiles[0].text, compatibilityDate: "2026-04-01", cf: false });
  await workerd.ready;
}, 30_000);
afterAll(() => workerd.dispose());

async function send(body) {
  const response = await fetch(await workerd.ready, { method: "POST", body });
  return [response.status, await response.text()];
}

test.each([
  ["a small", ""],
  ["a large", randomTexts(5)(300_000)],
  ["a tightly packed", " ".repeat(17_000_000)],
])("reads %s archive, also with the padding of macOS tar", async (_, filler) => {
  const gzip = gzipSync(await tarOf({ "filler.txt": filler, "last.ts": "end" }));
  expect(await send(gzip)).toEqual([200, "end"]);
  expect(await send(Buffer.concat([gzip, Buffer.alloc(10_240 - (gzip.length % 10_240))]))).toEqual([200, "end"]);
});

test("refuses a gzip that is cut off or fails its checksum", async () => {
  const gzip = gzipSync(await tarOf({ "last.ts": "end" }));
  expect(await send(gzip.subarray(0, -6))).toEqual([400, "damaged_archive"]);
  gzip[gzip.length - 6] ^= 1;
  expect(await send(gzip)).toEqual([400, "damaged_archive"]);
});
