import { describe, expect, test } from "vitest";
import { startAnthropic } from "../support/anthropic.ts";
import { FAKE_TOKEN, INJECTION } from "../support/diffs.ts";
import { startLinear } from "../support/linear.ts";
import { briefOf, claim, contextOf, partOf, script, verdicts } from "../support/model-script.ts";
import { change } from "../support/repository.ts";
import { eventsOf } from "../support/service.ts";
import { INJECTED, orders, SAFE, SHOP, SWALLOWED } from "../support/shop.ts";
import { withGitHub } from "./support.ts";

const rig = withGitHub();
const refusal = async (service, body, headers) => {
  const response = await service.post(body, "", headers);
  const { code, detail } = await response.json();
  return `${response.status} ${code}: ${detail}`;
};

describe("a target", () => {
  test("in any form gives the findings that an upload gives, in few requests, and posts nothing", async () => {
    const pull = rig.repo.openPull({ edits: orders(INJECTED, SWALLOWED), fork: true, title: "Filter orders" });
    const { findings } = await rig.service.review({
      ...change(SHOP, orders(INJECTED, SWALLOWED)),
      title: "Filter orders",
    });
    expect(findings.length).toBeGreaterThan(1);
    for (const [body, query] of [
      ['{"pr":"acme/shop#1"}'],
      [{ pr: "https://github.com/ACME/shop/pull/1/files?w=1" }],
      [{ pr: `${rig.github.url}/acme/shop/pull/1` }],
      [{ pr: 1, repo: "acme/shop" }],
      [{ pr: "branch:author:change-1", repo: "acme/shop" }],
      ["pr=%231&repo=acme/shop"],
      ["", "pr=acme/shop%231"],
    ]) {
      rig.github.requests.length = 0;
      const report = await rig.service.review(body, query);
      expect(report).toMatchObject({
        target: "acme/shop#1",
        mode: "full",
        findings,
        pull_request: { head_sha: pull.headSha },
      });
      expect(rig.github.requests.length).toBeLessThanOrEqual(20);
      expect(rig.writes()).toEqual([]);
    }
  });

  test.each([
    [{ pr: "12" }, /400 invalid_pr.*needs `repo`/],
    [{ pr: "acme/shop" }, /400 invalid_pr.*%23/],
    [{ pr: "acme/..#1" }, /400 invalid_pr/],
    [{ pr: "1", repo: "acme/shop/../../user" }, /400 invalid_pr/],
    [{ pr: "https://git.example.com/acme/shop/pull/1" }, /400 invalid_pr.*GITHUB_API_URL/],
    [{ pr: "acme/shop#1", change_id: "x" }, /400 conflicting_option/],
    [{ pr: "ENG-1" }, /403 linear_required.*LINEAR_API_KEY/],
  ])("%j is refused before any request", async (body, message) => {
    expect(await refusal(rig.service, body)).toMatch(message);
    expect(rig.github.requests).toEqual([]);
  });

  test("as a Linear id leads to its pull request, whose ticket is then the context", async ({ onTestFinished }) => {
    const linear = await startLinear();
    onTestFinished(() => linear.stop());
    const pull = rig.repo.openPull({ edits: orders(INJECTED) });
    linear.addIssue({
      id: "ENG-7",
      title: "Filter",
      description: "## Acceptance criteria\n- Filters by status",
      pullRequestUrls: [pull.url],
    });
    linear.addIssue({ id: "ENG-8", title: "Not begun", pullRequestUrls: [] });
    const settings = { LINEAR_API_KEY: linear.apiKey, LINEAR_API_URL: linear.url };
    const report = await rig.serviceWith(settings).review({ pr: "eng-7" });
    expect(report.pull_request.context.ticket).toMatchObject({
      status: "ok",
      id: "ENG-7",
      acceptance_criteria: ["Filters by status"],
    });
    expect(await refusal(rig.serviceWith(settings), { pr: "ENG-8" })).toMatch(/404 no_linked_pr/);
    expect(await refusal(rig.serviceWith({ ...settings, ALLOWED_REPOS: "acme/other" }), { pr: "ENG-7" })).toMatch(
      /404 no_linked_pr/,
    );
    expect(await refusal(rig.serviceWith({ ...settings, LOCAL_USER: "false" }), { pr: "ENG-7" })).toMatch(
      /403 linear_required/,
    );
  });

  test("that cannot be read still has the diff that came with it reviewed", async () => {
    const report = await rig.service.review({ pr: "acme/shop#9", diff: INJECTION });
    expect(report).toMatchObject({ mode: "degraded-no-gh", overall: { decision: "BLOCK" } });
    expect(report.gaps.join()).toContain("no such pull request");
  });

  test("is fetched within the stream, which reports on it", async () => {
    const pull = rig.repo.openPull({ edits: orders(INJECTED) });
    const events = await eventsOf(await rig.service.post({ pr: pull.ref }, "", { accept: "text/event-stream" }));
    expect(events.slice(0, 2).map(({ data }) => data.message ?? data.phase)).toEqual([
      "ingest",
      expect.stringContaining("acme/shop#1"),
    ]);
    expect(events.at(-1).data.rendered).toContain(
      `\`acme/shop#1\` "Change the code" at \`${pull.headSha.slice(0, 7)}\``,
    );
  });
});

