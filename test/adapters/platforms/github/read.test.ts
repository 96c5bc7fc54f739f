import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { GitHub } from "../../../../src/adapters/platforms/github/client.ts";
import { repositoryOf } from "../../../../src/adapters/platforms/github/platform.ts";
import { readDiff } from "../../../../src/engine/ingest/diff/read-diff.ts";
import { snapshotOfFiles } from "../../../../src/engine/ingest/snapshot/files.ts";
import { hunk } from "../../../support/diffs.ts";
import { hub, read, withHub } from "./support.ts";

withHub();

const open = (options = {}) =>
  hub
    .addRepository("Acme/Shop", { "a.ts": "one\ntwo\n", "b.ts": "b\n" })
    .openPull({ edits: { "a.ts": "one\n2\n" }, ...options });
const isDiff = ({ headers }) => headers.accept.endsWith(".diff");

test("reads a fork's pull request at its head, through the base repository", async () => {
  const pull = open({ fork: true, draft: true, title: "Count" });
  const { pullRequest, diff, snapshot, gaps } = await read({ repo: { fullName: "acme/shop" }, number: 1 });
  expect(pullRequest).toMatchObject({
    repo: "Acme/Shop",
    url: pull.url,
    title: "Count",
    state: "open",
    isDraft: true,
    headSha: pull.headSha,
    baseRef: "main",
    unanchorable: [],
    hasOtherDiff: false,
  });
  expect(diff.files).toMatchObject([{ path: "a.ts", additions: 1, deletions: 1 }]);
  expect(snapshot.list()).toEqual(["a.ts", "b.ts"]);
  expect(await snapshot.read("a.ts")).toBe("one\n2\n");
  expect([gaps, snapshot.gaps, snapshot.hasAllSource]).toEqual([[], [], true]);
});

test("takes 12 requests for an ordinary pull request, four at a time", async () => {
  const pull = open();
  pull.push({ "c.ts": "c\n" });
  pull.repo.commit({ "b.ts": "B\n" });
  let release;
  const crowded = new Promise((resolve) => (release = resolve));
  // Nothing after the first answer is served until four requests wait together.
  hub.intercept = async () => {
    if (hub.requests.length === 5) sleep(30).then(release);
    if (hub.requests.length > 1) await crowded;
  };
  await read(pull);
  expect(hub.requests).toHaveLength(12);
  expect(hub.mostAtOnce).toBe(4);
});

test("starts over when the head moves once", async () => {
  const pull = open();
  hub.intercept = (request) => void (isDiff(request) && pull.commits.length === 1 && pull.push({ "c.ts": "c\n" }));
  const { pullRequest, diff, snapshot } = await read(pull);
  expect(pullRequest.headSha).toBe(pull.headSha);
  expect(diff.files.map(({ path }) => path)).toEqual(["a.ts", "c.ts"]);
  expect(await snapshot.read("c.ts")).toBe("c\n");
});

test("gives up when the head moves twice", async () => {
  const pull = open();
  hub.intercept = (request) => void (isDiff(request) && pull.push({ "c.ts": `${hub.requests.length}\n` }));
  await expect(read(pull)).rejects.toMatchObject({ code: "head_moved", status: 409 });
  expect(hub.requests.filter(isDiff)).toHaveLength(2);
});

test.each(["legacy.tar.gz", "graphql", "check-runs", "compare"])(
  "an abort during %s ends the reading",
  async (part) => {
    const pull = open();
    const abort = new AbortController();
    hub.intercept = ({ path }) => {
      if (!path.includes(part)) return;
      abort.abort();
      return "hang";
    };
    await expect(read(pull, { signal: abort.signal })).rejects.toMatchObject({ name: "AbortError" });
  },
);

test("fails when the diff is cut off", async () => {
  hub.intercept = (request) => (isDiff(request) ? "cut" : undefined);
  await expect(read(open())).rejects.toMatchObject({ code: "github_unavailable", status: 502 });
});

test("refuses a diff over 16 MB, unless the caller sent its own", async () => {
  const pull = open();
  hub.intercept = (request) => (isDiff(request) ? { body: new Uint8Array(17 << 20) } : undefined);
  await expect(read(pull)).rejects.toMatchObject({ code: "diff_too_large", status: 413 });
  const { pullRequest } = await read(pull, { sent: { diff: readDiff(hunk("a.ts", "-two\n+2", 2)) } });
  expect(pullRequest).toMatchObject({ hasOtherDiff: true, staleness: { status: "unavailable" } });
});

test.each([
  ["the same lines with less context", hunk("a.ts", "-two\n+2", 2), false],
  ["other lines", hunk("a.ts", "-two\n+3", 2), true],
  ["another file", hunk("b.ts", "-two\n+2", 2), true],
  ["a further file", hunk("a.ts", "-two\n+2", 2) + hunk("b.ts", "-b\n+B"), true],
])("uses a sent diff with %s", async (_, text, hasOtherDiff) => {
  const { pullRequest, diff } = await read(open(), { sent: { diff: readDiff(text) } });
  expect(pullRequest.hasOtherDiff).toBe(hasOtherDiff);
  expect(diff).toEqual(readDiff(text));
});

test("fetches no files when they were sent or are not wanted", async () => {
  const pull = open();
  const snapshot = await snapshotOfFiles({ "a.ts": "mine" });
  expect((await read(pull, { sent: { snapshot } })).snapshot).toBe(snapshot);
  expect((await read(pull, { wantsSnapshot: false })).snapshot).toBeNull();
  expect(hub.requests.filter(({ path }) => /tarball|trees/.test(path))).toEqual([]);
});

test("tells the head and the state", async () => {
  const pull = open();
  const github = new GitHub({
    apiUrl: hub.url,
    repo: "acme/shop",
    token: hub.token,
    signal: new AbortController().signal,
  });
  expect(await repositoryOf(github).headOf(1)).toBe(pull.headSha);
  pull.close();
  expect((await read(pull)).pullRequest.state).toBe("closed");
  pull.merge();
  expect((await read(pull)).pullRequest.state).toBe("merged");
  await expect(repositoryOf(github).headOf(2)).rejects.toMatchObject({ status: 404 });
});
