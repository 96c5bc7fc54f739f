import { expect, test } from "vitest";
import { readDiff } from "../../../../src/engine/ingest/diff/read-diff.ts";
import { snapshotOfFiles } from "../../../../src/engine/ingest/snapshot/files.ts";
import { reconcile } from "../../../../src/engine/ingest/snapshot/reconcile.ts";
import { blobIdOf } from "../../../../src/shared/hash.ts";
import { makeRepository } from "../../../support/git.ts";
import { describeWith } from "../../../support/programs.ts";
import { numbered } from "../diff/support.ts";
import { textsOf } from "./support.ts";

function change(before, after, ...options) {
  const repository = makeRepository(before);
  repository.commit({ ...Object.fromEntries(Object.keys(before).map((path) => [path, null])), ...after });
  const diff = readDiff(repository.git("diff", "-C", "-C", ...options, "HEAD~", "HEAD"));
  return { repository, upload: async (files) => reconcile(await snapshotOfFiles(files), diff) };
}

const BEFORE = {
  "edited.ts": numbered(20),
  "windows.ts": "one\r\ntwo\r\n",
  "gone.ts": "gone\n",
  "moved.ts": numbered(20, "moved"),
  "reworked.ts": numbered(20, "reworked"),
  "source.ts": numbered(20, "source"),
};
const AFTER = {
  "edited.ts": numbered(20).replace("line 9", "nine"),
  "windows.ts": "one\r\n2\r\n",
  "added.ts": "fresh\n",
  "lib/moved.ts": BEFORE["moved.ts"],
  "lib/reworked.ts": numbered(21, "reworked"),
  "source.ts": BEFORE["source.ts"],
  "copy.ts": numbered(21, "source"),
};

describeWith("git", "reconcile", () => {
  test.each([
    ["new", AFTER],
    ["old", BEFORE],
  ])("makes the new side out of the %s side", async (side, files) => {
    const { repository, upload } = change(BEFORE, AFTER);
    const result = await upload(files);
    expect(result).toMatchObject({ side, mismatched: [] });
    expect(await textsOf(result.snapshot)).toEqual(AFTER);
    for (const path of Object.keys(AFTER)) {
      expect(await blobIdOf(result.snapshot.bytes(path))).toBe(repository.git("rev-parse", `HEAD:${path}`).trim());
    }
    const found = await result.snapshot.search(["nine", "moved", "gone"], () => true);
    expect(Object.fromEntries(found)).toEqual({ "edited.ts": ["nine"], "lib/moved.ts": ["moved"] });
  });

  test.each([
    ["an append", numbered(9), numbered(11), "-U3"],
    ["a deletion at the end", numbered(11), numbered(9), "-U3"],
    ["an insertion without context", numbered(9), `first\n${numbered(9)}`, "-U0"],
    ["a deletion without context", `first\n${numbered(9)}`, numbered(9), "-U0"],
  ])("tells the sides of %s apart", async (_, before, after, context) => {
    const { upload } = change({ "a.ts": before }, { "a.ts": after }, context);
    for (const [side, text] of Object.entries({ old: before, new: after })) {
      const result = await upload({ "a.ts": text });
      expect([result.side, await result.snapshot.read("a.ts")]).toEqual([side, after]);
    }
  });

  test("lets the other files decide for one that fits both sides", async () => {
    const [before, after] = [
      { "a.ts": "x\n".repeat(9), "b.ts": "1\n" },
      { "a.ts": "x\n".repeat(8), "b.ts": "2\n" },
    ];
    const { upload } = change(before, after, "-U0");
    expect(await textsOf((await upload(before)).snapshot)).toEqual(after);
    expect(await textsOf((await upload(after)).snapshot)).toEqual(after);
  });

  test("ignores line endings and absent files, and builds added ones", async () => {
    const result = await change(BEFORE, AFTER).upload({ "edited.ts": AFTER["edited.ts"].replaceAll("\n", "\r\n") });
    expect(result).toMatchObject({ side: "new", mismatched: [] });
    expect(result.snapshot.list()).toEqual(["added.ts", "edited.ts"]);
  });

  test("withholds a file that fits neither side", async () => {
    const { upload } = change(BEFORE, AFTER);
    const result = await upload({ ...AFTER, "edited.ts": "stray\n" });
    expect(result).toMatchObject({ side: "new", mismatched: ["edited.ts"] });
    expect([await result.snapshot.read("edited.ts"), result.snapshot.bytes("edited.ts")]).toEqual([null, null]);
    expect((await result.snapshot.search(["stray"], () => true)).size).toBe(0);
    expect((await upload({ "edited.ts": "stray\n" })).side).toBe("neither");
  });
});