describe("tokens", () => {
  const PR = { pr: "acme/shop#1" };

  test("none, no access, a wrong one and a spent limit each have their own message", async () => {
    rig.repo.openPull({ edits: orders(INJECTED) });
    const using = (token) => refusal(rig.service, PR, { "x-github-token": token });
    expect(await refusal(rig.serviceWith({ GITHUB_TOKEN: "" }), PR)).toMatch(
      /403 github_token_required.*X-GitHub-Token/,
    );
    expect(await using(rig.github.addUser("outsider", { repos: [] }))).toMatch(/404 github_not_found.*no access/);
    expect(await using("wrong")).toMatch(/403 github_token_refused/);
    rig.github.rateLimit.remaining = 0;
    expect(await refusal(rig.service, PR)).toMatch(/429 github_rate_limited.*after \d\d:\d\d:\d\d UTC/);
  });

  test.each([
    ["an anonymous caller", { LOCAL_USER: "" }, {}, false],
    ["a caller with a key", { LOCAL_USER: "", API_KEYS: "k" }, { authorization: "Bearer k" }, true],
    ["an anonymous caller in an allowed repository", { LOCAL_USER: "", ALLOWED_REPOS: "Acme/*" }, {}, true],
    [
      "a caller with a key outside the allowed ones",
      { API_KEYS: "k", ALLOWED_REPOS: "acme/shops" },
      { authorization: "Bearer k" },
      false,
    ],
  ])("the server's, for %s", async (_name, settings, headers, isLent) => {
    rig.repo.openPull({ edits: orders(INJECTED) });
    const { status } = await rig.serviceWith(settings).post(PR, "", headers);
    expect([status, rig.github.requests.length > 0]).toEqual(isLent ? [200, true] : [403, false]);
  });

  test("the server's is not lent to a page that has pointed its own name at this machine", async () => {
    const response = await rig.service.request("http://rebound.example/v1/reviews", {
      method: "POST",
      body: JSON.stringify(PR),
    });
    expect([response.status, rig.github.requests]).toEqual([403, []]);
  });

  test("a caller's own is used in its place, and goes neither to another host nor into the review", async () => {
    rig.repo.openPull({ edits: orders(INJECTED) });
    const token = rig.github.addUser("author");
    const report = await rig.serviceWith({ LOCAL_USER: "" }).review(PR, "", { "x-github-token": token });
    const seen = new Set(rig.github.requests.map(({ host, authorization }) => `${host} ${authorization}`));
    expect(seen).toEqual(new Set([`api Bearer ${token}`, "codeload undefined"]));
    expect(JSON.stringify(report)).not.toContain(token);
  });

  test("an API answer that redirects to another host is not followed", async () => {
    rig.github.intercept = () => ({ status: 302, headers: { location: `${rig.github.codeloadUrl}/x` } });
    expect(await refusal(rig.service, PR)).toMatch(/502 github_refused/);
    expect(rig.github.requests.map(({ host }) => host)).toEqual(["api"]);
  });

  test("an App signs in with its PKCS#1 key, once for many reviews", async () => {
    rig.repo.openPull({ edits: orders(INJECTED) });
    rig.github.addRepository("other/shop", SHOP, { installed: false });
    const app = {
      GITHUB_TOKEN: "",
      GITHUB_APP_ID: String(rig.github.app.id),
      GITHUB_APP_PRIVATE_KEY: rig.github.app.privateKey.replaceAll("\n", "\\n"),
    };
    const service = rig.serviceWith(app);
    await service.review(PR);
    await service.review(PR);
    expect(rig.writes().map(({ body }) => body)).toEqual([{ repositories: ["shop"] }]);
    expect(await refusal(service, { pr: "other/shop#1" })).toMatch(/403 github_app_not_installed/);
    expect(await refusal(rig.serviceWith({ ...app, GITHUB_APP_PRIVATE_KEY: "no key" }), PR)).toMatch(
      /503 bad_settings/,
    );
  });
});

