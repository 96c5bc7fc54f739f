import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { HARMLESS, INJECTION, newFile } from "../../support/diffs.ts";
import { HOSTS } from "../../support/hosts.ts";
import { serviceWith } from "../../support/service.ts";
import { INJECTED, orders, SAFE, SHOP, SWALLOWED } from "../../support/shop.ts";

afterEach(() => vi.useRealTimers());

function team(settings = { LOCAL_USER: "true" }) {
  const service = serviceWith(settings);
  const get = async (path, headers) => (await service.request(path, { headers })).json();
  return { ...service, get, ids: async (query) => (await get(`/v1/reviews?${query}`)).reviews.map(({ id }) => id) };
}

describe("the list of reviews", () => {
  test("pages across days, newest first, and a cursor outlasts new and deleted reviews", async () => {
    const { review, get, request } = team();
    vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
    const made = [];
    for (const day of [1, 1, 1, 4, 4, 20, 20]) {
      vi.setSystemTime(new Date(2027, 0, day, 12));
      made.unshift((await review(HARMLESS)).id);
    }
    const first = await get("/v1/reviews?limit=3");
    await review(HARMLESS);
    await request(`/v1/reviews/${made[3]}`, { method: "DELETE" });
    const second = await get(`/v1/reviews?limit=3&cursor=${first.next}`);
    expect([first, second].map(({ reviews }) => reviews.map(({ id }) => id))).toEqual([
      made.slice(0, 3),
      made.slice(4),
    ]);
    expect(second.next).toBeNull();
    vi.setSystemTime(new Date(2027, 1, 10));
    expect((await get("/v1/reviews")).reviews).toHaveLength(3);
  });

  test("goes by change and repository, and shows where each review stands now", async () => {
    const { review, get, ids, request } = team();
    const a = await review(INJECTION, "change_id=acme/shop:a");
    const b = await review(HARMLESS, "change_id=acme/shop:b");
    await review(HARMLESS, "change_id=acme/blog:a");
    expect([
      await ids("repo=Acme/Shop"),
      await ids("change_id=acme/shop:a"),
      await ids("change_id=acme/shop:a&repo=acme/blog"),
    ]).toEqual([[b.id, a.id], [a.id], []]);
    const row = async () => (await get("/v1/reviews?change_id=acme/shop:a")).reviews[0];
    expect(await row()).toMatchObject({
      id: a.id,
      timestamp: a.timestamp,
      target: "diff",
      repo: "acme/shop",
      decision: "BLOCK",
      gate: "shut",
    });
    await request(`/v1/reviews/${a.id}/findings/S1/clear`, { method: "POST", body: '{"rationale":"Staff only."}' });
    expect(await row()).toMatchObject({ decision: "APPROVE", gate: "open" });
  });

  test("a host before the repository leaves out the other host's pull requests", async () => {
    const hosts = await Promise.all(HOSTS.map((host) => host.start(SHOP)));
    onTestFinished(() => Promise.all(hosts.map((host) => host.stop())));
    const { review, get, ids, request } = team({ LOCAL_USER: "true", ...hosts[0].settings, ...hosts[1].settings });
    const post = async (path, body) => (await request(path, { method: "POST", body: JSON.stringify(body) })).json();
    const projects = [hosts[0].standIn.repo, hosts[1].standIn.gitlab.addProject(hosts[0].repo, SHOP)];
    const made = [];
    for (const project of projects)
      made.push(await post("/v1/reviews?format=json", { pr: project.openPull({ edits: orders(INJECTED) }).ref }));
    const [github, gitlab] = made.map(({ id }) => id);
    const { repo } = made[0].pull_request;
    const branch = (await review(HARMLESS, `change_id=${repo}:a`)).id;
    expect([await ids(`repo=${repo}`), await ids(`repo=github:${repo}`), await ids(`repo=gitlab:${repo}`)]).toEqual([
      [branch, gitlab, github],
      [branch, github],
      [branch, gitlab],
    ]);
    await post(`/v1/reviews/${gitlab}/findings/S1/clear`, { rationale: "Staff only." });
    const rules = async (host) => (await get(`/v1/feedback?repo=${host}:${repo}`)).rules;
    expect([await rules("github"), await rules("gitlab")]).toMatchObject([[], [{ dismissed: 1 }]]);
  });

  test("is each team's own, and nobody's where anyone may call", async () => {
    const { review, get } = team({ API_KEYS: "a/ci=k1,b/ci=k2" });
    await review(HARMLESS, "", { authorization: "Bearer k1" });
    const count = async (key) => (await get("/v1/reviews", { authorization: `Bearer ${key}` })).reviews?.length;
    expect([await count("k1"), await count("k2"), await count("k3")]).toEqual([1, 0, undefined]);
    for (const path of ["/v1/reviews", "/v1/feedback?repo=a/b"]) {
      expect((await get(path)).code).toBe("missing_api_key");
      expect((await team({}).get(path)).code).toBe("key_required");
    }
  });

  test.each(["limit=0", "limit=many", "cursor=abc", "repos=a/b"])("refuses %s", async (query) => {
    expect(await team().get(`/v1/reviews?${query}`)).toMatchObject({
      status: 400,
      detail: expect.stringContaining(query.split("=")[0]),
    });
  });
});

describe("a change's reviews", () => {
  const diffOf = (...lines) => newFile(...Object.entries(orders(...lines))[0]);

  test("a later one says what was fixed, is new and remains, and an old one names the newest", async () => {
    const { review, get, request } = team();
    const query = "change_id=acme/shop:a";
    const first = await review(diffOf(INJECTED), query);
    const second = await review(diffOf(INJECTED, SWALLOWED), query);
    const third = await review(diffOf(SAFE, SWALLOWED), query);
    expect([first.since, second.since]).toEqual([
      undefined,
      { review_id: first.id, fixed: [], new: ["L1"], remaining: ["S1"] },
    ]);
    expect(third.since).toMatchObject({ fixed: [{ rule: "sql-injection" }], new: [], remaining: ["L1"] });
    expect(await (await request(`/v1/reviews/${third.id}`)).text()).toContain(
      "Since the last review: 1 fixed, 0 new, 1 as before (L1).",
    );
    const newer = async ({ id }) => (await get(`/v1/reviews/${id}?format=json`)).newer;
    expect([await newer(first), await newer(third)]).toEqual([third.id, undefined]);
    expect((await get("/v1/feedback?repo=acme/shop")).rules).toEqual([
      { rule: "sql-injection", fixed: 1, dismissed: 0, accepted: 0 },
    ]);
  });

  test("a finding that was not looked for again is not fixed", async () => {
    const { review } = team();
    for (const [diff, more] of [
      [diffOf(INJECTED), "&specialists=performance"],
      [HARMLESS.replaceAll("orders", "other"), ""],
    ]) {
      const query = `change_id=${crypto.randomUUID()}`;
      await review(diffOf(INJECTED), query);
      expect((await review(diff, query + more)).since.fixed).toEqual([]);
    }
  });
});
