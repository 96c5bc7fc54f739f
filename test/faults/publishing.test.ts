/** Faults by the stages of publishing. After each, asking again must leave one post and the right status. */
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { resumeJobs } from "../../src/service/jobs/webhook.ts";
import { callerOf } from "../service/support.ts";
import { startGitHub } from "../support/github.ts";
import { describeWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";
import { INJECTED, orders, SHOP } from "../support/shop.ts";
import { startProxy } from "./proxy.ts";
import { watchedService } from "./support.ts";

const secret = "a secret for this test";
/** `cut` and `garbled` lose the answer to a request that was carried out. */
const FAULTS = ["down", "cut", "a 503", "garbled", "HTML", "empty"];
const STAGES = {
  "the earlier posts": ["github", /graphql.*viewerDidAuthor\\n\s*reviews/s],
  "the post": ["github", /^POST \S+\/reviews /],
  "reading the post back": ["github", /^GET \S+\/reviews\/\d+/],
  "the status": ["github", /^POST \S+\/statuses\//],
  "taking the lock": ["redis", /NX.*publishing:/s],
  "the audit trail": ["redis", /RPUSH.*audit/s],
  "freeing the lock": ["redis", /DEL.*publishing:/is],
};
const CASES = Object.keys(STAGES).flatMap((stage, row) =>
  FAULTS.filter((_, column) => process.env.EVERY_CASE || column === 1 || column === row % FAULTS.length).map(
    (fault) => ({ stage, fault }),
  ),
);

describeWith("redis-server", "publishing while servers fail", () => {
  let servers;
  beforeAll(async () => {
    servers = { github: await startGitHub(), redis: await startRedis() };
  });
  afterAll(() => Promise.all(Object.values(servers).map((server) => server.stop())));

  /** A service whose requests to one server are spoiled while `isHit` says so, and a faulty pull request of its own. */
  async function setUp(server, fault, isHit, whenDone = onTestFinished) {
    const proxy = await startProxy(servers[server].url, { fault, isHit });
    whenDone(() => proxy.stop());
    const urls = { github: servers.github.url, redis: servers.redis.url, [server]: proxy.url };
    const repo = servers.github.addRepository(`acme/r${crypto.randomUUID().slice(0, 8)}`, SHOP);
    const pull = repo.openPull({ edits: orders(INJECTED) });
    const settings = {
      ...{
        GITHUB_TOKEN: servers.github.token,
        GITHUB_WEBHOOK_SECRET: secret,
        LOCAL_USER: "true",
        PUBLISH_REPOS: repo.fullName,
      },
      ...{
        UPSTASH_REDIS_REST_TOKEN: servers.redis.token,
        UPSTASH_REDIS_REST_URL: urls.redis,
        GITHUB_API_URL: urls.github,
      },
    };
    const service = watchedService(settings);
    const ask = async () =>
      (
        await service.request("/v1/reviews?format=json", { method: "POST", body: `pr=${encodeURIComponent(pull.ref)}` })
      ).json();
    const healthy = () =>
      watchedService({ ...settings, UPSTASH_REDIS_REST_URL: servers.redis.url, GITHUB_API_URL: servers.github.url });
    const standing = () => [pull.reviews.length, repo.statusesOf(pull.headSha).at(-1)?.state];
    return { ...service, proxy, pull, ask, healthy, standing, call: callerOf(service.request) };
  }

  test.concurrent.for(CASES)(
    "at $stage: $fault",
    { timeout: 90_000 },
    async ({ stage, fault }, { expect, onTestFinished }) => {
      let isFaulty = false;
      const [server, pattern] = STAGES[stage];
      const { ask, call, proxy, standing } = await setUp(
        server,
        fault,
        (request) => isFaulty && pattern.test(request),
        onTestFinished,
      );
      const { id } = await ask();
      isFaulty = true;
      const first = await call(`${id}/publish`, { confirm: true });
      isFaulty = false;
      expect(proxy.hits).toBeGreaterThan(0);
      if (first.http === 200) expect(standing()).toEqual([1, "failure"]);
      expect([(await call(`${id}/publish`, { confirm: true })).recorded, standing()]).toEqual([true, [1, "failure"]]);
      await call(`${id}/findings/S1/clear`, { rationale: "Staff only." });
      expect(standing()).toEqual([1, "success"]);
    },
  );

  test("a post after which Redis is lost is reported as posted, and gets its status", async () => {
    const rig = await setUp("redis", "down", () => rig.pull.reviews.length > 0);
    const answer = await rig.call(`${(await rig.ask()).id}/publish`, { confirm: true });
    expect([answer, rig.standing()]).toMatchObject([{ http: 200, posted: true, recorded: false }, [1, "failure"]]);
  });

  test.for(["a redelivery", "the next sweep"])(
    "a webhook's review that is cut off from everything is finished by %s",
    { timeout: 90_000 },
    async (cure) => {
      // To the store, a process that can no longer reach it is the same as one that was killed.
      const rig = await setUp("redis", "down", () => rig.standing()[1] !== undefined);
      servers.github.intercept = ({ host }) => (host === "codeload" ? "hang" : undefined);
      const asked = servers.github.requests.length;
      const delivery = { method: "POST", ...rig.pull.webhook("opened", { secret }) };
      const { id } = await (await rig.request("/v1/github/webhook", delivery)).json();
      await vi.waitUntil(() => servers.github.requests.slice(asked).some(({ host }) => host === "codeload"), 20_000);
      servers.github.intercept = undefined;
      expect(rig.standing()).toEqual([0, "pending"]);

      const restarted = rig.healthy();
      if (cure === "a redelivery") await restarted.request("/v1/github/webhook", delivery);
      else {
        await servers.redis.command("DEL", `deep-review:record:"/":running:${id}`);
        vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 61_000, shouldAdvanceTime: true });
        onTestFinished(() => vi.useRealTimers());
        await resumeJobs(restarted.backend);
      }
      await vi.waitFor(() => expect(rig.standing()).toEqual([1, "failure"]), 60_000);
      expect((await callerOf(restarted.request)(`${id}/gate`)).status).toBe("done");
    },
  );

  test("a webhook's review that could not be posted is posted when it is delivered again", async () => {
    let isFaulty = true;
    const rig = await setUp("github", "a 503", (request) => isFaulty && STAGES["the post"][1].test(request));
    const delivery = { method: "POST", ...rig.pull.webhook("opened", { secret }) };
    const deliver = () => rig.request("/v1/github/webhook", delivery);
    await deliver();
    await vi.waitFor(() => expect(rig.standing()).toEqual([0, "error"]), 20_000);
    isFaulty = false;
    await deliver();
    await vi.waitFor(() => expect(rig.standing()).toEqual([1, "failure"]), 20_000);
  });
});
