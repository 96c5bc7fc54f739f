import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { readDiff } from "../../../../src/engine/ingest/diff/read-diff.ts";
import { FAKE_TOKEN } from "../../../support/diffs.ts";
import { hub, read, withHub } from "./support.ts";

withHub();

const lines = (name, count = 30) => Array.from({ length: count }, (_, at) => `${name} line ${at}\n`).join("");
const many = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`f/${at}.ts`, `${at}\n`]));
const open = (files, edits) => hub.addRepository("acme/shop", files, { private: false }).openPull({ edits });
const essence = ({ files }) =>
  files.map(({ oldMode, newMode, oldBlob, hunks, ...file }) => ({
    ...file,
    hunks: hunks.map((hunk) => ({ ...hunk, section: "" })),
  }));
const SECRET = `const token = "${FAKE_TOKEN}";`;

test.each([
  ["with patches", 500_000, {}],
  ["without patches", 0, {}],
  ["without patches or a tarball", 0, { wantsSnapshot: false }],
  ["without patches or a token", 0, { token: null }],
])("makes the same diff from the list of files, %s", async (_, patchBytes, options) => {
  const odd = 'x b/größe "1"\t#?.ts ';
  const pull = open(
    {
      [odd]: lines("odd"),
      "old.ts": lines("old"),
      "same.ts": lines("same"),
      "gone.ts": lines("gone"),
      "crlf.ts": "a\r\nb",
      "data.bin": Buffer.of(0, 1, 0, 0, 0),
    },
    {
      [odd]: lines("odd").replace("line 9", "row 9"),
      "old.ts": null,
      "new.ts": lines("old").replace("line 20", "row 20"),
      "same.ts": null,
      "moved.ts": lines("same"),
      "gone.ts": null,
      "crlf.ts": "a\r\nc",
      "added.ts": "-- a\n++ b\ndiff --git a b\n",
      "empty.ts": "",
      "data.bin": Buffer.of(0, 2, 0, 0, 0),
      "logo.png": Buffer.of(0, 3),
    },
  );
  pull.repo.commit({ "gone.ts": "the base has moved on\n" });
  const whole = await read(pull);
  Object.assign(hub.limits, { diffFiles: 1, patchBytes });
  const paged = await read(pull, options);
  expect(whole.diff.files).toHaveLength(9);
  expect(essence(paged.diff)).toEqual(essence(whole.diff));
  expect(paged.gaps).toEqual([]);
  expect(whole.pullRequest.unanchorable).toEqual(["data.bin", "empty.ts", "logo.png", "moved.ts"]);
  expect(paged.pullRequest.unanchorable).toEqual(
    patchBytes ? whole.pullRequest.unanchorable : whole.diff.files.map(({ path }) => path),
  );
});

test("rebuilds an added file from the tarball, with no request of its own", async () => {
  Object.assign(hub.limits, { diffFiles: 0, patchBytes: 0 });
  const { diff } = await read(open({ "a.ts": "" }, { "b.ts": lines("b") }));
  expect(diff.files[0].hunks[0].lines).toHaveLength(30);
  expect(JSON.stringify(hub.requests)).not.toContain("b.ts");
});

test("names what it cannot rebuild, and only a lock file leaves the review whole", async () => {
  Object.assign(hub.limits, { diffFiles: 0, patchBytes: 0 });
  const { gaps, pullRequest } = await read(
    open({ "a.ts": "" }, { "yarn.lock": lines("lock"), "huge.ts": lines("huge", 80_000) }),
  );
  expect(gaps).toEqual([
    { code: "diff-unread", paths: ["huge.ts"], text: expect.stringContaining("`huge.ts`"), unfinished: true },
    { code: "file-skipped", paths: ["yarn.lock"], text: expect.stringContaining("`yarn.lock`"), unfinished: false },
  ]);
  expect(pullRequest.unanchorable).toEqual(["huge.ts", "yarn.lock"]);
});

test("rebuilds a file that is changed in two places as git would show it", async () => {
  const pull = open({ "a.ts": lines("a") }, { "a.ts": `first\n${lines("a")}last\n` });
  const shown = (await read(pull)).diff.files[0].hunks;
  Object.assign(hub.limits, { diffFiles: 0, patchBytes: 0 });
  const { diff, gaps } = await read(pull);
  expect([diff.files[0].hunks, gaps]).toEqual([shown.map((hunk) => ({ ...hunk, section: "" })), []]);
});

test("names a file whose sides differ too much to be compared", async () => {
  Object.assign(hub.limits, { diffFiles: 0, patchBytes: 0 });
  const { gaps } = await read(open({ "a.ts": "a\n".repeat(1500) }, { "a.ts": "b\n".repeat(1500) }));
  expect(gaps).toEqual([
    { code: "diff-unread", paths: ["a.ts"], text: expect.stringContaining("`a.ts`"), unfinished: true },
  ]);
});

test("reads pages four at a time, and counts the files past GitHub's 3,000", async () => {
  const pull = open({ "a.ts": "" }, many(3002));
  hub.intercept = () => sleep(20);
  const { diff, gaps } = await read(pull, { wantsSnapshot: false });
  expect(diff.files).toHaveLength(3000);
  expect(gaps).toEqual([
    { code: "diff-unread", paths: [], text: expect.stringContaining("2 more files"), unfinished: true },
  ]);
  expect(hub.requests.filter(({ path }) => path.includes("/files?"))).toHaveLength(30);
  expect(hub.mostAtOnce).toBe(4);
});

