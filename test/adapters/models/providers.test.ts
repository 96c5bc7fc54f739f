// What every provider must do, each through its real SDK.
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { modelFor } from "../../../src/adapters/models/index.ts";
import { replySchema } from "../../../src/engine/model-review/reply.ts";
import { startAnthropic } from "../../support/anthropic.ts";
import { claim, PAGE } from "../../support/model-script.ts";
import { startOpenAi } from "../../support/openai.ts";
import { serviceWith } from "../../support/service.ts";
import { answering, json, requestWith, toolCalls, tools } from "./support.ts";

describe.each([
  { prefix: "ANTHROPIC", start: startAnthropic, name: "claude-sonnet-5-6", spendCap: "enforced_spend_limit_reached" },
  { prefix: "OPENAI", start: startOpenAi, name: "gpt-5.2", spendCap: "insufficient_quota" },
])("$prefix", ({ prefix, start, name, spendCap }) => {
  let api;
  let model;
  const settings = (more = {}) => {
    const all = Object.entries({ API_KEY: api.apiKey, BASE_URL: api.url, ...more });
    return Object.fromEntries(all.map(([key, value]) => [`${prefix}_${key}`, value]));
  };
  const ask = (fields) => model.ask(requestWith(fields));
  beforeEach(async () => {
    api = await start(() => ({ json }));
    model = modelFor(settings());
  });
  afterEach(async () => {
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
    await api.stop();
  });

  test("gives the reply, tells of its start and its text, and pays less for a prefix that it has seen", async () => {
    const heard = [];
    const context = "c".repeat(8000);
    const first = await ask({ context, onStart: () => heard.push("start"), onText: () => heard.push("text") });
    const { usage } = await ask({ context, brief: "Another brief." });
    expect(first).toMatchObject({ status: "done", reply: json, isCutShort: false, usage: { cachedTokens: 0 } });
    expect(heard).toEqual(["start", "text"]);
    expect(usage.cachedTokens).toBeGreaterThan(2000);
    expect(usage.costUsd).toBeLessThan(first.usage.costUsd / 3);
  });

  test("calls tools, is sent their results, and can be forbidden more", async () => {
    api.respondWith(({ tool_choice }) => (tool_choice ? { json } : { toolCalls }));
    const paused = await ask({ tools, toolUse: "expected" });
    expect(paused).toMatchObject({ status: "paused", calls: toolCalls });
    const history = [answering(paused, "Answer now.")];
    expect(await ask({ tools, toolUse: "forbidden", history })).toMatchObject({ status: "done", reply: json });
    expect(JSON.stringify(api.requests[1].messages)).toMatch(/Result 0.*Result 1.*Answer now/);
  });

  test('takes "Edge Cases" for "Edge cases", and keeps the claims beside one that does not fit', async () => {
    const findings = [claim({ severity: "HIGH" }), claim({ severity: "Dire" })];
    api.respondWith(() => ({ json: { findings, examined: [{ dimension: "Edge Cases", evidence: "Empty lists." }] } }));
    expect(await ask({ reply: replySchema })).toMatchObject({
      reply: { findings: [claim()], examined: [{ dimension: "Edge cases" }] },
      discarded: ["findings"],
    });
  });

  test("survives text that was cut inside an emoji", async () => {
    expect((await ask({ brief: "🎉🎉".slice(0, 3) })).status).toBe("done");
  });

  test("takes nothing from the environment", async () => {
    for (const key of ["API_KEY", "AUTH_TOKEN", "PROFILE", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"])
      vi.stubEnv(`${prefix}_${key}`, "from-env");
    vi.stubEnv(`${prefix}_CUSTOM_HEADERS`, "X-Extra: from-env\nAuthorization: Bearer from-env");
    vi.stubEnv(`${prefix}_BASE_URL`, `${api.url}/from-env`);
    vi.stubEnv(`${prefix}_LOG`, "debug");
    const logs = [vi.spyOn(console, "debug"), vi.spyOn(console, "info")];
    expect((await ask()).status).toBe("done");
    expect(JSON.stringify(api.headers)).not.toContain("from-env");
    expect(logs.flatMap((log) => log.mock.calls)).toEqual([]);
    expect(modelFor({})).toBeNull();
  });

  test.each([
    [{ midStreamError: true }, /during the reply/, true],
    [{ cut: true }, /ended before the reply was complete/, true],
    [{ cut: "cleanly" }, /ended before the reply was complete/, true],
    [{ stopReason: "refusal" }, /declined/, false],
    [{ text: "long ".repeat(1000) }, /ran out of output tokens/, false],
    [{ text: "prose" }, /not JSON/, false],
    [{ json: { note: 1 } }, /did not fit its schema/, false],
    [{ status: 429, retryAfter: 600 }, /rate limit/, false],
  ])("names a failure and does not retry it: %#", async (fault, reason, isCutShort) => {
    api.respondWith(() => ({ json, ...fault }));
    expect(await ask()).toMatchObject({ reason: expect.stringMatching(reason), isCutShort, isFinal: false });
    expect(api.requests).toHaveLength(1);
  });

  test.each([
    [{ API_KEY: "wrong" }, /refused the API key/],
    [{ MODEL: "none" }, /does not know the model none/],
  ])("gives up for good on the setting %j", async (more, reason) => {
    const outcome = await modelFor(settings(more)).ask(requestWith());
    expect(outcome).toMatchObject({ reason: expect.stringMatching(reason), isFinal: true });
  });

  test("shares one back-off, so a rate limit costs two trials and not two retries for each call", async () => {
    api.respondWith(() => ({ status: 429 }));
    const outcomes = await Promise.all(Array.from({ length: 9 }, () => ask()));
    for (const { reason } of outcomes) expect(reason).toMatch(/rate limit/);
    expect(api.requests).toHaveLength(9 + 2);
    api.respondWith(() => ({ json }));
    expect((await ask()).status).toBe("done");
  });

  test("retries what passes", async () => {
    api.respondWith(() => (api.requests.length === 1 ? { status: 500 } : { json }));
    expect(await ask()).toMatchObject({ status: "done", reply: json });
  });

  test.each([true, "before-headers"])("hangs up at the signal on a silent server (%s)", async (hang) => {
    api.respondWith(() => ({ hang }));
    const [controller, onStart] = [new AbortController(), vi.fn()];
    const outcome = ask({ signal: controller.signal, onStart });
    await vi.waitUntil(() => (hang === true ? onStart.mock.calls : api.requests).length > 0, 5000);
    controller.abort();
    expect(await outcome).toMatchObject({ status: "aborted", isCutShort: true });
    await vi.waitFor(() => expect(api.open).toBe(0));
  });

  describe("in a review", () => {
    const review = (query = "") => serviceWith(settings()).review(PAGE, query);

    test("is named by /health, and its claim becomes a finding", async () => {
      api.respondWith(() => ({ json: { findings: [claim()] } }));
      const health = await (await serviceWith(settings()).request("/health")).json();
      expect(health.model).toMatchObject({ configured: true, name });
      const { findings, usage } = await review("specialists=correctness");
      expect(findings).toMatchObject([{ origin: "model", title: claim().title }]);
      expect(usage.cost_usd).toBeGreaterThan(0);
      expect(api.refusals).toEqual([]);
    });

    test("is asked nothing that the cost cap has no room for", async () => {
      expect((await review("max_cost_usd=0.01")).overall.complete).toBe(false);
      expect(api.requests).toEqual([]);
    });

    test("a spend cap costs one request, and is named", async () => {
      api.respondWith(() => ({ status: 429, errorCode: spendCap }));
      expect((await review()).gaps.join()).toContain("spend cap");
      expect(api.requests).toHaveLength(1);
    });

    test("a 400 names its cause, without the key", async () => {
      api.respondWith(() => ({ status: 400, message: `Field x is not allowed for ${api.apiKey}` }));
      const { gaps } = await review("specialists=correctness");
      expect(gaps.join()).toContain("status 400: `Field x is not allowed for [masked]`");
    });
  });
});
