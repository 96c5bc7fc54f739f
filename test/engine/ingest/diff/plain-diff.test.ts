import { expect, test } from "vitest";
import { readDiff } from "../../../../src/engine/ingest/diff/read-diff.ts";
import { makeFolder } from "../../../support/git.ts";
import { describeWith } from "../../../support/programs.ts";
import { gnuDiff, outline } from "./support.ts";

const makeTrees = () =>
  makeFolder({
    "old/src/my café.c": "a\nb\n",
    "new/src/my café.c": "a\nc\n",
    "old/gone.c": "x\n",
    "new/fresh.c": "y\n",
    "old/this and that.bin": Buffer.of(0, 1),
    "new/this and that.bin": Buffer.of(0, 2),
  });

describeWith("diff", "GNU diff", () => {
  test("-ruN drops the top folders and reads epoch dates as added or deleted", () => {
    const diff = readDiff(gnuDiff(makeTrees(), "-ruN", "old", "new"));
    expect(outline(diff)).toEqual([
      "added fresh.c +1 -0",
      "deleted gone.c +0 -1",
      "modified src/my café.c +1 -1",
      "modified this and that.bin +0 -0",
    ]);
    expect(diff.unread).toEqual([]);
  });

  test("-ru reports files on one side only as unread", () => {
    const diff = readDiff(gnuDiff(makeTrees(), "-ru", "old", "new"));
    expect(diff.files.map((file) => file.binary)).toEqual([false, true]);
    expect(diff.unread).toEqual([
      expect.objectContaining({
        code: "diff-unread",
        text: expect.stringContaining("new/fresh.c"),
        paths: [expect.stringContaining("new/fresh.c")],
      }),
      expect.objectContaining({
        code: "diff-unread",
        text: expect.stringContaining("old/gone.c"),
        paths: [expect.stringContaining("old/gone.c")],
      }),
    ]);
  });

  test("-u on two files names the new one", () => {
    const dir = makeFolder({ "src/a.c.orig": "a\n", "src/a.c": "b\n" });
    expect(outline(readDiff(gnuDiff(dir, "-u", "src/a.c.orig", "src/a.c")))).toEqual(["modified src/a.c +1 -1"]);
  });
});

const RULE = "=".repeat(67);

test.each([
  {
    tool: "svn",
    text: `Index: b/n.c\n${RULE}\n--- b/n.c\t(nonexistent)\n+++ b/n.c\t(working copy)\n@@ -0,0 +1 @@\n+n
Index: p.png\n${RULE}\nCannot display: file marked as a binary type.
Index: s.sh\n${RULE}\n--- s.sh\t(revision 4)\n+++ s.sh\t(working copy)\n
Property changes on: s.sh\n___\nAdded: svn:executable\n## -0,0 +1 ##\n+*\n`,
    files: ["added b/n.c +1 -0", "modified p.png +0 -0"],
    unread: [
      expect.objectContaining({
        code: "diff-unread",
        text: expect.stringContaining("s.sh"),
        paths: [expect.stringContaining("s.sh")],
      }),
    ],
  },
  {
    tool: "hg",
    text: `diff -r 0a1b2c3d4e5f n.c\n--- /dev/null\tThu Jan 01 00:00:00 1970 +0000
+++ b/n.c\tMon Jan 01 10:00:00 2024 +0000\n@@ -0,0 +1,1 @@\n+n
diff -r 0a1b2c3d4e5f p.png\nBinary file p.png has changed\n`,
    files: ["added n.c +1 -0", "modified p.png +0 -0"],
    unread: [],
  },
  {
    tool: "bzr",
    text: `=== added file 'empty'\n=== renamed file 'o.c' => 'n.c'\n--- o.c\t2024-01-01 10:00:00 +0000
+++ n.c\t2024-01-02 10:00:00 +0000\n@@ -1,1 +1,1 @@\n-o\n+n\n\n`,
    files: ["renamed o.c > n.c +1 -1"],
    unread: [
      expect.objectContaining({
        code: "diff-unread",
        text: expect.stringContaining("empty"),
        paths: [expect.stringContaining("empty")],
      }),
    ],
  },
])("reads the format of $tool", ({ text, files, unread }) => {
  const diff = readDiff(text);
  expect(outline(diff)).toEqual(files);
  expect(diff.unread).toEqual(unread);
});
