import { expect, test } from "vitest";
import { hub, read, withHub } from "./support.ts";

withHub();

const TEXT = Array.from({ length: 30 }, (_, at) => `line ${at}\n`).join("");
const FIXED = TEXT.replace("line 20", "fixed");
const FILES = { "a.ts": TEXT, "b.ts": "b\n", "c.ts": "c\n" };
const open = (edits) => hub.addRepository("acme/shop", FILES).openPull({ edits });
const stalenessOf = async (pull) => (await read(pull, { wantsSnapshot: false })).pullRequest.staleness;

test("a fresh pull request is not behind", async () => {
  expect(await stalenessOf(open({ "a.ts": FIXED }))).toEqual({
    status: "ok",
    value: { behind: 0, moved: [], hasConflicts: false, isRedundant: false },
  });
});

test("counts the base's commits, and finds moved files under either name, and conflicts", async () => {
  const pull = open({ "a.ts": null, "z.ts": TEXT, "b.ts": "ours\n", "c.ts": "ours\n" });
  pull.repo.commit({ "a.ts": FIXED });
  pull.repo.commit({ "b.ts": null, "y.ts": "b\n", "z.txt": "other\n" });
  pull.repo.commit({ "y.ts": "b\n", "z.ts": "theirs\n" });
  expect((await stalenessOf(pull)).value).toEqual({
    behind: 3,
    moved: ["b.ts", "z.ts"],
    hasConflicts: true,
    isRedundant: false,
  });
});

test("compares with a base whose name needs encoding", async () => {
  const repo = hub.addRepository("acme/shop", FILES);
  repo.commit({ "b.ts": "1\n" }, { branch: "release/1#2" });
  const pull = repo.openPull({ base: "release/1#2", edits: { "a.ts": FIXED } });
  repo.commit({ "a.ts": FIXED }, { branch: "release/1#2" });
  expect((await stalenessOf(pull)).value).toMatchObject({ behind: 1, moved: ["a.ts"], isRedundant: true });
});

test("settles a list of 300 files from the trees, or says that it cannot", async () => {
  const pull = open({ "a.ts": FIXED, "b.ts": "ours\n" });
  const noise = Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`0/${at}`, `${at}`]));
  pull.repo.commit({ ...noise, "a.ts": `top\n${TEXT}` });
  expect((await stalenessOf(pull)).value.moved).toEqual(["a.ts"]);
  hub.limits.treeEntries = 100;
  expect((await stalenessOf(pull)).status).toBe("unavailable");
});

test.each([
  ["the same files", { "a.ts": FIXED, "b.ts": null }, true],
  ["the same hunks among others", { "a.ts": `top\n${FIXED}`, "b.ts": null }, true],
  ["only one of the files", { "a.ts": FIXED }, false],
  ["another change to a file", { "a.ts": TEXT.replace("line 20", "other"), "b.ts": null }, false],
  ["the same line elsewhere", { "a.ts": TEXT.replace("line 5", "fixed"), "b.ts": null }, false],
  ["an edit of the deleted file", { "a.ts": FIXED, "b.ts": "b\nmore\n" }, false],
])("a base with %s", async (_, edits, isRedundant) => {
  const pull = open({ "a.ts": FIXED, "b.ts": null });
  pull.repo.commit(edits);
  expect((await stalenessOf(pull)).value.isRedundant).toBe(isRedundant);
});

test("a file that the base has emptied is not one that it has deleted", async () => {
  const pull = open({ "b.ts": null });
  pull.repo.commit({ "b.ts": "" });
  expect((await stalenessOf(pull)).value.isRedundant).toBe(false);
});

test("a head that the base holds is redundant, unless the pull request is merged", async () => {
  const pull = open({ "a.ts": FIXED });
  pull.repo.git.setRef("refs/heads/main", pull.headSha);
  expect((await stalenessOf(pull)).value.isRedundant).toBe(true);
  pull.merge();
  expect(await stalenessOf(pull)).toEqual({ status: "empty" });
});

test("a comparison that fails does not fail the reading", async () => {
  hub.intercept = ({ path }) => (path.includes("/compare/") ? { status: 404 } : undefined);
  expect(await stalenessOf(open({ "a.ts": FIXED }))).toEqual({
    status: "unavailable",
    reason: "GitHub does not have this, or does not show it to the token.",
  });
});
