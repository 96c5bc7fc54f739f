import { readFileSync } from "node:fs";
import { parse } from "smol-toml";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { runWorkflow, workflowRunner } from "../../src/adapters/workflows.ts";
import { WORKER_LIMITS } from "../../src/service/runtime-limits.ts";
import { startAnthropic } from "../support/anthropic.ts";
import { withSixConnections, workflowStep } from "../support/cloudflare.ts";
import { INJECTION } from "../support/diffs.ts";
import { startGitHub } from "../support/github.ts";
import { describeWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";
import { INJECTED, orders, SHOP } from "../support/shop.ts";
import { watchedService } from "./support.ts";

test("a deployment keeps its logs", () => {
  expect(parse(readFileSync("wrangler.toml", "utf8")).observability).toEqual({ enabled: true });
});

describeWith("redis-server", "within Cloudflare's limits", () => {
  let redis;
  let api;
  let settings;
  beforeEach(async () => {
    [redis, api] = await Promise.all([startRedis(), startAnthropic(() => ({ hang: "before-headers" }))]);
    settings = {
      UPSTASH_REDIS_REST_URL: redis.url,
      UPSTASH_REDIS_REST_TOKEN: redis.token,
      ANTHROPIC_API_KEY: api.apiKey,
      ANTHROPIC_BASE_URL: api.url,
    };
  });
  afterEach(async () => {
    vi.unstubAllGlobals();
    await Promise.all([redis.stop(), api.stop()]);
  });

  test.each([
    [6, "ok"],
    [Number.POSITIVE_INFINITY, "down"],
  ])("while slow model calls keep to %d connections, Redis is %s", async (connections, status) => {
    vi.stubGlobal("fetch", withSixConnections(fetch));
    let release;
    const held = new Promise((resolve) => {
      release = () => resolve({ json: { findings: [] } });
    });
    api.respondWith(() => (api.requests.length === 1 ? { json: { findings: [] } } : held));
    const service = watchedService(settings, { connections });
    // At this depth no specialist is spared, so there are more calls than connections.
    const review = service.review(INJECTION, "depth=deep");
    await vi.waitUntil(() => api.requests.length > (status === "ok" ? 4 : 6), 15_000);
    expect((await service.backend.store.health()).status).toBe(status);
    release();
    const { stored, specialists } = await review;
    expect([stored, specialists.map(({ model }) => model)]).toEqual(["durable", Array(8).fill("done")]);
  });

  test.each([
    [WORKER_LIMITS.stepMs, "model=off", true],
    [6000, "model=auto", false],
  ])("a job with the longest deadline is saved within a step of %i ms", async (stepMs, query, complete) => {
    const github = await startGitHub();
    onTestFinished(() => github.stop());
    const pull = github.addRepository("acme/shop", SHOP).openPull({ edits: orders(INJECTED) });
    const access = { GITHUB_API_URL: github.url, GITHUB_TOKEN: github.token, ALLOWED_REPOS: "acme/shop" };
    const { backend, request } = watchedService({ ...settings, ...access }, { stepMs });
    let ended;
    backend.runner = workflowRunner({
      async create({ params }) {
        ended = runWorkflow(JSON.parse(JSON.stringify(params)), backend, workflowStep);
      },
    });
    const init = { method: "POST", body: JSON.stringify({ pr: pull.ref }), headers: { prefer: "respond-async" } };
    const { id } = await (await request(`/v1/reviews?deadline_ms=3600000&${query}`, init)).json();
    await ended;
    expect(await (await request(`/v1/reviews/${id}?format=json`)).json()).toMatchObject({ overall: { complete } });
  });
});
