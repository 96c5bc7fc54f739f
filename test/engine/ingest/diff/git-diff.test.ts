import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { applyHunks, matchesSide, revertHunks } from "../../../../src/engine/ingest/diff/apply.ts";
import { readDiff } from "../../../../src/engine/ingest/diff/read-diff.ts";
import { decodeText, splitLines } from "../../../../src/shared/text.ts";
import { makeRepository } from "../../../support/git.ts";
import { describeWith } from "../../../support/programs.ts";
import { changedLines, numbered, outline } from "./support.ts";

function stageEveryKind() {
  const repo = makeRepository({
    "a/edit.ts": "one\n\n-- two\nthree\n",
    "x b/old.txt": numbered(9, "moved"),
    "source.txt": numbered(9, "copied"),
    "gone.txt": "bye\n",
    "b/run me.sh": "run\n",
    "image.png": Buffer.of(0, 1, 2),
    "windows.txt": "a\r\nb\r\n",
    link: "was a file\n",
  });
  repo.write({
    "a/edit.ts": "one\n\n++ two\nthree",
    "x b/old.txt": null,
    "x b/new.txt": numbered(9, "moved"),
    "copy.txt": numbered(9, "copied"),
    "gone.txt": null,
    "image.png": Buffer.of(0, 3),
    "windows.txt": "a\r\nc\r\n",
    'né "q"\t\\.txt': "hé\n",
    "trailing ": "space\n",
    "empty'": "",
  });
  rmSync(join(repo.dir, "link"));
  symlinkSync("source.txt", join(repo.dir, "link"));
  repo.git("add", "--all");
  repo.git("update-index", "--chmod=+x", "b/run me.sh");
  return (...options) => repo.git("diff", "--cached", "--find-copies-harder", ...options);
}

const OUTLINE = [
  "added empty' +0 -0",
  'added né "q"\t\\.txt +1 -0',
  "added trailing  +1 -0",
  "copied source.txt > copy.txt +0 -0",
  "deleted gone.txt +0 -1",
  "modified a/edit.ts +2 -2",
  "modified b/run me.sh +0 -0",
  "modified image.png +0 -0",
  "modified link +1 -1",
  "modified windows.txt +1 -1",
  "renamed x b/old.txt > x b/new.txt +0 -0",
];

describeWith("git", "git diff", () => {
  test("gives each kind of change its path, status, modes and lines", () => {
    const diff = readDiff(stageEveryKind()());
    const file = (path) => diff.files.find((entry) => entry.path === path);
    expect(outline(diff)).toEqual(OUTLINE);
    expect(diff).toMatchObject({ commits: [], unread: [] });
    expect(changedLines(file("a/edit.ts"))).toEqual(["-3 -- two", "-4 three", "+3 ++ two", "+4 three"]);
    expect(changedLines(file("windows.txt"))).toEqual(["-2 b", "+2 c"]);
    expect(file("link")).toMatchObject({ kind: "symlink", oldMode: "100644", newMode: "120000" });
    expect(file("b/run me.sh")).toMatchObject({ oldMode: "100644", newMode: "100755" });
    expect(diff.files.filter((entry) => entry.binary).map((entry) => entry.path)).toEqual(["image.png"]);
  });

  test.each([
    "--no-prefix",
    "--src-prefix=before/tree/ --dst-prefix=after/",
    "--src-prefix=c/ --dst-prefix=i/",
    "--color",
    "--binary",
    "--stat --summary --raw -p",
  ])("reads the same with %s", (options) => {
    const diff = stageEveryKind();
    expect(readDiff(diff(...options.split(" ")))).toEqual(readDiff(diff()));
  });

  test.each([
    ["with CRLF", (text) => text.replace(/\r?\n/g, "\r\n")],
    ["with a CR before every LF", (text) => text.replaceAll("\n", "\r\n")],
    ["with a BOM", (text) => `\uFEFF${text}`],
    ["by PowerShell", (text) => Buffer.from(`\uFEFF${text.replace(/\r?\n/g, "\r\n")}`, "utf16le")],
    ["without a final newline", (text) => text.slice(0, -1)],
    ["with blank lines trimmed", (text) => text.replaceAll("\n \n", "\n\n")],
    ["in a fence", (text) => `Please review:\n\n\`\`\`diff\n${text}\`\`\`\n- thanks\n`],
    ["indented", (text) => `Please review:\n\n    ${text.replaceAll("\n", "\n    ")}\n- thanks\n`],
  ])("reads the same when saved %s", (_, save) => {
    const text = stageEveryKind()();
    expect(readDiff(save(text))).toEqual(readDiff(text));
  });

  test("keeps colour codes that are a file's content", () => {
    const repo = makeRepository({ "out.txt": "" });
    repo.write({ "out.txt": "\x1b[31mred\x1b[m\n" });
    expect(changedLines(readDiff(repo.git("diff")).files[0])).toEqual(["+1 \x1b[31mred\x1b[m"]);
  });

  test.each(["short", "log"])("reads a submodule with --submodule=%s", (format) => {
    const repo = makeRepository();
    repo.git("update-index", "--add", "--cacheinfo", `160000,${repo.base},my lib`);
    const { files } = readDiff(repo.git("diff", "--cached", `--submodule=${format}`));
    expect(files).toMatchObject([{ path: "my lib", kind: "submodule", status: "added" }]);
  });

  test("says so when a deleted file's content is left out", () => {
    const repo = makeRepository({ "gone.txt": "bye\n" });
    repo.write({ "gone.txt": null });
    expect(readDiff(repo.git("diff", "--irreversible-delete")).unread).toEqual([
      expect.objectContaining({
        code: "diff-unread",
        text: expect.stringContaining("gone.txt"),
        paths: [expect.stringContaining("gone.txt")],
      }),
    ]);
  });

  test.each(["-U0", "-U3"])("gives hunks that apply and revert at exact places with %s", (context) => {
    const before = `\uFEFF${numbered(30)}`;
    const after = `${before.replace("line 2\n", "").replace("line 15\n", "line 15\nnew\n")}last\n`;
    const repo = makeRepository({ "a.cs": before });
    repo.write({ "a.cs": after });
    const [{ hunks }] = readDiff(repo.gitBytes("diff", context)).files;
    const [oldLines, newLines] = [before, after].map((text) => splitLines(decodeText(Buffer.from(text))));
    expect(applyHunks(oldLines, hunks)).toEqual(newLines);
    expect(revertHunks(newLines, hunks)).toEqual(oldLines);
    expect([matchesSide(oldLines, hunks, "old"), matchesSide(newLines, hunks, "new")]).toEqual([true, true]);
    expect([matchesSide(newLines, hunks, "old"), matchesSide(oldLines, hunks, "new")]).toEqual([false, false]);
    expect(matchesSide(oldLines.slice(0, 20), hunks, "old")).toBe(false);
  });
});

test.each(["", " \r\n\n", "\uFEFF"])("blank input %j has no files", (input) => {
  expect(readDiff(input)).toEqual({ files: [], commits: [], unread: [] });
});

test("reads a hunk longer than a call takes arguments", () => {
  const { files } = readDiff(`--- /dev/null\n+++ b/big\n@@ -0,0 +1,200000 @@\n${"+x\n".repeat(200_000)}`);
  expect(applyHunks([], files[0].hunks).length).toBe(200_000);
});
