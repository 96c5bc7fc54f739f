import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { callerOf } from "../service/support.ts";
import { startAnthropic } from "../support/anthropic.ts";
import { INJECTION } from "../support/diffs.ts";
import { claim, PAGE, script } from "../support/model-script.ts";
import { describeWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";
import { serviceWith } from "../support/service.ts";

const SENT = { diff: PAGE, files: { "a.js": "export function a() {}\n" }, conventions: "- Never use `var`.\n" };
const GARBAGE = ["<html>", '{"version":1', "null", '{"version":2}'];

describeWith("redis-server", "a Redis that holds nonsense", () => {
  let redis;
  let anthropic;
  let service;
  beforeAll(async () => {
    [redis, anthropic] = await Promise.all([startRedis(), startAnthropic(script({ correctness: [claim()] }))]);
    service = serviceWith({
      UPSTASH_REDIS_REST_URL: redis.url,
      UPSTASH_REDIS_REST_TOKEN: redis.token,
      ANTHROPIC_BASE_URL: anthropic.url,
      ANTHROPIC_API_KEY: anthropic.apiKey,
    });
  });
  beforeEach(() => redis.command("FLUSHALL"));
  afterAll(() => Promise.all([redis.stop(), anthropic.stop()]));

  test.for(GARBAGE)("%s in every cached value changes no result", async (garbage) => {
    const { findings, overall, gaps } = await service.review(SENT);
    const keys = await redis.command("KEYS", "*:cache:*");
    expect([keys.length > 3, findings.length]).toEqual([true, 1]);
    for (const key of keys) await redis.command("SET", key, garbage);
    expect(await service.review(SENT)).toMatchObject({ findings, overall, gaps });
  });

  test.for(GARBAGE)("%s in a record is named, opens no gate, and blocks none for good", async (garbage) => {
    const call = callerOf(service.request);
    const query = "model=off&change_id=shop/x";
    const { id } = await service.review(INJECTION, query);
    const clear = () => call(`${id}/findings/S1/clear`, { rationale: "Staff only." });
    await clear();
    await redis.command("RPUSH", 'deep-review:list:"default":audit:change:shop/x', garbage);
    const later = await service.review(INJECTION, query);
    expect([later.stored, later.overall.gate, later.gap_details.at(-1).code]).toEqual([
      "durable",
      "shut",
      "decisions-damaged",
    ]);
    expect(await call(`${id}/audit`)).toMatchObject({ damaged: 1, entries: [{ action: "clear" }] });
    expect([(await clear()).gate, (await call(`${later.id}/gate`)).gate]).toEqual(["open", "open"]);

    const damaged = { http: 502, code: "record_damaged" };
    await redis.command("SET", `deep-review:record:"default":review:${id}`, garbage);
    await redis.command("RPUSH", 'deep-review:list:"default":review:running', garbage);
    expect([await call(id), await call("running")]).toMatchObject([damaged, damaged]);
  });
});
