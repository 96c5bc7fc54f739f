import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Redis } from "@upstash/redis/cloudflare";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { describeWith } from "../../support/programs.ts";
import { startRedis } from "../../support/redis.ts";

describeWith("redis-server", "the Upstash bridge", () => {
  let redis;
  beforeAll(async () => {
    redis = await startRedis();
  });
  afterAll(() => redis.stop());

  async function post(path, body, token = redis.token) {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(redis.url + path, { method: "POST", headers, body: JSON.stringify(body) });
    return [response.status, await response.json()];
  }

  test("serves the SDK in base64", async () => {
    const client = new Redis({ url: redis.url, token: redis.token, responseEncoding: "base64" });
    expect(await client.multi().set("a", "語").mget("a", "none").exec()).toEqual(["OK", ["語", null]]);
  });

  test.each(["/pipeline", "/multi-exec"])("%s goes on after a failed command", async (path) => {
    const replies = [{ result: "OK" }, { error: expect.stringContaining("not an integer") }, { result: "x" }];
    expect(
      await post(
        path,
        ["SET k x", "INCR k", "GET k"].map((line) => line.split(" ")),
      ),
    ).toEqual([200, replies]);
  });

  test.each([
    ["an unknown command", "/", ["NOPE"], /unknown command/],
    ["WATCH", "/", ["watch", "k"], /not allowed/],
    ["a blocking command", "/multi-exec", [["BLPOP", "k", 0]], /not allowed/],
    ["a body that is no command", "/", { get: "k" }, /parse/],
    ["a request over 10 MB", "/", ["SET", "k", "x".repeat(10 * 1024 * 1024)], /size/],
  ])("refuses %s", async (_, path, body, error) => {
    expect(await post(path, body)).toEqual([400, { error: expect.stringMatching(error) }]);
  });

  test("refuses a wrong token", async () => {
    expect((await post("/", ["PING"], "wrong"))[0]).toBe(401);
  });

  test("keeps its data across a restart when given a folder", async () => {
    const folder = await mkdtemp(join(tmpdir(), "deep-review-kept-"));
    onTestFinished(() => rm(folder, { recursive: true }));
    const first = await startRedis({ folder });
    await first.command("SET", "k", "kept");
    await first.stop();
    const second = await startRedis({ folder });
    const value = await second.command("GET", "k");
    await second.stop();
    expect(value).toBe("kept");
  });
});
