import { expect, onTestFinished, test } from "vitest";
import { Linear } from "../../../../src/adapters/linear/linear.ts";
import { marked } from "../../../../src/service/publish/markers.ts";
import { FAKE_TOKEN } from "../../../support/diffs.ts";
import { startLinear } from "../../../support/linear.ts";
import { hub, read, withHub } from "./support.ts";

withHub();

const OURS = marked({ v: 1, finding: "f", rule: "r" }, "Ours");
const repository = () => hub.addRepository("acme/shop", { "a.ts": "a\n", "b.ts": "b\n" }, { private: false });
const open = (options = {}, repo = repository()) => repo.openPull({ edits: { "a.ts": "1\n2\n" }, ...options });
const contextOf = async (pull, options) => (await read(pull, { wantsSnapshot: false, ...options })).pullRequest.context;
const statuses = (context) => Object.fromEntries(Object.entries(context).map(([name, { status }]) => [name, status]));

function discussed() {
  const repo = repository();
  repo.addIssue({ title: "Count", body: "## Done when\r\n- it counts\r\n" });
  const pull = open(
    {
      body: "<!-- Say why.\r\nFixes #99 -->\r\nFixes #1",
      message: "Count\n\nBecause.",
      association: "FIRST_TIME_CONTRIBUTOR",
    },
    repo,
  );
  pull.addReview({ body: "Looks odd" });
  pull.addReview({ body: "", state: "APPROVED" });
  pull.addReview({ body: "My draft", state: "PENDING", author: "reviewer" });
  pull.addReview({ body: OURS });
  pull.addComment({ body: "Coverage fell", author: "cover", isBot: true });
  pull.addComment({ body: OURS });
  pull.addThread({ path: "a.ts", line: 1, body: "Why?" });
  pull.addCheck({ name: "unit", conclusion: "timed_out", title: "Too slow" });
  pull.addCheck({ name: "lint" });
  pull.addCheck({ name: "docs", conclusion: "skipped" });
  repo.addStatus(pull.headSha, { context: "ci", state: "success", description: "Fine" });
  repo.addStatus(pull.headSha, { context: "deep-review", state: "failure" });
  return pull;
}

test("tells what is empty from what is there", async () => {
  const context = await contextOf(open({ body: "<!-- Template -->", author: "reviewer" }));
  expect(statuses(context)).toEqual({
    description: "empty",
    ticket: "empty",
    commits: "ok",
    checks: "empty",
    reviews: "empty",
    threads: "empty",
    similar: "empty",
    authorship: "ok",
  });
  expect(context.authorship.value).toEqual({ author: "reviewer", isFirstContribution: false, isAsker: true });
});

test.each([
  ["with", {}],
  ["without", { token: null }],
])("reads the discussion %s a token, leaving out drafts and our own", async (_, options) => {
  const pull = discussed();
  expect(await contextOf(pull, options)).toMatchObject({
    description: { value: "Fixes #1" },
    ticket: { value: { id: "#1", title: "Count", acceptanceCriteria: ["it counts"] } },
    commits: { value: [{ id: pull.headSha, subject: "Count" }] },
    checks: {
      value: [
        { name: "unit", result: "failed", summary: "Too slow" },
        { name: "lint", result: "pending", summary: "" },
        { name: "docs", result: "skipped", summary: "" },
        { name: "ci", result: "passed", summary: "Fine" },
      ],
    },
    reviews: {
      value: [
        { author: "colleague", isBot: false, body: "Looks odd", url: pull.reviews[0].url },
        { author: "cover", isBot: true, body: "Coverage fell" },
      ],
    },
    authorship: { value: { author: "author", isFirstContribution: true, isAsker: false } },
  });
});

test("says what needs a token", async () => {
  const { threads, similar } = await contextOf(discussed(), { token: null });
  expect([threads, similar]).toEqual(
    Array(2).fill({ status: "unavailable", reason: "GitHub does not show this without a token." }),
  );
  expect(hub.requests.filter(({ method }) => method === "POST")).toEqual([]);
});

