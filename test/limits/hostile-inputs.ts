import { constants, deflateRawSync, gzipSync } from "node:zlib";
import { packTar } from "modern-tar";
import { hunk, INJECTION, newFile } from "../support/diffs.ts";
import { tarGz } from "../support/repository.ts";

const MEGABYTE = 2 ** 20;

export const linesOf = (count, lineAt) => Array.from({ length: count }, (_, at) => lineAt(at)).join("\n");

const fewLines = () => `const a = 1;\nconst blob = "${"x".repeat(17 * MEGABYTE)}";\n`;

/** One file of zeros. Deflate blocks that end on a flush can be repeated, so the gigabytes are never made. */
async function bomb(gigabytes) {
  const flushed = (bytes) => deflateRawSync(bytes, { finishFlush: constants.Z_FULL_FLUSH });
  const entry = await packTar([{ header: { name: "zeros", size: MEGABYTE }, body: new Uint8Array(MEGABYTE) }]);
  const block = flushed(entry.subarray(0, 512 + MEGABYTE));
  return Buffer.concat([gzipSync("").subarray(0, 10), ...Array(gigabytes * 1024).fill(block)]);
}

/** Each is a diff or the fields of an upload, with the status and the words that must answer it. */
export const HOSTILE_INPUTS = [
  { name: "17 MB in two lines, as a diff", make: () => newFile("a.ts", fewLines()), status: 413, says: /16 MB/ },
  {
    name: "17 MB in two lines, in an archive",
    make: async () => ({
      diff: hunk("a.ts", "-const a = 0;\n+const a = 1;"),
      archive: await tarGz({ "a.ts": fewLines(), "b.ts": "go();\n" }),
    }),
    status: 200,
    says: /over 1 MB were not read: .{1,2}a\.ts/,
  },
  {
    name: "a dense source file of 1 MB",
    make: () =>
      newFile(
        "a.ts",
        linesOf(13_000, () => "a(b,c);".repeat(11)),
      ),
    status: 200,
    says: /not parsed: it is longer than 400,000/,
  },
  {
    name: "a dense source file just under the limit",
    make: () =>
      newFile(
        "a.ts",
        linesOf(5000, () => "a(b,c);".repeat(11)),
      ),
    status: 200,
    says: /not parsed: it is too dense/,
  },
  {
    name: "10,000 nested brackets",
    make: () => newFile("a.ts", `const a = ${"[".repeat(10_000)}${"]".repeat(10_000)};`),
    status: 200,
    says: /not parsed: it nests more than 600/,
  },
  {
    name: "4 MB that unpack to 4 GB",
    make: async () => ({ diff: INJECTION, archive: await bomb(4) }),
    status: 413,
    says: /unpacks to more than 512 MB/,
  },
  {
    name: "4 million empty lines",
    make: () => `--- a/a\n+++ b/a\n@@ -0,0 +1,4000000 @@\n${"+\n".repeat(4_000_000)}`,
    status: 413,
    says: /more than 400,000 lines/,
  },
  {
    name: "a 10 MB line of credential names",
    make: () => newFile("a.txt", "password token secret=key api_key: ".repeat(300_000)),
    status: 200,
    says: /patches of 1 file were cut/,
  },
];
