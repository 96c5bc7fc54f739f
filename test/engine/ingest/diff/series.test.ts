import fc from "fast-check";
import { expect, test } from "vitest";
import { applyHunks, matchesSide, revertHunks } from "../../../../src/engine/ingest/diff/apply.ts";
import { readDiff } from "../../../../src/engine/ingest/diff/read-diff.ts";
import { splitLines } from "../../../../src/shared/text.ts";
import { makeRepository } from "../../../support/git.ts";
import { describeWith } from "../../../support/programs.ts";
import { changedLines, numbered, outline } from "./support.ts";

const SUBJECT = "Añadir a key, under a subject that is long enough for a mail header to fold it in two";
const BODY = `As before:
--- not a file
diff is a word
---
diff --git a/phantom b/phantom
--- a/phantom
+++ b/phantom
@@ -1 +1 @@
-a
+b`;

function makeSeries() {
  const text = numbered(20);
  const repo = makeRepository({ "a.txt": text });
  const leak = repo.commit({ "a.txt": `${text}key\nkept\n`, "temp.env": "token\n" }, `${SUBJECT}\n\n${BODY}\n`);
  repo.commit({ "a.txt": null, "b.txt": `top\n${text}key\nkept\n` }, "Move");
  repo.commit({ "b.txt": `top\n${text}kept\n`, "temp.env": null }, "Clean up");
  return { repo, leak: leak.slice(0, 7) };
}

describeWith("git", "a series", () => {
  test.each([
    "log -p",
    "log -p --reverse",
    "log -p --oneline --decorate",
    "log -p --oneline --reverse -U0",
    "log -p --stat --decorate --color",
    "log -p --format=fuller",
    "log -p --format=raw",
    "log -p --format=email",
    "format-patch --stdout",
    "format-patch --stdout --cover-letter --base=HEAD~3",
    "format-patch --stdout --no-stat --no-signature",
    "format-patch --stdout --attach",
  ])("from git %s is one net change", (command) => {
    const { repo, leak } = makeSeries();
    const diff = readDiff(repo.gitBytes(...command.split(" "), `${repo.base}..HEAD`));
    const [moved, temporary] = diff.files.toSorted((left, right) => left.path.localeCompare(right.path));
    expect(outline(diff)).toEqual(["deleted temp.env +1 -1", "renamed a.txt > b.txt +3 -1"]);
    expect(changedLines(moved)).toEqual(["+1 top", "+22 kept"]);
    expect(moved.transient).toEqual([{ text: "key", line: 21, commit: leak }]);
    expect(temporary).toMatchObject({ hunks: [], transient: [{ text: "token", line: 1, commit: leak }] });
    expect(diff.commits.map((commit) => commit.subject)).toEqual([SUBJECT, "Move", "Clean up"]);
  });

  test.each(["log -p", "format-patch --stdout"])("from git %s keeps a message that quotes a diff", (command) => {
    const { repo } = makeSeries();
    const diff = readDiff(repo.git(...command.split(" "), `${repo.base}..HEAD`));
    expect(diff.commits[0].body).toBe(BODY);
    expect(diff.unread).toEqual([]);
  });

  test("with a revert is ordered by its dates, or says that its order is assumed", () => {
    const repo = makeRepository({ "a.txt": "a\nb\n" });
    repo.commit({ "a.txt": "a\nkey\n" });
    repo.commit({ "a.txt": "a\nb\n" });
    const reversed = readDiff(repo.git("log", "-p", "-2", "--reverse"));
    expect(reversed).toMatchObject({ files: [{ hunks: [], transient: [{ text: "key" }] }], unread: [] });
    expect(readDiff(repo.git("log", "-p", "-2", "--oneline")).unread.map(({ text }) => text)).toEqual([
      expect.stringContaining("newest first"),
    ]);
  });

  test("with side branches keeps every line and says that it could not be composed", () => {
    const text = numbered(30);
    const repo = makeRepository({ "a.txt": text });
    repo.commit({ "a.txt": `top\n${text}` });
    repo.git("switch", "--create", "side", repo.base);
    repo.commit({ "a.txt": `${text}bottom\n` });
    repo.git("merge", "main", "--no-edit");
    const { files, unread } = readDiff(repo.git("log", "-p", `${repo.base}..`));
    expect(files).toMatchObject([{ uncomposed: true }]);
    expect(changedLines(files[0])).toEqual(["+1 top", "+31 bottom"]);
    expect(unread).toEqual([
      expect.objectContaining({
        code: "diff-unread",
        text: expect.stringContaining("a.txt"),
        paths: [expect.stringContaining("a.txt")],
      }),
    ]);
  });

  test("keeps the history of a path that a rename takes over", () => {
    const repo = makeRepository({ "a.txt": numbered(9) });
    repo.commit({ "b.txt": "token\n" });
    repo.commit({ "b.txt": null });
    repo.commit({ "a.txt": null, "b.txt": numbered(9) });
    const diff = readDiff(repo.git("log", "-p", "-3"));
    expect(outline(diff)).toEqual(["renamed a.txt > b.txt +1 -1"]);
    expect(diff.files[0].transient).toMatchObject([{ text: "token" }]);
  });

  test("applied to the first tree gives the last", () => {
    const splice = fc.tuple(
      fc.nat(30),
      fc.nat(3),
      fc.array(fc.constantFrom("", "x", "y", "-- ", "++ z"), { maxLength: 3 }),
    );
    const commit = fc.record({ splices: fc.array(splice, { minLength: 1, maxLength: 3 }), renames: fc.boolean() });
    const command = fc.constantFrom("log -p", "log -p --reverse", "format-patch --stdout");
    const property = fc.property(fc.array(commit, { minLength: 2, maxLength: 5 }), command, fc.nat(3), checkSeries);
    fc.assert(property, { seed: 7, numRuns: 25 });
  });
});

function checkSeries(commits, command, context) {
  const first = splitLines(numbered(30, "a fairly long line"));
  const last = first.slice();
  let path = "start.txt";
  const repo = makeRepository({ [path]: `${first.join("\n")}\n` });
  for (const [index, { splices, renames }] of commits.entries()) {
    for (const [at, count, lines] of splices) last.splice(at, count, ...lines);
    last.splice(splices[0][0], 0, `commit ${index}`);
    repo.write({ [path]: null });
    if (renames) path = `name${index}.txt`;
    repo.commit({ [path]: `${last.join("\n")}\n` });
  }
  const { files, unread } = readDiff(repo.git(...command.split(" "), "-M10%", `-U${context}`, `${repo.base}..`));
  expect({ files, unread }).toMatchObject({ files: [{ path }], unread: [] });
  const [{ hunks }] = files;
  expect(applyHunks(first, hunks)).toEqual(last);
  expect(revertHunks(last, hunks)).toEqual(first);
  expect(matchesSide(first, hunks, "old") && matchesSide(last, hunks, "new")).toBe(true);
}

test("plain diffs of one path are composed if they agree, and kept side by side if not", () => {
  const patch = (from, to) => `--- a/f\n+++ b/f\n@@ -1 +1 @@\n-${from}\n+${to}\n`;
  const [agreeing] = readDiff(patch("a", "b") + patch("b", "c")).files;
  expect(changedLines(agreeing)).toEqual(["-1 a", "+1 c"]);
  expect(agreeing.transient).toEqual([{ text: "b", line: 1, commit: "patch 1" }]);
  const clashing = readDiff(patch("a", "b") + patch("x", "y"));
  expect(changedLines(clashing.files[0])).toEqual(["-1 a", "+1 b", "-1 x", "+1 y"]);
  expect(clashing.unread).toHaveLength(1);
});
