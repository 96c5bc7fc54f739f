import { execFileSync } from "node:child_process";
import { linkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readDiff } from "../../../../src/engine/ingest/diff/read-diff.ts";
import { readArchive } from "../../../../src/engine/ingest/snapshot/archive.ts";
import { snapshotOfFiles } from "../../../../src/engine/ingest/snapshot/files.ts";
import { reconcile } from "../../../../src/engine/ingest/snapshot/reconcile.ts";
import { blobIdOf } from "../../../../src/shared/hash.ts";
import { makeFolder, makeRepository } from "../../../support/git.ts";
import { describeWith } from "../../../support/programs.ts";
import { randomTexts } from "../secrets-support.ts";
import { streamOf, textsOf } from "./support.ts";
import { read, tarOf } from "./tar-support.ts";

const FILES = {
  "README.md": "# Shop\n",
  "empty.py": "",
  [`${"deep/".repeat(24)}größe.ts`]: "export const size = 1;\n",
  "src/cart.ts": "export function total() {}\n".repeat(5000),
};
const LONG_NAME = { [`src/${"n".repeat(120)}.ts`]: "long\n" };
const gnuTar = (dir, ...options) => execFileSync("tar", ["-cf", "-", ...options, "."], { cwd: dir });

describeWith("tar", "archives of tar", () => {
  test.each([
    ["gnu", { ...FILES, ...LONG_NAME }],
    ["pax", { ...FILES, ...LONG_NAME }],
    ["ustar", FILES],
  ])("reads the %s format, plain and gzipped", async (format, files) => {
    const dir = makeFolder({ ...files, "._README.md": "\0", ".git/HEAD": "x", "web/node_modules/a/a.js": "x" });
    for (const compression of [[], ["-z"]]) {
      const snapshot = await read(gnuTar(dir, `--format=${format}`, ...compression));
      expect(await textsOf(snapshot)).toEqual(files);
      expect(snapshot).toMatchObject({ gaps: [], hasAllSource: true });
    }
  });

  test("follows no link, and names source that is a hard link", async () => {
    const dir = makeFolder({ "a.ts": "text\n" });
    symlinkSync("a.ts", join(dir, "soft.ts"));
    linkSync(join(dir, "a.ts"), join(dir, "hard.ts"));
    const snapshot = await read(execFileSync("tar", ["-cf", "-", "a.ts", "soft.ts", "hard.ts"], { cwd: dir }));
    expect(snapshot.list()).toEqual(["a.ts"]);
    expect(snapshot.gaps).toEqual([
      expect.objectContaining({
        code: "snapshot-partial",
        text: expect.stringContaining('"hard.ts"'),
        paths: ["hard.ts"],
      }),
    ]);
  });
});

describeWith("git", "archives of git", () => {
  test("gives each file git's id and size", async () => {
    const files = { ...FILES, ...LONG_NAME };
    const { git, gitBytes } = makeRepository(files);
    const snapshot = await read(gitBytes("archive", "--format=tar.gz", "HEAD"));
    expect(await textsOf(snapshot)).toEqual(files);
    for (const path of snapshot.list()) {
      expect(await blobIdOf(snapshot.bytes(path))).toBe(git("rev-parse", `HEAD:${path}`).trim());
      expect(snapshot.size(path)).toBe(Buffer.byteLength(files[path]));
    }
  });

  describe.each(["", "shop-1a2b3c/", "src/", "shop/"])("under the prefix %j", (prefix) => {
    test.each([
      ["an edit in its only folder", { "src/a.ts": "1\n" }, { "src/a.ts": "2\n" }],
      ["an addition to its only folder", { "shop/a.ts": "1\n" }, { "shop/b.ts": "2\n" }],
    ])("finds the root of a repository with %s", async (_, before, changes) => {
      const { git, gitBytes, commit } = makeRepository(before);
      commit(changes);
      const diff = readDiff(git("diff", "HEAD~", "HEAD"));
      for (const revision of ["HEAD", "HEAD~"]) {
        const { snapshot } = await reconcile(await read(gitBytes("archive", `--prefix=${prefix}`, revision)), diff);
        expect(await textsOf(snapshot)).toEqual({ ...before, ...changes });
      }
    });
  });
});

test.each([
  ["shop-main/a.ts", "a.ts"],
  ["src/a.ts", "src/a.ts"],
])("without a diff, takes %s for %s", async (name, path) => {
  const { snapshot } = await reconcile(await read(await tarOf({ [name]: "" })), { files: [], commits: [], unread: [] });
  expect(snapshot.list()).toEqual([path]);
});

