import { afterEach, describe, expect, test, vi } from "vitest";
import { watchedService } from "../faults/support.ts";
import { INJECTION } from "../support/diffs.ts";
import { eventsOf } from "../support/service.ts";
import { INJECTED, orders, SAFE, SWALLOWED } from "../support/shop.ts";
import { callerOf, withGitHub } from "./support.ts";

const secret = "a secret for this test";
const rig = withGitHub({ GITHUB_WEBHOOK_SECRET: secret });
const ASYNC = { prefer: "respond-async" };
const eventsAt = async (id, headers, service = rig.service) =>
  eventsOf(await service.request(`/v1/reviews/${id}/events`, { headers }));

/** Holds GitHub's archives back until the function that it returns is called. */
function holdArchives() {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  rig.github.intercept = ({ host }) => (host === "codeload" ? held : undefined);
  return () => release();
}

afterEach(() => vi.useRealTimers());

describe("respond-async", () => {
  test("answers 202, runs on, and its events can be followed and resumed", async () => {
    const pull = rig.repo.openPull({ edits: orders(INJECTED) });
    const release = holdArchives();
    const response = await rig.service.post({ pr: pull.ref }, "", ASYNC);
    const { id } = await response.json();
    expect([response.status, response.headers.get("location")]).toEqual([202, `/v1/reviews/${id}`]);
    expect((await rig.call(id)).http).toBe(202);
    expect(await rig.call(`${id}/gate`)).toMatchObject({ http: 422, status: "running" });
    expect((await rig.call(`${id}/publish`, {})).code).toBe("review_running");
    expect((await rig.service.request(`/v1/reviews/${id}`, { method: "DELETE" })).status).toBe(409);

    const following = eventsAt(id);
    release();
    const events = await following;
    expect(events.map((event) => Number(event.id))).toEqual(events.map((_, at) => at + 1));
    expect(events.at(-1).data.report).toMatchObject({ id, overall: { decision: "BLOCK" } });
    expect(await eventsAt(id, { "last-event-id": "5" })).toEqual(events.slice(5));
    expect(rig.writes()).toEqual([]);
  });

  test("a run that fails shows its cause, at its address and as its last event", async () => {
    const { id } = await (await rig.service.post({ pr: "acme/shop#9" }, "", ASYNC)).json();
    expect((await eventsAt(id)).at(-1)).toMatchObject({ event: "error", data: { code: "github_not_found" } });
    expect((await rig.call(id)).code).toBe("github_not_found");
    expect(await rig.call(`${id}/gate`)).toMatchObject({ http: 422, status: "failed" });
  });

  test("a run that died shows as failed", async () => {
    const { request, backend } = watchedService();
    backend.runner = { storesJobs: false, start: async ({ lease }) => lease.release() };
    const { id } = await (await request("/v1/reviews", { method: "POST", body: INJECTION, headers: ASYNC })).json();
    expect((await callerOf(request)(id)).http).toBe(202);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 61_000 });
    expect(await callerOf(request)(id)).toMatchObject({ http: 500, code: "review_died" });
    expect(await eventsAt(id, {}, { request })).toMatchObject([{ event: "error" }]);
  });

  test("cannot be combined with fail_on", async () => {
    expect((await rig.service.post(INJECTION, "fail_on=gate", ASYNC)).status).toBe(400);
  });
});

test("a streamed review replays as it was sent, a plain one from its findings, and a deleted one not at all", async () => {
  const live = await eventsOf(await rig.service.post(INJECTION, "", { accept: "text/event-stream" }));
  const { id } = live.at(-1).data.report;
  expect(await eventsAt(id)).toEqual(live);
  expect((await eventsAt((await rig.service.review(INJECTION)).id)).map(({ event }) => event)).toEqual([
    "finding",
    "report",
  ]);
  await rig.service.request(`/v1/reviews/${id}`, { method: "DELETE" });
  expect((await rig.call(`${id}/events`)).http).toBe(404);
});

