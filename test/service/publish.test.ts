import { expect, test } from "vitest";
import { marked } from "../../src/service/publish/markers.ts";
import { INJECTION } from "../support/diffs.ts";
import { logOf, resultAt } from "../support/sarif.ts";
import { DROP, INJECTED, orders, SAFE, SWALLOWED } from "../support/shop.ts";
import { withGitHub } from "./support.ts";

const rig = withGitHub();
const ruleOf = ({ comments }) => /"rule":"([\w-]+)"/.exec(comments[0].body)?.[1];
const threadsOf = (pull, rules = /sql-injection|swallowed-error/) =>
  pull.threads
    .filter((thread) => rules.test(ruleOf(thread)))
    .map((thread) => `${ruleOf(thread)} ${thread.isResolved ? "resolved" : "open"}`);
const isReviewPost = ({ method, path }) => method === "POST" && path.endsWith("/reviews");

test("a dry run writes nothing, and shows exactly what confirming then posts", async () => {
  const pull = rig.repo.openPull({ edits: orders(INJECTED, SWALLOWED) });
  const { id } = await rig.review(pull);
  const dry = await rig.call(`${id}/publish`, {});
  expect([dry.dry_run, dry.posted, rig.writes()]).toEqual([true, false, []]);
  expect(dry.payload).toMatchObject({
    commit_id: pull.headSha,
    event: "COMMENT",
    body: expect.stringMatching(/^<!--.*-->\n\*\*TL;DR: BLOCK/),
  });
  expect(dry.payload.comments[0]).toMatchObject({
    path: "src/orders.ts",
    line: 4,
    side: "RIGHT",
    body: expect.stringContaining("**[Blocking]**"),
  });

  const done = await rig.call(`${id}/publish`, { confirm: true });
  expect(done).toMatchObject({ posted: true, url: pull.reviews[0].url });
  expect(rig.writes().map(({ body }) => body)).toEqual([dry.payload, dry.commit_status]);
  expect(rig.stateOf(pull)).toBe("failure");
});

test("publishing twice, twice at once, or two reviews of one head at once, posts once", async () => {
  const pull = rig.repo.openPull({ edits: orders(INJECTED) });
  const [first, second] = [await rig.review(pull), await rig.review(pull)];
  const answers = await Promise.all(
    [first, first, second].map(({ id }) => rig.call(`${id}/publish`, { confirm: true })),
  );
  answers.push(await rig.call(`${first.id}/publish`, { confirm: true }));
  expect(answers.map(({ http, posted }) => [http, posted]).sort()).toEqual([
    ...Array(3).fill([200, false]),
    [200, true],
  ]);
  expect(new Set(answers.map(({ url }) => url))).toEqual(new Set(pull.reviews.map(({ url }) => url)));
});

test("a post whose answer is lost is an error, and is not made again", async () => {
  const pull = rig.repo.openPull({ edits: orders(INJECTED) });
  const { id } = await rig.review(pull);
  rig.github.intercept = (request) => (isReviewPost(request) ? "cut" : undefined);
  expect((await rig.call(`${id}/publish`, { confirm: true })).http).toBe(502);
  expect(await rig.call(`${id}/publish`, { confirm: true })).toMatchObject({ http: 200, posted: false });
  expect([pull.reviews.length, rig.stateOf(pull)]).toEqual([1, "failure"]);
});

test("after a push only new findings are posted, fixed ones are resolved, and one that comes back is posted again", async () => {
  const pull = rig.repo.openPull({ edits: orders(INJECTED) });
  await rig.publish(pull);
  pull.push(orders(INJECTED, SWALLOWED));
  await rig.publish(pull);
  expect(threadsOf(pull)).toEqual(["sql-injection open", "swallowed-error open"]);

  pull.push({ "README.md": "# The shop\n" });
  expect(await rig.publish(pull)).toMatchObject({ posted: false, commit_status: { state: "failure" } });
  pull.push(orders(SAFE, SWALLOWED));
  expect((await rig.publish(pull)).payload.body).toMatch(/0 new, \d fixed/);
  expect([threadsOf(pull), rig.stateOf(pull)]).toEqual([["sql-injection resolved", "swallowed-error open"], "success"]);

  pull.push(orders(INJECTED, SWALLOWED));
  await rig.publish(pull);
  expect(threadsOf(pull)).toEqual(["sql-injection resolved", "swallowed-error open", "sql-injection open"]);
});

test("a review that did not look for a finding neither resolves its thread nor lets it be posted again", async () => {
  const pull = rig.repo.openPull({ edits: orders(INJECTED) });
  await rig.publish(pull);
  const partial = await rig.review(pull, "specialists=documentation");
  await rig.call(`${partial.id}/publish`, { confirm: true });
  await rig.publish(pull);
  expect(threadsOf(pull)).toEqual(["sql-injection open"]);
});

