import { expect, test } from "vitest";
import { createGitLab } from "../../../../src/adapters/platforms/gitlab/platform.ts";
import { readSettings } from "../../../../src/service/settings.ts";
import { FAKE_TOKEN } from "../../../support/diffs.ts";
import { listen, send } from "../../../support/github/http.ts";
import { summaryOf } from "../../../support/gitlab/rest-requests.ts";
import { INJECTED, orders, SAFE, SHOP } from "../../../support/shop.ts";
import { withGitLab } from "./support.ts";

const rig = withGitLab();
const numbered = (count, name) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [name(at), `export const n = ${at};\n`]));

test("a merge request is named in each form, and only on the configured GitLab", () => {
  const { claims, targetOf } = createGitLab(readSettings({ GITLAB_URL: "https://Git.example:8443/lab/api/v4/" }));
  const forms = [
    ["a/b/c!12", null],
    ["https://git.example:8443/lab/a/b/c/-/merge_requests/12/diffs?commit_id=1#note_2", null],
    ["git.example:8443/lab/a/b/c/merge_requests/12", null],
    ["12", "a/b/c"],
    ["!12", "gitlab:a/b/c"],
  ];
  for (const form of forms)
    expect([claims(...form), targetOf(...form)]).toEqual([true, { host: "gitlab", repo: "a/b/c", number: 12 }]);
  expect([claims("!12", "a/b"), claims("12", "a/b"), claims("a/b#12", null), claims("branch:hot!1", "a/b")]).toEqual([
    true,
    false,
    false,
    false,
  ]);
  for (const url of ["https://gitlab.com/a/b", "https://git.example/lab/a/b", "https://git.example:8443/a/b"])
    expect(() => targetOf(`${url}/-/merge_requests/1`, null)).toThrow(/git.example:8443\/lab only.*GITLAB_URL/);
  expect(() => targetOf("a/../b!1", null)).toThrow(/must be/);
  expect(() => targetOf("!1", null)).toThrow(/needs `repo`/);
  expect(() => targetOf("a/b!1", "a/c")).toThrow(/another project/);
});

test("a branch of the project is told from a fork's of the same name", async () => {
  const own = rig.host.open(orders(INJECTED), { branch: "topic" });
  const fork = rig.host.open(orders(INJECTED), { branch: "topic", fork: true, author: "guest" });
  const ask = (pr) => rig.call("/v1/reviews", { body: { pr, repo: rig.host.repo } });
  expect([(await ask("branch:topic")).target, (await ask("branch:guest:topic")).target]).toEqual([own.ref, fork.ref]);
  expect((await ask("branch:other")).code).toBe("no_branch_pr");
});

test("a small change takes few requests, and no listing of the tree", async () => {
  expect((await rig.review(rig.host.open(orders(INJECTED)))).gap_details.map(({ code }) => code)).not.toContain(
    "snapshot-partial",
  );
  const paths = rig.gitlab.requests.map(({ path }) => path);
  expect(paths.length).toBeLessThanOrEqual(15);
  expect(paths.filter((path) => /tree|archive/.test(path))).toEqual([
    expect.stringContaining("include_lfs_blobs=false"),
  ]);
});

test("a public project is read without a token, and a private one says what it needs", async () => {
  rig.serve({ GITLAB_TOKEN: "" });
  const open = rig.gitlab.addProject("acme/open", SHOP, { visibility: "public" }).openPull({ edits: orders(INJECTED) });
  expect(await rig.review(open)).toMatchObject({
    mode: "full",
    pull_request: { context: { threads: { status: "unavailable" } } },
  });
  expect(await rig.review(rig.host.open({}))).toMatchObject({
    code: "gitlab_token_required",
    detail: expect.stringMatching(/X-GitLab-Token.*GITLAB_TOKEN/),
  });
});