test("skips and names paths that lead outside", async () => {
  const outside = Array.from({ length: 7 }, (_, index) => [`../${index}.txt`, ""]);
  const snapshot = await read(await tarOf([["/srv/a.txt", ""], ...outside, ["a.ts", "first"], ["a.ts", "second"]]));
  expect(await textsOf(snapshot)).toEqual({ "a.ts": "second" });
  expect(snapshot.gaps.map(({ text }) => text)).toEqual([
    expect.stringMatching(/outside.*"\/srv\/a.txt", "..\/0.txt".* and 3 more\.$/),
  ]);
});

test("reads and searches files as people save them", async () => {
  const text = "größe = total()\r\n";
  const snapshot = await read(
    await tarOf({
      "bom.py": `\uFEFF${text}`,
      "latin.py": Buffer.from(text, "latin1"),
      "wide.py": Buffer.from(`\uFEFF${text}`, "utf16le"),
    }),
  );
  expect(Object.values(await textsOf(snapshot))).toEqual([text, text.replace("öß", "\uFFFD\uFFFD"), text]);
  const found = await snapshot.search(["größe", "total", "tot"], (path) => path !== "bom.py");
  expect(Object.fromEntries(found)).toEqual({ "latin.py": ["total"], "wide.py": ["größe", "total"] });
});

describe("what is kept", () => {
  const random = randomTexts(3);

  test("lists binary and large files without their text", async () => {
    const files = {
      "logo.png": "\x89PNG\0\0\0\r",
      "data.csv": "1,2\n".repeat(300_000),
      "bundle.js": "f();".repeat(300_000),
    };
    const snapshot = await read(await tarOf(files));
    expect(await textsOf(snapshot)).toEqual({ "bundle.js": null, "data.csv": null, "logo.png": null });
    expect([snapshot.size("data.csv"), snapshot.bytes("data.csv")]).toEqual([1_200_000, null]);
    expect(snapshot).toMatchObject({
      gaps: [{ code: "snapshot-partial", text: expect.stringMatching(/over 1 MB.*: "bundle.js"\.$/) }],
      hasAllSource: true,
    });
    for (const path of ["public/pdf.js", "Web/wwwroot/angular.js", "view/js/hls.js", "src/thirdparty/words.h"])
      expect((await read(await tarOf({ [path]: "f();\n".repeat(300_000) }))).hasAllSource).toBe(true);
    const ports = `PORTS = (\n${"    ('ADALV', 'Andorra (AD)'),\n".repeat(50_000)})\n`;
    expect((await read(await tarOf({ "ports.py": ports }))).hasAllSource).toBe(true);
    expect((await read(await tarOf({ "table.js": "f();\n".repeat(300_000) }))).hasAllSource).toBe(false);
  });

  test.each([
    [35_000, ["a.ts", "b.ts", "package.json"], true],
    [25_000, ["a.ts", "package.json"], false],
    [15_000, ["package.json"], false],
  ])("in %i bytes, keeps %j", async (keptBytes, kept, hasAllSource) => {
    const tar = await tarOf(["data.csv", "package.json", "a.ts", "b.ts"].map((path) => [path, random(10_000)]));
    const snapshot = await read(tar, { keptBytes });
    expect(snapshot.list().filter((path) => snapshot.isKept(path))).toEqual(kept);
    expect(snapshot).toMatchObject({
      gaps: [{ code: "snapshot-partial", text: expect.stringContaining('"data.csv"') }],
      hasAllSource,
    });
  });
});

test("gives back any texts, and searches them as a plain scan does", async () => {
  const word = fc.constantFrom("a", "ab", "total", "é", "_", "$", "?", " ", "\n", "0");
  const phrase = fc.oneof(
    fc.string({ unit: word }),
    fc.string({ unit: "grapheme" }),
    fc.string({ maxLength: 300, size: "max" }),
  );
  const text = fc
    .array(fc.tuple(phrase, fc.constantFrom(1, 1, 3, 400)))
    .map((parts) => `#${parts.map(([part, times]) => part.repeat(times)).join("")}`);
  const files = fc.dictionary(fc.stringMatching(/^([a-zé]{1,60}\/){0,4}[a-z]{1,9}\.(ts|txt)$/), text, {
    maxKeys: 5,
    noNullPrototype: true,
  });
  const words = fc.array(fc.string({ unit: word, minLength: 1, maxLength: 2 }));
  const property = fc.asyncProperty(
    files,
    words,
    fc.boolean(),
    fc.integer({ min: 50, max: 5000 }),
    async (texts, wanted, isGzip, chunk) => {
      const tar = await tarOf(texts);
      const snapshot = await readArchive(streamOf(isGzip ? gzipSync(tar) : tar, chunk));
      expect(await textsOf(snapshot)).toEqual(texts);
      expect(await snapshot.search(wanted, () => true)).toEqual(
        await (await snapshotOfFiles(texts)).search(wanted, () => true),
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
