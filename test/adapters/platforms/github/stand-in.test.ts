import { execFileSync } from "node:child_process";
import { createHmac, generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { get } from "node:http";
import { afterEach, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { makeRepository } from "../../../support/git.ts";
import { startGitHub } from "../../../support/github.ts";
import { startLinear } from "../../../support/linear.ts";

const DIFF = "application/vnd.github.diff";
const lines = (changed = {}) => Array.from({ length: 40 }, (_, i) => `${changed[i + 1] ?? `line ${i + 1}`}\n`).join("");
const EDITED = { 5: "five", 30: "thirty" };

let github;
let repo;
let pull;

async function call(path, { token = github.token, body, headers, ...init } = {}) {
  const response = await fetch(github.url + (path.startsWith("/") ? path : `/repos/acme/shop/${path}`), {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
    redirect: "manual",
    ...init,
  });
  const text = await response.text();
  const json = text && response.headers.get("content-type").includes("json") ? JSON.parse(text) : null;
  return { status: response.status, headers: response.headers, text, json };
}

const statusOf = async (...args) => (await call(...args)).status;
const graphql = async (query, token) => (await call("/graphql", { body: { query }, token })).json;
const inRepository = (fields) => `{ repository(owner: "acme", name: "shop") { ${fields} } }`;
const inPull = (fields) => inRepository(`pullRequest(number: 1) { ${fields} }`);
const pullFields = async (fields, token) => (await graphql(inPull(fields), token)).data.repository.pullRequest;
const review = (body, token) => call("pulls/1/reviews", { body: { event: "COMMENT", body: "Read.", ...body }, token });
const comment = (place) => ({ path: "a.ts", line: 5, body: "Here.", ...place });

describe("the stand-in for GitHub", () => {
  beforeEach(async () => {
    github = await startGitHub();
    repo = github.addRepository("acme/shop", {
      "a.ts": lines(),
      "docs/hidden.md": "Hidden\n",
      ".gitattributes": "docs export-ignore\n",
    });
    pull = repo.openPull({ edits: { "a.ts": lines(EDITED), "logo.png": Uint8Array.of(0, 1, 2) }, fork: true });
  });

  afterEach(async () => {
    await github.stop();
    expect(github.violations).toEqual([]);
  });

  describe("records what breaks a published description", () => {
    it.each([
      ["pulls/1/filez", {}, 400, /No such operation/],
      ["pulls/1", { method: "DELETE" }, 400, /No such operation/],
      ["pulls/one", {}, 400, /path parameter pull_number/],
      ["pulls/1/files?size=5", {}, 400, /Unknown query parameter size/],
      ["pulls/1/files?page=two", {}, 400, /query parameter page/],
      ["contents/100%", {}, 400, /percent-encoding/],
      ["pulls/1/reviews", { body: { event: "REJECT" } }, 400, /event/],
      ["pulls/1/reviews", { body: { comments: [comment({ startLine: 4 })] } }, 400, /startLine/],
      ["pulls/1/reviews", { body: { comments: [comment({ start_line: null })] } }, 400, /start_line/],
      ["statuses/main", { body: {} }, 400, /state/],
      ["pulls/1", { headers: { "x-github-api-version": "2020-01-01" } }, 400, /API version/],
      ["releases", {}, 501, /does not support/],
    ])("%s %j", async (path, options, status, reason) => {
      expect(await statusOf(path, options)).toBe(status);
      expect(github.violations.splice(0)).toEqual([expect.stringMatching(reason)]);
    });

    it("a request without a User-Agent", async () => {
      const [response] = await once(get(`${github.url}/repos/acme/shop`), "response");
      expect(response.resume().statusCode).toBe(403);
      expect(github.violations.splice(0)).toEqual([expect.stringMatching(/User-Agent/)]);
    });

    it.each([
      ["headSha", /Cannot query field/],
      ["title {", /Syntax Error/],
      ["reviews { nodes { body } }", /needs a `first` or `last`/],
      ["reviews(first: 0) { nodes { body } }", /1 to 100/],
      ["reviews(first: 1, last: 1) { nodes { body } }", /both/],
      ["reviews(first: 1) { nodes { ... on PullRequestReview { comments(last: 101) { totalCount } } } }", /1 to 100/],
      ['reviews(first: 1, after: "x") { nodes { body } }', /valid cursor/],
      [
        "reviews(last: 100) { nodes { comments(last: 100) { nodes { reactions(last: 100) { totalCount } } } } }",
        /limit is 500000/,
      ],
      ["milestone { title }", /does not support PullRequest.milestone/],
    ])("%s", async (fields, reason) => {
      expect((await graphql(inPull(fields))).errors[0].message).toMatch(reason);
      expect(github.violations.splice(0)).toEqual([expect.stringMatching(reason)]);
    });
  });

  describe("access", () => {
    const base64 = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
    function jwt({ age = 60, life = 600, iss = github.app.id, key = github.app.privateKey, alg = "RS256" } = {}) {
      const iat = Math.floor(Date.now() / 1000) - age;
      const signed = `${base64({ alg })}.${base64({ iat, exp: iat + life, iss })}`;
      return `${signed}.${sign("sha256", Buffer.from(signed), key).toString("base64url")}`;
    }

    it("hides a private repository, and refuses bad tokens and writes without permission", async () => {
      const outsider = github.addUser("outsider", { repos: [] });
      github.addRepository("acme/open", {}, { private: false });
      expect(await statusOf("/repos/acme/open", { token: null })).toBe(200);
      expect(await statusOf("pulls/1", { token: null })).toBe(404);
      expect(await statusOf("pulls/1", { token: outsider })).toBe(404);
      expect(await statusOf("pulls/2")).toBe(404);
      expect(await statusOf("pulls/1", { token: "wrong" })).toBe(401);
      expect(await statusOf("/graphql", { token: null, body: { query: "{ viewer { login } }" } })).toBe(401);
      expect((await graphql(inPull("title"), outsider)).errors[0].type).toBe("NOT_FOUND");
      expect((await review({}, null)).status).toBe(401);
      expect((await review({}, github.addUser("reader", { readOnly: true }))).status).toBe(403);
    });

    it("refuses a JWT that is forged, expired, early or too long-lived", async () => {
      const key = generateKeyPairSync("rsa", { modulusLength: 1024 }).privateKey;
      for (const fault of [{ key }, { alg: "HS256" }, { iss: "1" }, { age: 700 }, { age: -60 }, { life: 601 }])
        expect(await statusOf("installation", { token: jwt(fault) })).toBe(401);
      expect(await statusOf("installation")).toBe(401);
    });

    it("limits an installation's token to the repositories asked for", async () => {
      github.addRepository("acme/other");
      github.addRepository("acme/bare", {}, { installed: false });
      const { id } = (await call("installation", { token: jwt() })).json;
      const issue = (name) =>
        call(`/app/installations/${id}/access_tokens`, { token: jwt(), body: { repositories: [name] } });
      const { token } = (await issue("shop")).json;
      expect(token.length).toBeGreaterThan(40);
      expect((await review({}, token)).json.user).toEqual({ login: github.app.login, type: "Bot" });
      expect(await statusOf("/repos/acme/other", { token })).toBe(404);
      expect(await statusOf("/repos/acme/bare/installation", { token: jwt() })).toBe(404);
      expect((await issue("bare")).status).toBe(422);
    });

    it("spends the rate limit, and applies a secondary one", async () => {
      github.rateLimit.remaining = 1;
      expect((await call("pulls/1")).headers.get("x-ratelimit-remaining")).toBe("0");
      expect(await statusOf("pulls/1")).toBe(403);
      expect((await graphql("{ viewer { login } }")).errors[0].type).toBe("RATE_LIMITED");
      Object.assign(github.rateLimit, { remaining: 9, secondary: 7 });
      const { status, headers } = await call("pulls/1");
      expect([status, headers.get("retry-after")]).toEqual([403, "7"]);
    });
  });

  describe("code", () => {
    it("diffs from the merge base, until the diff is too large", async () => {
      repo.commit({ "later.ts": "later\n" });
      pull.push({});
      const diff = (accept = DIFF) => call("pulls/1", { headers: { accept } });
      expect((await diff()).text.match(/^diff .*/gm)).toEqual([
        "diff --git a/a.ts b/a.ts",
        "diff --git a/logo.png b/logo.png",
      ]);
      expect((await diff("application/vnd.github.patch")).text).toContain("Change the code");
      for (const limits of [{ diffFiles: 1 }, { diffFiles: 2, diffLines: 10 }]) {
        Object.assign(github.limits, limits);
        expect(await diff()).toMatchObject({ status: 406, json: { errors: [{ code: "too_large" }] } });
      }
    });

    it("pages files, and leaves out binary and oversized patches", async () => {
      pull.push(Object.fromEntries(Array.from({ length: 320 }, (_, i) => [`m/${i} é.ts`, `${i}\n`])));
      Object.assign(github.limits, { patchBytes: 50, listedFiles: 150 });
      const { json, headers } = await call("pulls/1/files");
      expect(json).toHaveLength(30);
      expect(json.slice(0, 3).map(({ filename, additions, patch }) => [filename, additions, patch])).toEqual([
        ["a.ts", 2, undefined],
        ["logo.png", 0, undefined],
        ["m/0 é.ts", 1, "@@ -0,0 +1 @@\n+0"],
      ]);
      expect(headers.get("link")).toContain('files?page=2>; rel="next"');
      expect((await call("pulls/1/files?per_page=500&page=2")).json).toHaveLength(50);
      expect((await call(`compare/main...${pull.headSha}`)).json.files).toHaveLength(300);
      expect((await call(`compare/main...${pull.headSha}?page=2`)).json).not.toHaveProperty("files");
    });

    it("follows a base that moves, a rebase, a conflict and a merge", async () => {
      const start = pull.baseSha;
      const compared = async () => (await call(`compare/main...${pull.headSha}`)).json;
      repo.commit({ "a.ts": lines({ 18: "eighteen" }) });
      expect(await compared()).toMatchObject({ ahead_by: 1, behind_by: 1, merge_base_commit: { sha: start } });
      expect((await call("pulls/1")).json).toMatchObject({ mergeable: true, changed_files: 2, base: { sha: start } });
      pull.rebase();
      expect(await compared()).toMatchObject({ status: "ahead", behind_by: 0 });
      repo.openPull({ edits: { "a.ts": lines({ 5: "rival" }) } });
      pull.merge();
      expect((await call("pulls/2")).json.mergeable).toBe(false);
      const raw = await call("contents/a.ts", { headers: { accept: "application/vnd.github.raw" } });
      expect(raw.text).toBe(lines({ ...EDITED, 18: "eighteen" }));
    });

    it("serves a fork's archive from another host, by its link alone", async () => {
      const link = (await call(`tarball/${pull.headSha}`)).headers.get("location");
      const input = Buffer.from(await (await fetch(link)).arrayBuffer());
      const top = `acme-shop-${pull.headSha.slice(0, 7)}/`;
      expect(execFileSync("tar", ["-tzf", "-"], { input }).toString().trim().split("\n")).toEqual(
        ["", ".gitattributes", "a.ts", "logo.png"].map((name) => top + name),
      );
      expect(new URL(link).origin).not.toBe(github.url);
      expect(github.requests.map(({ host }) => host)).toEqual(["api", "codeload"]);
      expect((await fetch(link.split("?")[0])).status).toBe(404);
      expect(await statusOf(`tarball/${pull.branch}`)).toBe(404);
    });

    it("serves trees and blobs, and truncates a long tree", async () => {
      const { tree } = (await call("git/trees/main?recursive=1")).json;
      const { sha } = tree.find(({ path }) => path === "docs/hidden.md");
      expect(atob((await call(`git/blobs/${sha}`)).json.content)).toBe("Hidden\n");
      expect((await call("contents/docs/hidden.md?ref=main")).json.sha).toBe(sha);
      expect(await statusOf("contents/missing.md")).toBe(404);
      expect(await statusOf(`git/blobs/${"1".repeat(40)}`)).toBe(404);
      github.limits.treeEntries = 2;
      expect((await call("git/trees/main?recursive=1")).json).toMatchObject({ truncated: true, tree: { length: 2 } });
    });

    it("starts from a local clone", async () => {
      const clone = makeRepository({ "old.ts": lines() });
      const head = clone.commit({ "old.ts": null, "new.ts": lines() });
      github.addRepository("acme/shop", {}, { from: { clone: clone.dir, commit: clone.base } }).openPull({ head });
      expect((await call("pulls/1/files")).json).toMatchObject([
        { filename: "new.ts", previous_filename: "old.ts", status: "renamed" },
      ]);
    });
  });

  describe("reviews and statuses", () => {
    const beside = (place) => ({ comments: [comment(), comment(place)] });

    it.each([
      ["a line outside the diff", beside({ line: 9 }), /Line could not/],
      ["a file without a patch", beside({ path: "logo.png", line: 1 }), /Line could not/],
      ["a file outside the diff", beside({ path: "docs/hidden.md" }), /Path could not/],
      ["a range across hunks", beside({ start_line: 5, line: 30 }), /same hunk/],
      ["a range that does not start before its end", beside({ start_line: 5 }), /must precede/],
      ["an unknown side", beside({ side: "right" }), /LEFT or RIGHT/],
      ["a blank comment", beside({ body: " " }), /blank/],
      ["a long comment", beside({ body: "x".repeat(65_537) }), /too long/],
      ["a long body", { body: "x".repeat(65_537) }, /too long/],
      ["a missing body", { body: undefined }, /required/],
      ["an unknown commit", { commit_id: "1".repeat(40) }, /not part of/],
    ])("refuses the whole review for %s", async (_, body, reason) => {
      const { status, text } = await review(body);
      expect(status).toBe(422);
      expect(text).toMatch(reason);
      expect(text).not.toMatch(/a\.ts|logo|hidden/);
      expect([pull.reviews, pull.threads]).toEqual([[], []]);
    });

    it("refuses a verdict on one's own pull request, and a review beside a pending one", async () => {
      const author = github.addUser("author");
      for (const event of ["APPROVE", "REQUEST_CHANGES"])
        expect((await review({ event }, author)).text).toMatch(/your own pull request/);
      expect((await review({ event: undefined }, author)).json.state).toBe("PENDING");
      expect((await review({}, author)).text).toMatch(/one pending review/);
      expect((await call("pulls/1/reviews")).json).toEqual([]);
    });

    it("moves threads with later pushes, and outdates those whose lines change", async () => {
      const { id } = (await review({ comments: [comment(), comment({ start_line: 29, line: 31 })] })).json;
      pull.push({ "a.ts": `new\n${lines({ ...EDITED, 30: "changed again" })}` });
      const { reviewThreads } = await pullFields("reviewThreads(first: 9) { nodes { line originalLine isOutdated } }");
      expect(reviewThreads.nodes).toEqual([
        { line: 6, originalLine: 5, isOutdated: false },
        { line: null, originalLine: 31, isOutdated: true },
      ]);
      expect((await call(`pulls/1/reviews/${id}/comments`)).json).toMatchObject([{ line: 6 }, { line: null }]);
    });

    it("resolves a thread only for a writer", async () => {
      const thread = pull.addThread(comment());
      const resolve = (id, token) =>
        graphql(`mutation { resolveReviewThread(input: { threadId: "${id}" }) { thread { isResolved } } }`, token);
      expect((await resolve("missing")).errors[0].type).toBe("NOT_FOUND");
      expect((await resolve(thread.id, github.addUser("reader", { readOnly: true }))).errors[0].type).toBe("FORBIDDEN");
      expect(thread.isResolved).toBe(false);
      await resolve(thread.id);
      expect(thread.isResolved).toBe(true);
    });

    it("keeps valid statuses, and rolls them up with checks", async () => {
      const post = (body, sha = pull.headSha) => statusOf(`statuses/${sha}`, { body: { state: "success", ...body } });
      for (const fault of [{ description: "x".repeat(141) }, { description: "🔴" }, { target_url: "/reviews/1" }])
        expect(await post(fault)).toBe(422);
      for (const sha of ["main", "1".repeat(40)]) expect(await post({}, sha)).toBe(422);
      expect(await post({ description: "x".repeat(140) })).toBe(201);
      pull.addCheck({ name: "tests", conclusion: "failure", summary: "2 failed" });
      expect((await call(`commits/${pull.headSha}/status`)).json).toMatchObject({ state: "success", total_count: 1 });
      expect((await call(`commits/${pull.headSha}/check-runs`)).json.check_runs[0].output.summary).toBe("2 failed");
      const fields = "statusCheckRollup { state contexts(first: 9) { nodes { ... on CheckRun { conclusion } } } }";
      expect((await pullFields(fields)).statusCheckRollup).toEqual({
        state: "FAILURE",
        contexts: { nodes: [{ conclusion: "FAILURE" }, {}] },
      });
    });
  });

  it("pages GraphQL connections by cursor", async () => {
    pull.addComment({ body: "First", author: "reviewer" });
    pull.addComment({ body: "Second", author: "linter", isBot: true });
    const fields = "nodes { viewerDidAuthor author { __typename login } } pageInfo { hasNextPage endCursor }";
    const page = async (after) => (await pullFields(`comments(first: 1, after: ${after}) { ${fields} }`)).comments;
    const first = await page(null);
    expect(first).toMatchObject({ nodes: [{ viewerDidAuthor: true }], pageInfo: { hasNextPage: true } });
    expect(await page(`"${first.pageInfo.endCursor}"`)).toMatchObject({
      nodes: [{ viewerDidAuthor: false, author: { __typename: "Bot", login: "linter" } }],
      pageInfo: { hasNextPage: false },
    });
  });

  it("answers GraphQL about blobs, history and linked issues", async () => {
    pull.body = `Fixes #${repo.addIssue({ title: "Wrong total" }).number}`;
    pull.merge();
    github.limits.blobTextBytes = 4;
    const blob = (path) => `object(expression: "main:${path}") { ... on Blob { text isBinary isTruncated } }`;
    const pulls =
      "associatedPullRequests(first: 1) { nodes { closingIssuesReferences(first: 1) { nodes { title } } } }";
    const history = `object(expression: "main") { ... on Commit { history(first: 1, path: "a.ts") { nodes { ${pulls} } } } }`;
    const query = inRepository(`a: ${blob("a.ts")} b: ${blob("logo.png")} c: ${blob("none")} ${history}`);
    const { object, ...blobs } = (await graphql(query)).data.repository;
    expect(blobs).toEqual({
      a: { text: "line", isBinary: false, isTruncated: true },
      b: { text: null, isBinary: true, isTruncated: false },
      c: null,
    });
    expect(object.history.nodes[0].associatedPullRequests.nodes).toEqual([
      { closingIssuesReferences: { nodes: [{ title: "Wrong total" }] } },
    ]);
  });

  it("signs a delivery", () => {
    const before = pull.headSha;
    const after = pull.push({ "b.ts": "b\n" });
    const { headers, body } = pull.webhook("synchronize", { secret: "shared" });
    expect(headers["x-hub-signature-256"]).toBe(`sha256=${createHmac("sha256", "shared").update(body).digest("hex")}`);
    expect(JSON.parse(body)).toMatchObject({ before, after, pull_request: { head: { repo: { fork: true } } } });
  });

  it("lets a test replace, cut or hold an answer", async () => {
    github.intercept = () => ({ status: 502 });
    expect(await statusOf("pulls/1")).toBe(502);
    github.intercept = () => "cut";
    await expect(review({})).rejects.toThrow();
    expect(pull.reviews).toHaveLength(1);

    const giveUp = new AbortController();
    github.intercept = () => "hang";
    const held = Promise.allSettled([1, 2, 3].map(() => call("pulls/1", { signal: giveUp.signal })));
    await expect.poll(() => github.mostAtOnce, { timeout: 10_000 }).toBe(3);
    giveUp.abort();
    expect((await held).map(({ reason }) => reason.name)).toEqual(Array(3).fill("AbortError"));
  });
});

describe("the stand-in for Linear", () => {
  const PULL_URL = "https://github.com/acme/shop/pull/1";

  async function start() {
    const linear = await startLinear();
    onTestFinished(linear.stop);
    linear.addIssue({ id: "ENG-123", title: "Fix totals", branchName: "eng-123-totals", pullRequestUrls: [PULL_URL] });
    async function ask(query, authorization = linear.apiKey) {
      const headers = { authorization, "content-type": "application/json" };
      const response = await fetch(linear.url, { method: "POST", headers, body: JSON.stringify({ query }) });
      return { status: response.status, ...(await response.json()) };
    }
    return { linear, ask };
  }

  it("finds an issue by id, pull request or branch", async () => {
    const { ask } = await start();
    const { data } = await ask(`{
      issue(id: "ENG-123") { attachments { nodes { url createdAt metadata } } }
      attachmentsForURL(url: "${PULL_URL}") { nodes { issue { identifier } } }
      issueVcsBranchSearch(branchName: "eng-123-totals") { title }
    }`);
    expect(data).toEqual({
      issue: {
        attachments: { nodes: [{ url: PULL_URL, createdAt: expect.any(String), metadata: { status: "open" } }] },
      },
      attachmentsForURL: { nodes: [{ issue: { identifier: "ENG-123" } }] },
      issueVcsBranchSearch: { title: "Fix totals" },
    });
  });

  it("refuses a missing issue, a wrong key, `Bearer` and an unknown field", async () => {
    const { linear, ask } = await start();
    const query = '{ issue(id: "ENG-9") { title } }';
    expect(await ask(query)).toMatchObject({ data: null, errors: [{ message: "Entity not found: Issue" }] });
    expect((await ask(query, "wrong")).status).toBe(401);
    expect((await ask(query, `Bearer ${linear.apiKey}`)).status).toBe(400);
    expect((await ask('{ issue(id: "ENG-123") { body } }')).status).toBe(400);
    expect(linear.violations).toEqual([expect.stringMatching(/Bearer/), expect.stringMatching(/"body"/)]);
  });
});
