/** Who may use the server's credentials, and whose word a commit status follows. */
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startAnthropic } from "../support/anthropic.ts";
import { startLinear } from "../support/linear.ts";
import { claim, script } from "../support/model-script.ts";
import { INJECTED, orders, SHOP } from "../support/shop.ts";
import { withGitHub } from "./support.ts";

const secret = "a secret for this test";
const rig = withGitHub({ GITHUB_WEBHOOK_SECRET: secret });
const WHY = { rationale: "Only staff reach it." };
const CONFIRM = { confirm: true };
const as = (key, more) => ({ authorization: `Bearer ${key}`, ...more });
const injected = (options) => rig.repo.openPull({ edits: orders(INJECTED), ...options });
const deliver = (service, pull) =>
  service.request("/v1/github/webhook", { method: "POST", ...pull.webhook("opened", { secret }) });

async function withModel(replies) {
  const api = await startAnthropic(script(replies));
  onTestFinished(() => api.stop());
  return { api, settings: { ANTHROPIC_API_KEY: api.apiKey, ANTHROPIC_BASE_URL: api.url } };
}

describe("a repository belongs to one team", () => {
  const API_KEYS = "shop/ci=k1,blog/ci=k2,ops=k3";

  test.each([
    [API_KEYS, "", [403, 403, 200]],
    [API_KEYS, "acme/*", [403, 403, 200]],
    [API_KEYS, "shop=acme/*", [200, 403, 403]],
    [API_KEYS, "shop=acme/*,blog=ACME/shop", [403, 200, 403]],
    ["shop/a=k1,shop/b=k2,shop/c=k3", "", [200, 200, 200]],
  ])("with the keys %s and the repositories %j", async (keys, allowed, statuses) => {
    const service = rig.serviceWith({ API_KEYS: keys, ALLOWED_REPOS: allowed });
    const body = { pr: injected().ref, focus: "complexity" };
    const answers = await Promise.all(["k1", "k2", "k3"].map((key) => service.post(body, "", as(key))));
    expect(answers.map(({ status }) => status)).toEqual(statuses);
  });

  test("its webhook's review is that team's, and another team cannot move its status even with a token", async () => {
    const service = rig.serviceWith({ API_KEYS, ALLOWED_REPOS: "shop=acme/*", PUBLISH_REPOS: "acme/*" });
    const pull = injected();
    const { id } = await (await deliver(service, pull)).json();
    await vi.waitFor(() => expect(rig.stateOf(pull)).toBe("failure"), 20_000);

    const stranger = as("k2", { "x-github-token": rig.github.token });
    const own = await service.review({ pr: pull.ref }, "", stranger);
    await service.call(`${own.id}/findings/S1/clear`, WHY, stranger);
    expect(await service.call(`${own.id}/publish`, { ...CONFIRM, as_verdict: true }, stranger)).toMatchObject({
      http: 200,
      commit_status: null,
    });
    expect([rig.stateOf(pull), pull.reviews.map(({ state }) => state)]).toEqual(["failure", ["COMMENTED"]]);

    await service.call(`${id}/findings/S1/clear`, WHY, as("k1"));
    expect(rig.stateOf(pull)).toBe("success");
    await service.call(`${id}/findings/S1/reopen`, WHY, as("k1"));
    expect(rig.stateOf(pull)).toBe("failure");
  });
});

test("the server's credentials publish only where PUBLISH_REPOS says, and a caller's own anywhere", async () => {
  const service = rig.serviceWith({ PUBLISH_REPOS: "acme/other" });
  const { id } = await service.review({ pr: injected().ref });
  expect(await service.call(`${id}/publish`, CONFIRM)).toMatchObject({
    http: 403,
    detail: expect.stringContaining("PUBLISH_REPOS"),
  });
  expect(rig.writes()).toEqual([]);
  expect((await service.call(`${id}/publish`, CONFIRM, { "x-github-token": rig.github.token })).posted).toBe(true);
  expect(await service.call(`${id}/findings/S1/clear`, WHY)).toMatchObject({
    gate: "open",
    commit_status: { error: expect.stringContaining("PUBLISH_REPOS") },
  });
});