describe("the webhook", () => {
  async function deliver({ headers, body }, service = rig.service) {
    const response = await service.request("/v1/github/webhook", { method: "POST", headers, body });
    return { http: response.status, ...(await response.json()) };
  }

  test("reviews once however often it is delivered, and posts nothing unless switched on", async () => {
    const pull = rig.repo.openPull({ edits: orders(INJECTED) });
    const service = rig.serviceWith({ LOCAL_USER: "", PUBLISH_REPOS: "acme/other" });
    const delivery = pull.webhook("opened", { secret });
    const answers = await Promise.all([deliver(delivery, service), deliver(delivery, service)]);
    expect(answers.map(({ http, status }) => `${http} ${status}`).sort()).toEqual(["200 ignored", "202 running"]);
    expect((await eventsAt(answers.find(({ id }) => id).id, {}, service)).at(-1).data.report.overall.gate).toBe("shut");
    expect(rig.writes()).toEqual([]);
  });

  test("refuses what is not signed or not allowed, and ignores drafts and other news, before asking GitHub", async () => {
    const pull = rig.repo.openPull({ edits: orders(INJECTED) });
    const delivery = pull.webhook("opened", { secret });
    const outcome = async (...args) => {
      const { http, code, status } = await deliver(...args);
      return `${http} ${code ?? status}`;
    };
    expect(await outcome(pull.webhook("opened", { secret: "wrong" }))).toBe("401 bad_signature");
    expect(await outcome({ ...delivery, body: `${delivery.body} ` })).toBe("401 bad_signature");
    expect(await outcome({ body: delivery.body })).toBe("401 bad_signature");
    expect(await outcome(delivery, rig.serviceWith({ GITHUB_WEBHOOK_SECRET: "" }))).toBe("501 webhook_off");
    expect(await outcome(delivery, rig.serviceWith({ ALLOWED_REPOS: "acme/other" }))).toBe("403 repo_not_allowed");
    expect(await outcome({ ...delivery, headers: { ...delivery.headers, "x-github-event": "ping" } })).toBe(
      "200 ignored",
    );
    expect(await outcome(pull.webhook("labeled", { secret }))).toBe("200 ignored");
    expect(
      await outcome(rig.repo.openPull({ edits: orders(INJECTED), draft: true }).webhook("opened", { secret })),
    ).toBe("200 ignored");
    expect(rig.github.requests).toEqual([]);
  });

  test("a newer push stops the review of an older one, whichever is delivered first", async () => {
    const service = rig.serviceWith({ PUBLISH_REPOS: "acme/*" });
    const pull = rig.repo.openPull({ edits: orders(INJECTED) });
    const older = pull.headSha;
    const late = pull.webhook("reopened", { secret });
    rig.github.intercept = ({ host }) => (host === "codeload" ? "hang" : undefined);
    const first = await deliver(pull.webhook("opened", { secret }), service);
    await vi.waitFor(() => expect(rig.github.requests.map(({ host }) => host)).toContain("codeload"), 10_000);
    rig.github.intercept = undefined;
    pull.push(orders(SAFE, SWALLOWED));
    await deliver(pull.webhook("synchronize", { secret }), service);
    expect((await eventsAt(first.id, {}, service)).at(-1).data.code).toBe("superseded");
    expect((await eventsAt((await deliver(late, service)).id, {}, service)).at(-1).data.code).toBe("superseded");
    await vi.waitFor(() => expect(rig.stateOf(pull)).toBe("success"), 10_000);
    expect(pull.reviews).toMatchObject([{ commitId: pull.headSha }]);
    expect(rig.repo.statusesOf(older).map(({ state }) => state)).not.toContain("success");
  });

  test("a push that GitHub's API does not show yet is waited for", async () => {
    const pull = rig.repo.openPull({ edits: orders(INJECTED) });
    const older = pull.headSha;
    pull.push(orders(SAFE));
    const [newer, delivery] = [pull.headSha, pull.webhook("synchronize", { secret })];
    pull.headSha = older;
    await deliver(delivery, rig.serviceWith({ PUBLISH_REPOS: "*" }));
    await vi.waitFor(() => expect(rig.github.requests.map(({ method }) => method)).toContain("GET"), 10_000);
    pull.headSha = newer;
    await vi.waitFor(() => expect(rig.stateOf(pull)).toBe("success"), 10_000);
  });

  test("a review that fails leaves an error on the commit, not a pending status, and can be delivered again", async () => {
    const pull = rig.repo.openPull({ edits: orders(INJECTED) });
    rig.github.intercept = ({ method }) => (method === "GET" ? { status: 503, body: {} } : undefined);
    const [delivery, service] = [pull.webhook("opened", { secret }), rig.serviceWith({ PUBLISH_REPOS: "*" })];
    await deliver(delivery, service);
    await vi.waitFor(
      () => expect(rig.repo.statusesOf(pull.headSha).map(({ state }) => state)).toEqual(["pending", "error"]),
      10_000,
    );
    rig.github.intercept = undefined;
    await deliver(delivery, service);
    await vi.waitFor(() => expect(rig.stateOf(pull)).toBe("failure"), 10_000);
  });
});