test.each([
  ["graphql", ["threads", "similar", "authorship"]],
  ["graphql|/reviews", ["reviews", "threads", "similar", "authorship"]],
  ["check-runs", ["checks"]],
  ["/status", []],
])("a refusal of %s costs only its own parts", async (refused, lost) => {
  const pull = discussed();
  hub.intercept = ({ path }) => (path.match(refused) ? { status: 403, body: { message: "Their words" } } : undefined);
  const failed = Object.entries(await contextOf(pull)).filter(([, { status }]) => status === "unavailable");
  expect(failed.map(([name]) => name)).toEqual(lost);
  for (const [name, { reason }] of failed)
    expect(reason).toMatch(name === "authorship" ? /whose token/ : /lacks the permission/);
});

test("reads open, resolved and outdated threads, but not ours", async () => {
  const pull = open();
  pull.addThread({ path: "a.ts", line: 1, body: "Moved", resolved: true, replies: ["Done"] });
  pull.addThread({ path: "a.ts", line: 2, body: "Changed" });
  pull.addThread({ path: "a.ts", line: 1, body: OURS, replies: ["No"] });
  pull.push({ "a.ts": "0\n1\n" });
  expect((await contextOf(pull)).threads.value).toMatchObject([
    { path: "a.ts", line: 2, isResolved: true, isOutdated: false, comments: [{ body: "Moved" }, { body: "Done" }] },
    { line: 2, isResolved: false, isOutdated: true },
  ]);
});

test("pages through 300 threads and no more", async () => {
  const pull = open();
  for (let at = 0; at < 310; at++) pull.addThread({ path: "a.ts", line: 1, body: `${at}` });
  const { value } = (await contextOf(pull)).threads;
  expect([value.length, value.at(-1).comments[0].body]).toEqual([300, "299"]);
});

test("finds five merged pull requests on the same files, those sharing most first", async () => {
  const repo = repository();
  repo.openPull({ edits: { "a.ts": "both\n", "b.ts": "both\n" } }).merge();
  for (const at of [2, 3, 4, 5, 6]) repo.openPull({ edits: { "a.ts": `${at}\n` } }).merge();
  repo.openPull({ edits: { "c.ts": "elsewhere\n" } }).merge();
  repo.openPull({ edits: { "a.ts": "unmerged\n" } });
  const pull = open({ edits: { "a.ts": "x\n", "b.ts": "x\n" } }, repo);
  pull.merge();
  expect((await contextOf(pull)).similar.value.map(({ number }) => number)).toEqual([1, 6, 5, 4, 3]);
});

test("shortens long text without cutting a secret in half", async () => {
  const { value } = (await contextOf(open({ body: `${"word ".repeat(3196)}${FAKE_TOKEN} end` }))).description;
  expect(value).toBe(`${"word ".repeat(3196).trim()}…`);
});

test("follows no closing word into another repository", async () => {
  expect((await contextOf(open({ body: "Fixes acme/secret#1" }))).ticket).toEqual({ status: "empty" });
});

test("prefers Linear's ticket, and does without Linear when it fails", async () => {
  const tracker = await startLinear();
  onTestFinished(tracker.stop);
  const linear = new Linear({ apiKey: tracker.apiKey, apiUrl: tracker.url, signal: new AbortController().signal });
  const pull = discussed();
  pull.repo.private = true;
  expect((await contextOf(pull, { tracker: linear })).ticket.value.id).toBe("#1");
  tracker.addIssue({ id: "ENG-1", title: "Count", pullRequestUrls: [pull.url] });
  expect((await contextOf(pull, { tracker: linear })).ticket.value.id).toBe("ENG-1");
  tracker.intercept = () => ({ status: 503 });
  expect((await contextOf(pull, { tracker: linear })).ticket.value.id).toBe("#1");
  pull.body = null;
  expect((await contextOf(pull, { tracker: linear })).ticket).toEqual({
    status: "unavailable",
    reason: "Linear answered with status 503.",
  });
  expect(tracker.violations).toEqual([]);
});
