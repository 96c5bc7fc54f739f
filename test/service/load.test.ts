import { afterEach, describe, expect, test, vi } from "vitest";
import { createApp } from "../../src/apps/http/app.ts";
import { diskAssets } from "../../src/entry/disk-assets.ts";
import { Admission } from "../../src/service/admission.ts";
import { withModel } from "../engine/model-review/support.ts";
import { FAKE_TOKEN, HARMLESS, INJECTION, newFile } from "../support/diffs.ts";
import { PAGE } from "../support/model-script.ts";
import { describeWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";
import { change } from "../support/repository.ts";
import { serviceWith } from "../support/service.ts";
import { INJECTED, orders, SHOP } from "../support/shop.ts";

const rig = withModel();
const as = (key) => ({ authorization: `Bearer ${key}` });
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

describe("admission", () => {
  function queue() {
    vi.useFakeTimers();
    const admission = new Admission(10);
    const log = [];
    const enter = (name, bytes, signal = new AbortController().signal) =>
      admission.enter(bytes, 5000, signal).then(
        (ticket) => log.push(name) && ticket,
        (error) => log.push(`${name} ${error.status ?? error.name}`),
      );
    return { enter, seenAfter: (ms) => vi.advanceTimersByTimeAsync(ms).then(() => log) };
  }

  test("goes by size and by arrival, and one that is too large runs alone", async () => {
    const { enter, seenAfter } = queue();
    const [a, b, huge] = [enter("a", 6), enter("b", 4), enter("huge", 99), enter("small", 1)];
    expect(await seenAfter(0)).toEqual(["a", "b"]);
    (await a).release();
    expect(await seenAfter(0)).toEqual(["a", "b"]);
    (await b).release();
    expect(await seenAfter(0)).toEqual(["a", "b", "huge"]);
    (await huge).resize(9);
    expect(await seenAfter(0)).toEqual(["a", "b", "huge", "small"]);
  });

  test("turns away one that has waited too long, and forgets one that has left", async () => {
    const { enter, seenAfter } = queue();
    const leaving = new AbortController();
    enter("a", 9);
    enter("left", 9, leaving.signal);
    enter("b", 1);
    enter("late", 9);
    leaving.abort();
    expect(await seenAfter(6000)).toEqual(["a", "left AbortError", "b", "late 503"]);
  });

  test("takes back the room of a request that was ended without warning", async () => {
    const { enter, seenAfter } = queue();
    await enter("dead", 10);
    vi.clearAllTimers();
    await seenAfter(31_000);
    enter("next", 10);
    expect(await seenAfter(0)).toEqual(["dead", "next"]);
  });

  test("a full service answers 503 with Retry-After, and has room again after any ending", async () => {
    const service = rig.serviceWith({ REVIEW_MEMORY_MB: "1" });
    for (const [body, query, headers] of [
      ["no diff"],
      [HARMLESS, "depth=x"],
      [HARMLESS, "", { accept: "text/event-stream" }],
      [HARMLESS, "", { prefer: "respond-async" }],
    ])
      await (await service.post(body, query, headers)).text();
    rig.answer({ others: { hang: true } });
    const client = new AbortController();
    const held = service.post(PAGE, "fail_on=gate", {}, { signal: client.signal });
    await vi.waitFor(() => expect(rig.api.open).toBeGreaterThan(1), 10_000);
    const refused = await service.post(HARMLESS);
    expect([refused.status, refused.headers.get("retry-after"), (await refused.json()).code]).toEqual([
      503,
      "5",
      "overloaded",
    ]);
    client.abort();
    await held;
    expect((await service.post(HARMLESS)).status).toBe(200);
  });
});

describeWith("redis-server", "limits for each key", () => {
  async function withRedis(onTestFinished, more) {
    const redis = await startRedis();
    onTestFinished(() => redis.stop());
    const settings = {
      UPSTASH_REDIS_REST_URL: redis.url,
      UPSTASH_REDIS_REST_TOKEN: redis.token,
      API_KEYS: "k1,k2",
      ...more,
    };
    // Each call is to a new isolate.
    return { redis, isolate: () => rig.serviceWith(settings) };
  }
  const at = (time) => vi.useFakeTimers({ toFake: ["Date"], now: new Date(time), shouldAdvanceTime: true });

  test("the rate holds across isolates, for that key and that minute", async ({ onTestFinished }) => {
    const { redis, isolate } = await withRedis(onTestFinished, { REVIEWS_PER_MINUTE: "2" });
    const ask = (key) => isolate().post(HARMLESS, "", as(key));
    at("2027-01-01T10:00:10Z");
    const answers = await Promise.all(["k1", "k1", "k1", "k2"].map(ask));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 429]);
    expect(Number(answers.find(({ status }) => status === 429).headers.get("retry-after"))).toBeGreaterThan(30);
    at("2027-01-01T10:01:00Z");
    expect((await ask("k1")).status).toBe(200);
    redis.fail("down");
    expect((await ask("k1")).status).toBe(200);
  });

  test("reviews at once cannot pass the daily spend, which is counted by what was used", async ({ onTestFinished }) => {
    const { redis, isolate } = await withRedis(onTestFinished, { DAILY_SPEND_USD: "1.5" });
    const ask = (key) =>
      isolate().review({ diff: PAGE, title: crypto.randomUUID() }, "max_cost_usd=1&depth=deep", as(key));
    at("2027-01-01T10:00:00Z");
    const cheap = [await ask("k1"), await ask("k1"), await ask("k1")];
    expect(cheap.map(({ overall }) => overall.complete)).toEqual([true, true, true]);
    rig.answer({ others: { json: { explanation: ["word ".repeat(6000)] } } });
    const dear = [...(await Promise.all(["k1", "k1", "k1", "k1"].map(ask))), await ask("k1")];
    expect([...cheap, ...dear].reduce((usd, { usage }) => usd + usage.cost_usd, 0)).toBeLessThanOrEqual(1.5);
    expect(dear.at(-1).gaps.join()).toContain("daily spend cap of $1.5");
    expect((await ask("k2")).overall.complete).toBe(true);
    at("2027-01-02T00:00:01Z");
    expect((await ask("k1")).overall.complete).toBe(true);
    redis.fail("down");
    expect(await ask("k1")).toMatchObject({ usage: { cost_usd: 0 }, overall: { complete: false } });
  });
});

