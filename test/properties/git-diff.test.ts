import { chmodSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applyHunks, matchesSide, revertHunks } from "../../src/engine/ingest/diff/apply.ts";
import { readDiff } from "../../src/engine/ingest/diff/read-diff.ts";
import { splitLines } from "../../src/shared/text.ts";
import { makeRepository } from "../support/git.ts";
import { runs } from "./runs.ts";
import { file, lines, pathOf, textOf } from "./trees.ts";

const fate = fc.record({
  path: pathOf(),
  newPath: pathOf(),
  before: file,
  kind: fc.constantFrom("edit", "edit", "add", "delete", "rename", "copy", "mode", "newline"),
  splice: fc.tuple(
    fc.nat(25),
    fc.nat(3),
    lines.map((all) => all.slice(0, 2)),
  ),
});

function treesOf(fates) {
  const [old, now] = [new Map(), new Map()];
  for (const {
    path,
    newPath,
    before,
    kind,
    splice: [at, count, added],
  } of fates) {
    const edited = { ...before, lines: before.lines.toSpliced(at, count, ...added) };
    if (kind !== "add") old.set(path, before);
    if (kind === "add" || kind === "edit") now.set(path, edited);
    if (kind === "copy") now.set(path, before);
    if (kind === "rename" || kind === "copy") now.set(newPath, edited);
    if (kind === "mode") now.set(path, { ...before, isExecutable: !before.isExecutable });
    if (kind === "newline") now.set(path, { ...before, isOpenEnded: !before.isOpenEnded });
  }
  return [old, now];
}

const plainly = (tree) =>
  new Map([...tree].map(([path, one]) => [path, { lines: splitLines(textOf(one)), isExecutable: one.isExecutable }]));

function applied(old, files) {
  const tree = new Map(old);
  for (const { status, oldPath, path } of files)
    if (status === "renamed" || status === "deleted") tree.delete(oldPath ?? path);
  for (const { status, oldPath, path, hunks, newMode } of files) {
    const before = status === "added" ? { lines: [] } : old.get(oldPath ?? path);
    const after = applyHunks(before.lines, hunks);
    expect([matchesSide(before.lines, hunks, "old"), revertHunks(after, hunks)]).toEqual([true, before.lines]);
    if (status === "deleted") expect(after).toEqual([]);
    else tree.set(path, { lines: after, isExecutable: newMode ? newMode === "100755" : before.isExecutable });
  }
  return tree;
}

test("git's diff of two trees, read and applied to the first, gives the second", () => {
  const { dir, git, gitBytes, write } = makeRepository();
  const store = (tree) => {
    for (const name of readdirSync(dir)) if (name !== ".git") rmSync(join(dir, name), { recursive: true });
    for (const [path, one] of tree) {
      write({ [path]: textOf(one) });
      chmodSync(join(dir, path), one.isExecutable ? 0o755 : 0o644);
    }
    git("add", "--all");
    return git("write-tree").trim();
  };
  const flags = fc.constantFrom("-M", "-M -U0", "--no-renames", "-C --find-copies-harder", "-M --color", "-M -U9");
  const property = fc.property(fc.array(fate, { maxLength: 8 }), flags, fc.boolean(), (fates, flag, quotes) => {
    const [old, now] = treesOf(fates);
    const diff = readDiff(
      gitBytes("-c", `core.quotePath=${quotes}`, "diff", ...flag.split(" "), store(old), store(now)),
    );
    expect(diff.unread).toEqual([]);
    expect(applied(plainly(old), diff.files)).toEqual(plainly(now));
  });
  fc.assert(property, runs(40));
});
