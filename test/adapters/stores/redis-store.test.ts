import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { openRedis, overSocket } from "../../../src/adapters/stores/redis/socket.ts";
import { createRedisStore } from "../../../src/adapters/stores/redis/store.ts";
import { overUpstash } from "../../../src/adapters/stores/redis/upstash.ts";
import { describeWith } from "../../support/programs.ts";
import { startRedis } from "../../support/redis.ts";
import { NONSENSE } from "../../support/upstash-bridge.ts";
import { storeContract } from "./contract.ts";

const LOST = "Redis could not be reached, or broke off its reply";
const GARBLED = "Redis gave a reply that could not be understood";
const entriesOf = (count, value) => Array.from({ length: count }, (_, index) => [`key ${index}`, value]);

describeWith("redis-server", "the Redis store", () => {
  let redis;
  let store;
  beforeAll(async () => {
    redis = await startRedis();
    store = createRedisStore(overUpstash(redis));
  });
  afterEach(async () => {
    redis.fail(null);
    await redis.limit(0);
    await redis.command("FLUSHALL");
  });
  afterAll(() => redis.stop());

  async function requestsDuring(work) {
    const before = redis.requests;
    await work();
    return redis.requests - before;
  }

  async function expectOutage(faulty, cause, requests = 1) {
    const { cache, records, failure } = faulty.open("team");
    const review = async () => {
      expect(await cache.getMany(entriesOf(3000).map(([key]) => key))).toEqual(Array(3000).fill(null));
      await cache.putMany(entriesOf(3000, "secret"), 60);
      const problem = { code: "store_unavailable", status: 503, message: `${cause}.` };
      await expect(records.create("r", "secret", 60)).rejects.toMatchObject(problem);
    };
    expect(await requestsDuring(review)).toBe(requests);
    expect(failure()).toBe(cause);
    expect(await faulty.health()).toEqual({ kind: "redis", status: "down", durable: true, detail: cause });
  }

  storeContract(() => store);

  test("is durable and healthy", async () => {
    expect(await store.health()).toEqual({ kind: "redis", status: "ok", durable: true, detail: null });
  });

  test("every key is prefixed and expires", async () => {
    const { cache, records } = store.open("team");
    await cache.putMany([["k", "v"]], 60);
    await records.create("k", "v", 60);
    await records.append("k", "id", "v", 60);
    const keys = await redis.command("KEYS", "deep-review:*");
    expect([keys.length, await redis.command("DBSIZE")]).toEqual([5, 5]);
    for (const key of keys) expect(await redis.command("TTL", key)).toBeGreaterThan(0);
  });

  test.each([
    [0, 0],
    [3000, 3],
  ])("%i small entries take %i requests each way", async (count, requests) => {
    const { cache } = store.open("team");
    const entries = entriesOf(count, "x".repeat(1000));
    expect(await requestsDuring(() => cache.putMany(entries, 60))).toBe(requests);
    expect(await requestsDuring(() => cache.getMany(entries.map(([key]) => key)))).toBe(requests);
  });

  test("large values split requests and replies well under Upstash's limit", async () => {
    const { cache } = store.open("team");
    const entries = entriesOf(150, '"語'.repeat(25_000));
    await cache.putMany(entries, 60);
    expect((await cache.getMany(entries.map(([key]) => key))).filter(Boolean).length).toBe(150);
    expect(redis.largestBodyBytes).toBeLessThan(5 * 1024 * 1024);
  });

  test.each([
    ["down", LOST],
    ["cut", LOST],
    ["hang", "Redis did not answer in time"],
    ["nonsense", GARBLED],
  ])("with fault %s a review asks once, and the next session recovers", async (mode, cause) => {
    redis.fail(mode);
    await expectOutage(store, cause);
    redis.fail(null);
    expect(await store.open("team").records.create("r", "v", 60)).toBe(true);
  });

  test("a hanging Redis is given up on within a second of the clock, even for a full batch", async () => {
    redis.fail("hang");
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const { cache, failure } = store.open("team");
    const asked = cache.putMany(entriesOf(3000, "x".repeat(20_000)), 60);
    await vi.advanceTimersByTimeAsync(690);
    const early = failure();
    await vi.advanceTimersByTimeAsync(260);
    vi.useRealTimers();
    await asked;
    expect([early, failure()]).toEqual([null, "Redis did not answer in time"]);
  });

  test("a busy thread is not taken for an outage", async () => {
    const created = store.open("team").records.create("r", "v", 60);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
    expect(await created).toBe(true);
  });

  test.each([
    ["create", "r", "v", 60],
    ["read", "r"],
    ["append", "r", "id", "v", 60],
    ["list", "r"],
    ["delete", "r"],
  ])("%s takes no nonsense for an answer", async (method, ...args) => {
    redis.fail("nonsense");
    for (const _ of NONSENSE) await expect(store.open("team").records[method](...args)).rejects.toThrow(GARBLED);
  });

  test("writes whose reply was cut are safe to repeat", async () => {
    redis.fail("cut");
    await expect(store.open("team").records.create("r", "v", 60)).rejects.toThrow(LOST);
    await expect(store.open("team").records.append("r", "id", "v", 60)).rejects.toThrow(LOST);
    redis.fail(null);
    const { records } = store.open("team");
    expect(await records.create("r", "v", 60)).toBe(true);
    await records.append("r", "id", "v", 60);
    expect(await records.list("r")).toEqual(["v"]);
  });

  test("a full Redis is named", async () => {
    await redis.command("CONFIG", "SET", "maxmemory", 1);
    const problem = await store
      .open("team")
      .records.create("r", "v", 60)
      .catch((error) => error);
    await redis.command("CONFIG", "SET", "maxmemory", 0);
    expect(problem.message).toBe("Redis is full or over its quota.");
  });

  const fill = async (cache, rounds) => {
    for (let round = 0; round < rounds; round++)
      await cache.putMany(
        entriesOf(20, "x".repeat(10_000)).map(([key, value]) => [`${round} ${key}`, value]),
        60,
      );
  };

  test("the cache of all teams is bounded, and its oldest entries go", async () => {
    const bounded = createRedisStore(overUpstash(redis), 1_000_000);
    const [first, second] = [bounded.open("first").cache, bounded.open("second").cache];
    await fill(first, 4);
    await fill(second, 4);
    const kept = (await redis.command("KEYS", "deep-review:cache:*")).length;
    expect(kept).toBeGreaterThan(90);
    expect(kept).toBeLessThan(100);
    expect([await first.getMany(["0 key 0"]), await second.getMany(["0 key 0"])]).toEqual([
      [null],
      ["x".repeat(10_000)],
    ]);
  });

  test.each([true, false])(
    "the cache neither evicts records nor takes their room, with eviction %s",
    async (evicts) => {
      await redis.limit(12_000_000, { evicts });
      const { cache, records, failure } = store.open("team");
      const save = (key) => records.create(key, "r".repeat(100_000), 60);
      const keys = entriesOf(70).map(([key]) => key);
      for (const key of keys.slice(0, 10)) await save(key);
      await fill(cache, 100);
      expect(await cache.getMany(["99 key 0"])).not.toEqual([null]);
      for (const key of keys.slice(10)) await save(key);
      expect([failure(), (await redis.command("KEYS", "deep-review:record:*")).length]).toEqual([null, 70]);
    },
  );

  test("uploaded files give way to the cache, and never push it out", async () => {
    await redis.limit(6_000_000);
    const { cache, blobs } = store.open("team");
    await cache.putMany([["paid", "answer"]], 60);
    await fill(blobs, 60);
    expect(await blobs.holds(["0 key 0", "59 key 0"])).toEqual([false, true]);
    await fill(cache, 15);
    expect(await cache.getMany(["paid", "14 key 0"])).not.toContain(null);
  });

  test("a wrong token is named", () =>
    expectOutage(createRedisStore(overUpstash({ url: redis.url, token: "wrong" })), "Redis refused the token"));

  test("faulty settings are named, and nothing is sent", async () => {
    const notRest = createRedisStore(overUpstash({ url: redis.url.replace("http", "redis"), token: redis.token }));
    await expectOutage(notRest, "The Redis URL is not a REST address, which starts with https:// or http://", 0);
    const noToken = createRedisStore(overUpstash({ url: redis.url, token: "" }));
    await expectOutage(noToken, "The Redis token is empty, or holds a character that no token has", 0);
  });

  test("settings saved with CRLF work", async () => {
    const padded = createRedisStore(overUpstash({ url: `${redis.url}/\r\n`, token: `${redis.token}\r\n` }));
    expect((await padded.health()).status).toBe("ok");
  });
});

describeWith("redis-server", "the Redis store over a socket", () => {
  let [redis, socket, store] = [];
  beforeAll(async () => {
    redis = await startRedis();
    socket = openRedis(redis.socketUrl, 1);
    store = createRedisStore(overSocket(socket));
  });
  afterAll(async () => {
    socket.disconnect();
    await redis.stop();
  });

  storeContract(() => store);

  test("reads what was stored through Upstash's protocol", async () => {
    await createRedisStore(overUpstash(redis)).open("team").records.create("r", "naïve", 60);
    expect(await store.open("team").records.read("r")).toBe("naïve");
  });
});