test("one team's review shows nothing of another's: no cached facts, answers or prompt", async () => {
  const service = rig.serviceWith({ API_KEYS: "a/x=k1,b/x=k2" });
  const body = change(SHOP, orders(INJECTED));
  const traces = async (key) => {
    const { graph, reading, usage } = await service.review(body, "", as(key));
    return [graph, reading, usage];
  };
  const first = await traces("k1");
  expect(await traces("k1")).not.toEqual(first);
  expect(await traces("k2")).toEqual(first);
});

test("each review logs one line, and neither it nor a failure holds code or a secret", async () => {
  const lines = [];
  const errors = vi.spyOn(console, "error").mockImplementation(() => undefined);
  const broken = {
    ...diskAssets,
    profile(name) {
      if (name === "go") throw new SyntaxError(`orders\n    at ${FAKE_TOKEN}`);
      return diskAssets.profile(name);
    },
  };
  const app = createApp(broken, { log: (line) => lines.push(line) });
  const ask = (diff) =>
    app.request(
      "/v1/reviews?format=json",
      { method: "POST", body: JSON.stringify({ diff, title: "orders" }), headers: as("k1") },
      { API_KEYS: "shop/ci=k1" },
    );
  const { id } = await (await ask(INJECTION + newFile("orders.js", `const key = "${FAKE_TOKEN}";`))).json();
  expect((await ask(newFile("orders.go", "package orders"))).status).toBe(500);
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    {
      id,
      team: "shop",
      key: "ci",
      outcome: "BLOCK",
      ms: { ingest: expect.any(Number), output: expect.any(Number) },
      graph: { cached: 0 },
      usage: { cost_usd: 0 },
    },
    { outcome: "failed", cause: "internal_error" },
  ]);
  expect(errors.mock.calls).toEqual([[expect.stringMatching(/SyntaxError.*profile/)]]);
  expect(lines.join() + errors.mock.calls.join()).not.toMatch(/orders|ghp_|k1/);
});

test("without Redis the rate is counted in the process", async () => {
  const service = serviceWith({ REVIEWS_PER_MINUTE: "1" });
  vi.useFakeTimers({ toFake: ["Date"] });
  expect([(await service.post(HARMLESS)).status, (await service.post(HARMLESS)).status]).toEqual([200, 429]);
});