describe("the context", () => {
  const dispositions = ({ triage, findings }) =>
    Object.fromEntries(
      triage.map((row) => [findings.find(({ id }) => id === row.finding)?.rule ?? row.claim, row.disposition]),
    );

  test("gives credit for what was raised, and no thread clears a rule's finding", async () => {
    const pull = rig.repo.openPull({ edits: orders(INJECTED, SWALLOWED) });
    pull.addThread({
      path: "src/orders.ts",
      line: 4,
      body: "Is this an SQL injection?",
      author: "lint",
      isBot: true,
      resolved: true,
    });
    pull.addThread({
      path: "src/orders.ts",
      line: 8,
      body: "The error is swallowed here.",
      resolved: true,
      replies: ["On purpose."],
    });
    const report = await rig.review(pull);
    expect(dispositions(report)).toMatchObject({
      "sql-injection": "already-raised",
      "swallowed-error": "already-addressed",
    });
    expect(report.triage[0].reason).toMatch(/Raised by `lint.*discussion_r/);
    expect(report.overall.gate).toBe("shut");
    const { payload } = await rig.call(`${report.id}/publish`, {});
    expect(payload.comments.filter(({ body }) => /sql-injection|swallowed-error/.test(body))).toEqual([]);
  });

  test("a thread about something else on the same line gets no credit", async () => {
    const pull = rig.repo.openPull({ edits: orders(INJECTED) });
    pull.addThread({
      path: "src/orders.ts",
      line: 4,
      body: "Could this line be shorter, or the status be named better?",
    });
    expect(dispositions(await rig.review(pull))["sql-injection"]).toBe("confirmed");
  });

  test("feeds the model, masked, and the verifier can tie a claim to a thread", async ({ onTestFinished }) => {
    const api = await startAnthropic(
      script({
        correctness: [
          claim({
            file: "src/orders.ts",
            line: 8,
            quote: "db.refund(req.body.id)",
            title: "Wrong id",
            severity: "Medium",
          }),
        ],
        tests: [
          claim({
            file: "src/orders.ts",
            line: 4,
            quote: "res.json(await",
            title: "Breaks a test",
            convention: "check:unit",
          }),
        ],
        verifier: verdicts((line) => (/Wrong id/.test(line) ? { same_as: "T1" } : {})),
      }),
    );
    onTestFinished(() => api.stop());
    const issue = rig.repo.addIssue({ title: "Refunds", body: "Done when\n- [ ] The id comes from the body" });
    const pull = rig.repo.openPull({
      edits: orders(SAFE, "await db.refund(req.body.id);"),
      body: `Fixes #${issue.number}`,
      author: "reviewer",
    });
    pull.addThread({ path: "src/orders.ts", line: 8, body: `Why not the path? ${FAKE_TOKEN}`, resolved: true });
    pull.addCheck({ name: "unit", conclusion: "failure", summary: "list returns 500" });
    pull.addComment({ body: "Coverage fell.", author: "coverage", isBot: true });
    const report = await rig
      .serviceWith({ ANTHROPIC_API_KEY: api.apiKey, ANTHROPIC_BASE_URL: api.url })
      .review({ pr: pull.ref });
    for (const part of [
      'Acceptance criterion: "The id comes from the body"',
      'T1 "src/orders.ts":8 (resolved)',
      '"unit": "list returns 500"',
      "Coverage fell.",
    ])
      expect(contextOf(api.requests[0])).toContain(part);
    expect(JSON.stringify(api.requests)).not.toContain(FAKE_TOKEN);
    expect(briefOf(api.requests.find((body) => partOf(body) === "explanation"))).toContain("The reader wrote it");
    expect(dispositions(report)["Wrong id"]).toBe("already-addressed");
    expect(report.findings.filter(({ origin }) => origin === "model")).toMatchObject([
      { title: "Breaks a test", evidence_tier: "e2e" },
    ]);
  });

  test("of a large change stays out of the prompts, so that a push pays only for its own group", async ({
    onTestFinished,
  }) => {
    const api = await startAnthropic(script());
    onTestFinished(() => api.stop());
    const text = (word) => `step("${word} ${"text ".repeat(20)}")\n`.repeat(400);
    const pull = rig.repo.openPull({ edits: { "a/one.scala": text("one"), "b/two.scala": text("two") } });
    const service = rig.serviceWith({ ANTHROPIC_API_KEY: api.apiKey, ANTHROPIC_BASE_URL: api.url });
    await service.review({ pr: pull.ref });
    pull.push({ "b/two.scala": text("three") });
    expect((await service.review({ pr: pull.ref })).reading).toMatchObject({ groups: 2, cached_groups: 1 });
    expect(api.requests[0].tools.map(({ name }) => name)).toContain("history");
  });

  test("that cannot be read is named, and the review is complete without it", async () => {
    const pull = rig.repo.openPull({ edits: orders(SAFE, SWALLOWED) });
    rig.github.intercept = ({ path }) => (path === "/graphql" ? { status: 502, body: {} } : undefined);
    const report = await rig.review(pull);
    expect([report.pull_request.context.threads.status, report.overall.complete]).toEqual(["unavailable", true]);
    expect(report.gaps.join()).toMatch(/The pull request's .*review threads/);
  });
});

test("a secret that a later commit removes is still reported, and not repeated", async () => {
  const pull = rig.repo.openPull({ edits: { "src/key.ts": `export const key = "${FAKE_TOKEN}";\n` } });
  pull.push({ "src/key.ts": null, "README.md": "# The shop\n" });
  const { payload } = await rig.publish(pull);
  expect(payload.body).toMatch(/\[Blocking\] S1.*\n\n`src\/key.ts:1`/);
  expect(JSON.stringify(payload)).not.toContain(FAKE_TOKEN);
});

test("the verdict is CLOSE when the base already holds the whole change", async () => {
  const pull = rig.repo.openPull({ edits: orders(SAFE, SWALLOWED) });
  rig.repo.commit(orders(SAFE, SWALLOWED), { message: "The same, by someone else" });
  expect((await rig.review(pull)).overall.verdict).toBe("CLOSE");
  expect(await (await rig.service.post({ pr: pull.ref })).text()).toMatch(/^# Review: CLOSE\n/);
});