test("another tool's thread is resolved only by a review that has all of that tool's results", async () => {
  const pull = rig.repo.openPull({ edits: { "src/rate.ts": "export const rate = 1;\n" } });
  const publish = async (sarif) => {
    const { id } = await rig.service.review({ pr: pull.ref, sarif });
    await rig.call(`${id}/publish`, { confirm: true });
    return pull.threads.map(({ isResolved }) => isResolved);
  };
  const found = logOf([resultAt("src/rate.ts", 1, { properties: { "security-severity": "8" } })]);
  expect([await publish(found), rig.stateOf(pull)]).toEqual([[false], "failure"]);
  expect(pull.threads[0].comments[0].body).toContain("Reported by `Lint R1`");
  const failed = logOf([], { invocations: [{ executionSuccessful: false }] });
  const another = logOf([], { tool: { driver: { name: "Other" } } });
  for (const sarif of [undefined, another, failed, logOf([resultAt("lost.ts", 1)]), found])
    expect(await publish(sarif)).toEqual([false]);
  expect(await publish(logOf([]))).toEqual([true]);
});

test.each(["cleared", "gone"])(
  "a review without the logs keeps the status red until a tool's finding is %s",
  async (end) => {
    const pull = rig.repo.openPull({ edits: { "src/rate.ts": "export const rate = 1;\n" } });
    const publish = async (sarif) => {
      const report = await rig.service.review({ pr: pull.ref, sarif });
      return { ...report, ...(await rig.call(`${report.id}/publish`, { confirm: true })).commit_status };
    };
    const { id, findings } = await publish(
      logOf([resultAt("src/rate.ts", 1, { properties: { "security-severity": "8" } })]),
    );
    expect(await publish()).toMatchObject({ state: "failure", description: expect.stringContaining("other tools") });

    if (end === "gone") await publish(logOf([]));
    else await rig.call(`${id}/findings/${findings[0].id}/clear`, { rationale: "The range is checked above." });
    expect([rig.stateOf(pull), (await publish()).state]).toEqual(["success", "success"]);
  },
);

test("somebody else's copy of our marker hides nothing", async () => {
  const pull = rig.repo.openPull({ edits: orders(INJECTED) });
  const { id, findings } = await rig.review(pull);
  pull.addReview({
    author: "author",
    body: marked({ v: 1, review: id, findings: [findings[0].fingerprint.slice(0, 10)] }, "Fine."),
  });
  await rig.call(`${id}/publish`, { confirm: true });
  expect(threadsOf(pull)).toEqual(["sql-injection open"]);
});

test("at most ten findings are inline, size and naming never, and the body keeps within GitHub's limit", async () => {
  const handler = (at) =>
    `export function h${at}(req, a, b, c, d, e) {\n  return db.query("SELECT ${"column, ".repeat(20)}" + req.query.q${at} + a + b + c + d + e);\n}\n`;
  const edits = Object.fromEntries(Array.from({ length: 120 }, (_, at) => [`src/h${at}.ts`, handler(at)]));
  const pull = rig.repo.openPull({ edits });
  const { payload, posted } = await rig.publish(pull);
  expect([posted, pull.threads.map(ruleOf)]).toEqual([true, Array(10).fill("sql-injection")]);
  expect(payload.body.length).toBeGreaterThan(30_000);
  expect(payload.body).toMatch(/The stored review has \d+ more/);

  const small = rig.repo.openPull({
    edits: { "src/many.ts": "export function many(a, b, c, d, e, f) {\n  return [a, b, c, d, e, f];\n}\n" },
  });
  expect((await rig.publish(small)).payload.body).toContain("6 positional parameters");
  expect(threadsOf(small, /parameter-sprawl/)).toEqual([]);
});

