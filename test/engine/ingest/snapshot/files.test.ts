import { expect, test } from "vitest";
import { snapshotOfFiles } from "../../../../src/engine/ingest/snapshot/files.ts";
import { blobIdOf } from "../../../../src/shared/hash.ts";
import { textsOf } from "./support.ts";

test("normalises paths and drops a BOM", async () => {
  const snapshot = await snapshotOfFiles({ "src\\b.ts": "\uFEFFé", "./a.ts": "" });
  expect(snapshot.list()).toEqual(["a.ts", "src/b.ts"]);
  expect(await textsOf(snapshot)).toEqual({ "a.ts": "", "src/b.ts": "é" });
  expect(snapshot.size("src/b.ts")).toBe(5);
  expect(await blobIdOf(snapshot.bytes("a.ts"))).toBe("e69de29bb2d1d6434b8b29ae775ad8c2e48c5391");
  expect([await snapshot.read("c.ts"), snapshot.size("c.ts"), snapshot.bytes("c.ts")]).toEqual([null, null, null]);
});

test.each(["/src/a.ts", "C:\\src\\a.ts", "../a.ts", "src/../../a.ts", "."])("refuses the path %s", async (path) => {
  await expect(snapshotOfFiles({ [path]: "" })).rejects.toMatchObject({
    status: 400,
    message: expect.stringContaining(JSON.stringify(path)),
  });
});

test("refuses two texts for one file", async () => {
  await expect(snapshotOfFiles({ "a.ts": "1", "./a.ts": "2" })).rejects.toThrow("twice");
});

test("searches for whole identifiers among the chosen files", async () => {
  const snapshot = await snapshotOfFiles({ "a.rb": "reload; load_all; load; valid?", "b.rb": "loadé", "c.md": "load" });
  const found = await snapshot.search(["load", "valid?", "save"], (path) => path.endsWith(".rb"));
  expect([...found]).toEqual([["a.rb", ["load", "valid?"]]]);
});