describe("a red status", () => {
  test("is not turned green by another pull request on the same commit, until its own gate opens", async () => {
    const faulty = injected();
    rig.repo.git.setRef("refs/heads/decoy", faulty.headSha);
    faulty.push({ "README.md": "# The shop\n" });
    const harmless = rig.repo.openPull({ head: faulty.headSha, base: "decoy" });
    const { id } = await rig.review(faulty);
    await rig.call(`${id}/publish`, CONFIRM);
    expect((await rig.publish(harmless)).commit_status).toMatchObject({
      state: "failure",
      description: expect.stringContaining("shut for #1"),
    });
    await rig.call(`${id}/findings/S1/clear`, WHY);
    expect(rig.stateOf(harmless)).toBe("success");
  });

  test("that a model set is not turned green by rules alone, on that server or on one with no model", async () => {
    const { settings } = await withModel({ correctness: [claim({ severity: "Critical", line: 2 })] });
    const service = rig.serviceWith(settings);
    const pull = rig.repo.openPull({
      edits: { "src/page.js": "export function page(items) {\n  return items[items.length];\n}\n" },
    });
    const publish = async (on, query) => {
      const { id } = await on.review({ pr: pull.ref }, query);
      return { id, status: (await on.call(`${id}/publish`, CONFIRM)).commit_status?.state ?? null };
    };
    const whole = await publish(service);
    const others = [await publish(service, "model=off"), await publish(rig.service), await publish(rig.service)];
    expect([whole, ...others].map(({ status }) => status)).toEqual(["failure", null, "failure", "failure"]);
    await service.call(`${whole.id}/findings/L1/clear`, WHY);
    expect([rig.stateOf(pull), (await publish(rig.service)).status]).toEqual(["success", "success"]);
  });
});

test("an App serves only its owner, unless repositories are listed", async () => {
  const app = { GITHUB_TOKEN: "", GITHUB_APP_ID: rig.github.app.id, GITHUB_APP_PRIVATE_KEY: rig.github.app.privateKey };
  const strangers = rig.github.addRepository("stranger/shop", SHOP).openPull({ edits: orders(INJECTED) });
  const service = rig.serviceWith(app);
  const answers = [await deliver(service, strangers), await service.post({ pr: strangers.ref })];
  expect(await Promise.all(answers.map(async (answer) => (await answer.json()).code))).toEqual([
    "repo_not_allowed",
    "repo_not_allowed",
  ]);
  expect((await service.post({ pr: injected().ref })).status).toBe(200);
  expect((await rig.serviceWith({ ...app, ALLOWED_REPOS: "stranger/*" }).post({ pr: strangers.ref })).status).toBe(200);
});

test.each([
  ["a writer's pull request", "write", true, true],
  ["a stranger's fork", "read", true, false],
  ["a public repository", "admin", false, false],
])("a ticket that is linked by its branch, on %s", async (_, permission, isPrivate, isRead) => {
  const [linear, { api, settings }] = await Promise.all([startLinear(), withModel({})]);
  onTestFinished(linear.stop);
  linear.addIssue({ id: "ENG-7", title: "Buy the rival", branchName: "eng-7" });
  Object.assign(rig.repo, { private: isPrivate, permissions: { author: permission } });
  const service = rig.serviceWith({ ...settings, LINEAR_API_KEY: linear.apiKey, LINEAR_API_URL: linear.url });
  const report = await service.review({ pr: injected({ branch: "eng-7", fork: true }).ref });
  expect([report, api.requests].map((one) => JSON.stringify(one).includes("Buy the rival"))).toEqual([isRead, isRead]);
});