test.each([true, false])("renames, binaries and empty files leave no gap, with marks of omission %s", async (marks) => {
  rig.gitlab.limits.marksOmissions = marks;
  const edits = {
    "src/db.ts": null,
    "src/store.ts": SHOP["src/db.ts"],
    "pkg/__init__.py": "",
    "logo.bin": Buffer.from([0, 1]),
  };
  const pull = rig.host.open(edits);
  pull.push({ "README.md": null });
  const { files, gap_details: gaps } = await rig.review(pull);
  expect(gaps.filter(({ code }) => /diff-unread|commits-unread/.test(code))).toEqual([]);
  expect(Object.fromEntries(files.map(({ path, status }) => [path, status]))).toEqual({
    "README.md": "deleted",
    "logo.bin": "added",
    "pkg/__init__.py": "added",
    "src/store.ts": "renamed",
  });
});

test("an older release's empty patch is rebuilt, in a single commit too", async () => {
  Object.assign(rig.gitlab.limits, { marksOmissions: false, patchBytes: 10 });
  const pull = rig.host.open({ ...orders(INJECTED), "src/key.ts": `export const key = "${FAKE_TOKEN}";\n` });
  pull.push({ "src/key.ts": null });
  const { findings, overall } = await rig.review(pull);
  expect([findings.map(({ file }) => file).sort(), overall.complete]).toEqual([["src/key.ts", "src/orders.ts"], true]);
});

test("every page of files is read, and those past GitLab's limit are a gap", async () => {
  rig.gitlab.limits.files = 120;
  const { files, unfinished } = await rig.review(rig.host.open(numbered(130, (at) => `src/n${at}.ts`)));
  expect([files.length, unfinished]).toEqual([120, [expect.stringContaining("GitLab lists only 120 files")]]);
});

test("a refused archive is a gap, and the changed files are still read", async () => {
  rig.gitlab.intercept = ({ path }) => path.includes("archive") && { status: 429, headers: { "retry-after": 30 } };
  const { findings, unfinished } = await rig.review(rig.host.open(orders(INJECTED)));
  expect([findings[0].rule, unfinished]).toEqual([
    "sql-injection",
    [expect.stringMatching(/GitLab's rate limit.*30 s/)],
  ]);
});

test("a diff that is not ready is waited for, and a push during the reading starts it again", async () => {
  const pull = rig.host.open(orders(INJECTED));
  const { refs } = pull;
  let [looks, hasPushed] = [0, false];
  rig.gitlab.intercept = ({ path }) => {
    if (path.includes("diverged") && ++looks === 1) return { body: { ...summaryOf(pull), diff_refs: null } };
    if (path.includes("archive") && !hasPushed) hasPushed = pull.push(orders(SAFE, "await db.refund(1);"));
  };
  const { pull_request: read, overall } = await rig.review(pull);
  expect([read.head_sha === refs.head_sha, read.head_sha, overall.gate, looks]).toEqual([
    false,
    pull.headSha,
    "open",
    3,
  ]);
});

test("internal notes and confidential issues stay out of the review", async () => {
  const { number } = rig.project.addIssue({ title: "A hole", confidential: true });
  const pull = rig.host.open(orders(INJECTED), { body: `Fixes #${number}` });
  pull.addDiscussion({ body: "Customers are affected.", internal: true });
  expect((await rig.review(pull)).pull_request.context).toMatchObject({
    ticket: { status: "empty" },
    reviews: { status: "empty" },
  });
});

test("neither a redirect nor a link to the next page takes the token elsewhere", async ({ onTestFinished }) => {
  const seen = [];
  const other = await listen(async ({ url, headers }, response) => {
    seen.push([url, headers.authorization]);
    send(response, { status: 404 });
  });
  onTestFinished(() => other.stop());
  rig.gitlab.intercept = ({ path }) => {
    if (path.includes("archive")) return { status: 302, headers: { location: `${other.url}/archive` } };
    if (path.includes("closes_issues")) return { status: 302, headers: { location: `${other.url}/issues` } };
    if (path.endsWith("diffs?per_page=100"))
      return { body: [], headers: { link: `<${other.url}/next?page=1>; rel="next"` } };
  };
  expect((await rig.review(rig.host.open(orders(INJECTED)))).findings[0].rule).toBe("sql-injection");
  expect(seen).toEqual([["/archive", undefined]]);
});