test("a mechanical fix is a one-click suggestion for exactly its lines, and a deleted file is commented on the left", async () => {
  rig.repo.commit({
    "src/old.ts": "export function gone() {}\n",
    "src/user.ts": 'import { gone } from "./old.ts";\ngone();\n',
  });
  const pull = rig.repo.openPull({
    edits: { "src/old.ts": null, "test/a.test.ts": 'it.only("works", () => {\n  expect(1).toBe(1);\n});\n' },
  });
  const { comments } = (await rig.publish(pull)).payload;
  expect(comments).toContainEqual(expect.objectContaining({ path: "src/old.ts", line: 1, side: "LEFT" }));
  expect(comments).toContainEqual({
    path: "test/a.test.ts",
    line: 1,
    side: "RIGHT",
    body: expect.stringContaining('```suggestion\nit("works", () => {\n```'),
  });
  expect(comments.find(({ path }) => path === "test/a.test.ts").body).toMatch(
    /For a coding agent.*in test\/a\.test\.ts, line 1: .*it\("works".*change nothing else/s,
  );
});

test("a finding in a file for which GitHub shows no patch goes in the body", async () => {
  const pull = rig.repo.openPull({ edits: orders(INJECTED) });
  Object.assign(rig.github.limits, { diffLines: 1, patchBytes: 10 });
  const { payload, notes } = await rig.publish(pull);
  expect([payload.comments, notes]).toEqual([[], []]);
  expect(payload.body).toContain("#### [Blocking] S1");
});

test("a refused anchor moves the findings to the body", async () => {
  const pull = rig.repo.openPull({ edits: orders(INJECTED) });
  const { id } = await rig.review(pull);
  rig.github.limits.patchBytes = 10;
  const { posted, notes } = await rig.call(`${id}/publish`, { confirm: true });
  expect([posted, notes]).toEqual([true, [expect.stringContaining("refused a comment's place")]]);
  expect(pull.reviews).toMatchObject([{ body: expect.stringContaining("#### [Blocking] S1") }]);
});

test.each([
  ["author", "CHANGES_REQUESTED"],
  ["reviewer", "COMMENTED"],
])("as_verdict on a pull request by %s gives %s", async (author, state) => {
  const pull = rig.repo.openPull({ edits: orders(INJECTED), author });
  await rig.publish(pull, { as_verdict: true });
  expect(pull.reviews).toMatchObject([{ state }]);
});

test("what cannot be published says why, and posts nothing", async () => {
  const pull = rig.repo.openPull({ edits: orders(INJECTED) });
  const codeOf = async ({ id }, headers, body = { confirm: true }) =>
    (await rig.call(`${id}/publish`, body, headers)).code;
  const report = await rig.review(pull);
  expect(await codeOf(await rig.service.review(INJECTION))).toBe("not_a_pull_request");
  expect(await codeOf(await rig.service.review({ pr: pull.ref, diff: INJECTION }))).toBe("other_diff");
  expect(await codeOf(report, {}, { confrim: true })).toBe("unknown_option");
  expect(await codeOf(report, { "x-github-token": rig.github.addUser("reader", { readOnly: true }) })).toBe(
    "github_forbidden",
  );
  const pending = pull.addReview({ author: "reviewer", state: "PENDING" });
  expect(await codeOf(report)).toBe("pending_review");
  pull.push({ "README.md": "# The shop\n" });
  expect(await codeOf(report)).toBe("head_moved");
  expect([pull.reviews, rig.repo.statusesOf(pull.previousSha)]).toEqual([[pending], []]);
});

test("a review that does not read back is an error", async () => {
  const pull = rig.repo.openPull({ edits: orders(INJECTED) });
  rig.github.intercept = ({ path }) => (/reviews\/\d+\/comments/.test(path) ? { status: 200, body: [] } : undefined);
  expect((await rig.publish(pull)).code).toBe("publish_unconfirmed");
});

test("the commit status follows clearings once the change is published, and not before", async () => {
  const pull = rig.repo.openPull({ edits: { ...orders(INJECTED), ...DROP } });
  const older = await rig.review(pull);
  const [decision, injection] = ["destructive-migration", "sql-injection"].map(
    (rule) => older.findings.find((one) => one.rule === rule).id,
  );
  expect((await rig.call(`${older.id}/findings/${decision}/clear`, { rationale: "Unused." })).commit_status).toBeNull();
  expect(rig.writes()).toEqual([]);
  pull.push({ "README.md": "# The shop\n" });
  expect((await rig.publish(pull)).payload.body).toMatch(/was cleared on [\d-]+: "Unused\."/);
  expect(rig.stateOf(pull)).toBe("failure");
  await rig.call(`${older.id}/findings/${injection}/clear`, { rationale: "Only staff reach it." });
  expect(rig.repo.statusesOf(pull.headSha).at(-1)).toMatchObject({
    state: "success",
    description: "Gate open, after 2 clearings. [#1 open]",
  });
});

test("a clearing stands when GitHub cannot be told, and says so", async () => {
  const pull = rig.repo.openPull({ edits: DROP });
  const { id } = await rig.review(pull);
  await rig.call(`${id}/publish`, { confirm: true });
  rig.github.intercept = () => ({ status: 503, body: {} });
  expect(await rig.call(`${id}/findings/R1/clear`, { rationale: "Unused." })).toMatchObject({
    gate: "open",
    commit_status: { error: expect.stringContaining("Publish the review again") },
  });
});