test("refuses pages that hold over 16 MB, and asks for no more of them", async () => {
  const pull = open({ "a.ts": "" }, many(3000));
  const file = { filename: "a", status: "added", sha: null, additions: 1, deletions: 0, patch: "x".repeat(6 << 20) };
  hub.intercept = ({ path }) => (path.includes("/files?") ? { body: [file] } : undefined);
  await expect(read(pull, { wantsSnapshot: false })).rejects.toMatchObject({ status: 413 });
  await sleep(200);
  expect(hub.requests.filter(({ path }) => path.includes("/files?")).length).toBeLessThan(15);
});

test("keeps a secret that a later commit removes, also with its file", async () => {
  const pull = open(
    { "a.ts": "a\n", "b.ts": "b\n" },
    { "a.ts": `a\n${SECRET}\n`, "b.ts": `${SECRET}\nb\n`, "key.ts": `${SECRET}\n`, "notes.txt": "draft\n" },
  );
  const transient = (line) => expect.arrayContaining([{ text: SECRET, line, commit: pull.previousSha.slice(0, 7) }]);
  pull.push({ "a.ts": "a\nsafe\n", "b.ts": "b\n", "key.ts": null, "notes.txt": null });
  const { diff, pullRequest, gaps } = await read(pull);
  expect(diff.files).toMatchObject([
    { path: "a.ts", additions: 1, deletions: 0, transient: transient(2) },
    { path: "b.ts", status: "modified", hunks: [], additions: 0, transient: transient(1) },
    { path: "key.ts", status: "deleted", hunks: [], additions: 0, transient: transient(1) },
  ]);
  expect([pullRequest.unanchorable, gaps]).toEqual([["b.ts", "key.ts"], []]);

  const series = readDiff(pull.repo.git.bytes(["format-patch", "--stdout", `main..${pull.headSha}`]));
  expect((await read(pull, { sent: { diff: series } })).pullRequest.hasOtherDiff).toBe(false);
});

test("keeps a secret that is removed after a merge of the base", async () => {
  const { repo, headSha } = open({ "a.ts": lines("a") }, { "a.ts": `${lines("a")}${SECRET}\n` });
  const tip = repo.commit({ "a.ts": `top\n${lines("a")}` });
  const head = repo.git.commitTree(repo.git.mergedTree(headSha, tip), [headSha, tip], "Merge main", "author");
  const pull = repo.openPull({ head });
  pull.push({ "a.ts": `top\n${lines("a")}safe\n` });
  expect((await read(pull)).diff.files).toMatchObject([
    { transient: expect.arrayContaining([{ text: SECRET, line: 31, commit: headSha.slice(0, 7) }]) },
  ]);
});

test("reads the commits one by one when the series fails, and is incomplete when that fails too", async () => {
  const pull = open({ "a.ts": "a\n" }, { "a.ts": `${SECRET}\n` });
  hub.intercept = ({ headers }) => (headers.accept.endsWith(".patch") ? { status: 500 } : undefined);
  expect((await read(pull)).gaps).toEqual([]);
  pull.push({ "a.ts": "c\n" });
  expect(await read(pull)).toMatchObject({ gaps: [], diff: { files: [{ transient: [{ text: SECRET }] }] } });
  let diffs = 0;
  hub.intercept = ({ headers: { accept } }) =>
    accept.endsWith(".patch") || (accept.endsWith(".diff") && ++diffs > 1) ? { status: 500 } : undefined;
  expect((await read(pull)).gaps).toEqual([
    { code: "commits-unread", paths: [], text: expect.stringContaining("secret"), unfinished: true },
  ]);
});

test.each([500, 503])("a large diff that is answered with %i is read from the list of files", async (diffRefusal) => {
  const pull = open({ "a.ts": "a\n" }, many(3));
  Object.assign(hub.limits, { diffFiles: 1, diffRefusal });
  const { diff, gaps } = await read(pull);
  expect([diff.files.map(({ additions }) => additions), gaps]).toEqual([[1, 1, 1], []]);
});

test("a patch that does not fit the memory is named, and the others are read", async () => {
  const pull = open({ "a.ts": "a\n" }, { "big.ts": lines("big", 5000), "small.ts": "b\n" });
  const { diff, gaps } = await read(pull, { roomBytes: 300_000, wantsSnapshot: false });
  expect(diff.files.map(({ path, hunks }) => [path, hunks.length])).toEqual([
    ["big.ts", 0],
    ["small.ts", 1],
  ]);
  expect(gaps).toMatchObject([{ code: "diff-unread", paths: ["big.ts"], unfinished: true }]);
});

test("commits that do not fit the memory are named as unread", async () => {
  const pull = open({ "a.ts": "a\n" }, { "big.ts": lines("big", 5000) });
  pull.push({ "big.ts": "b\n" });
  const { gaps } = await read(pull, { roomBytes: 300_000, wantsSnapshot: false });
  expect(gaps).toMatchObject([{ code: "commits-unread" }]);
});
