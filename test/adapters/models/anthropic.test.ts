import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { modelFor } from "../../../src/adapters/models/index.ts";
import { startAnthropic } from "../../support/anthropic.ts";
import { answering, json, requestWith, toolCalls, tools } from "./support.ts";

let api;
beforeEach(async () => {
  api = await startAnthropic(() => ({ json }));
});
afterEach(async () => {
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
  await api.stop();
});

function ask(request = {}, settings = {}) {
  const { apiKey, baseUrl, model: name } = { apiKey: api.apiKey, baseUrl: api.url, ...settings };
  const model = modelFor({ ANTHROPIC_API_KEY: apiKey, ANTHROPIC_BASE_URL: baseUrl, ANTHROPIC_MODEL: name });
  return model.ask(requestWith(request));
}

describe("a call", () => {
  test("returns the reply, and caches the prompt up to the end of the context", async () => {
    const outputTokens = Math.ceil(JSON.stringify(json).length / 4);
    const usage = (cachedTokens, prefixFactor) => ({
      inputTokens: 1010,
      cachedTokens,
      outputTokens,
      costUsd: expect.closeTo(((10 + 1000 * prefixFactor) * 2 + outputTokens * 10) / 1e6, 10),
    });
    expect(await ask()).toEqual({ status: "done", reply: json, usage: usage(0, 1.25), isCutShort: false });
    expect((await ask({ brief: "x".repeat(40) })).usage).toEqual(usage(1000, 0.05));
    expect(api.requests[0].model).toBe("claude-sonnet-5-6");
  });

  test.each([
    ["claude-sonnet-5-6-20261101", { write: 2.5, read: 0.1, input: 2, output: 10 }],
    ["claude-fable-5-2", { write: 12.5, read: 1, input: 10, output: 50 }],
  ])("to %s is priced at %j", async (model, { write, read, input, output }) => {
    for (const prefix of [write, read]) {
      const { usage } = await ask({}, { model });
      expect(usage.costUsd).toBeCloseTo((1000 * prefix + 10 * input + usage.outputTokens * output) / 1e6, 10);
    }
  });

  test("sends a rich schema in the keywords that the API takes", async () => {
    const finding = z.object({
      line: z.int().min(1),
      severity: z.enum(["high", "low"]).describe("How bad"),
      quote: z.string().regex(/x/).trim().nullable(),
      tags: z.array(z.string()).min(2).nullable(),
      fix: z
        .discriminatedUnion("kind", [z.object({ kind: z.literal("a") }), z.object({ kind: z.literal("b") })])
        .optional(),
      confidence: z.number().default(1).transform(String),
    });
    const findings = [{ line: 1, severity: "low", quote: null, tags: null }];
    api.respondWith(() => ({ json: { findings } }));
    const outcome = await ask({ reply: z.object({ findings: z.array(finding).max(5) }) });
    expect(api.refusals).toEqual([]);
    expect(outcome.reply).toEqual({ findings: [{ ...findings[0], confidence: "1" }] });
    const { properties } = api.requests[0].output_config.format.schema.properties.findings.items;
    expect(properties.severity).toMatchObject({ enum: ["high", "low"], description: "How bad" });
    expect(properties.line.description).toContain("minimum: 1");
  });

  test("survives blank parts and text that was cut inside an emoji", async () => {
    expect((await ask({ system: "", context: " ", brief: "🎉🎉".slice(0, 3) })).status).toBe("done");
    expect(api.requests[0].messages[0].content).toEqual([{ type: "text", text: "🎉\ufffd" }]);
  });

  test("goes to Anthropic whatever base URL the environment holds", async () => {
    vi.stubEnv("ANTHROPIC_BASE_URL", `${api.url}/from-env`);
    const fetchMock = vi.fn(async () => new Response("", { status: 401 }));
    vi.stubGlobal("fetch", fetchMock);
    await ask({}, { baseUrl: undefined });
    expect(fetchMock.mock.calls[0][0]).toBe("https://api.anthropic.com/v1/messages");
  });
});

describe("a conversation", () => {
  test("calls tools, sends thinking back unchanged, and reads each earlier round from the cache", async () => {
    api.respondWith(({ messages }) => (messages.length < 5 ? { toolCalls, text: " " } : { json }));
    const request = { tools, toolUse: "expected" };
    const first = await ask(request);
    expect(first).toMatchObject({ status: "paused", calls: toolCalls, isCutShort: false });
    expect(first.said.map(({ type }) => type)).toEqual(["thinking", "tool_use", "tool_use"]);
    const second = await ask({ ...request, history: [answering(first)] });
    const third = await ask({ ...request, history: [answering(first), answering(second, "Answer now.")] });
    expect(api.refusals).toEqual([]);
    expect(third).toMatchObject({ status: "done", reply: json });
    expect(second.said[0].signature).not.toBe(first.said[0].signature);
    expect(api.requests[2].messages[4].content).toMatchObject([
      { tool_use_id: second.calls[0].id, content: "Result 0" },
      { tool_use_id: second.calls[1].id, is_error: true },
      { text: "Answer now." },
    ]);
    expect(second.usage.cachedTokens).toBe(first.usage.inputTokens - requestWith().brief.length / 4);
    expect(third.usage.cachedTokens).toBe(second.usage.inputTokens);
  });

  test.each([
    ["invalid signature", (a, b) => [{ ...a, said: a.said.with(0, { ...a.said[0], signature: "eA==" }) }, b]],
    ["assistant turn was edited", (a, b) => [{ ...a, said: a.said.with(0, { ...a.said[0], thinking: "x" }) }, b]],
    ["assistant turn was edited", (a, b) => [a, { ...b, said: b.said.slice(1) }]],
    ["edited or dropped", (_, b) => [b]],
    ["edited or dropped", (a, b) => [{ ...a, note: "Added later." }, b]],
  ])("is refused if its history is changed: %s", async (fault, tamper) => {
    api.respondWith(() => ({ toolCalls }));
    const first = answering(await ask({ tools }));
    const second = answering(await ask({ tools, history: [first] }));
    expect((await ask({ tools, history: tamper(first, second) })).status).toBe("failed");
    expect(api.refusals).toEqual([expect.stringContaining(fault)]);
  });

  test("forbids tools at the price of the cached context, and only if there are any", async () => {
    await ask({ tools });
    expect((await ask({ tools, toolUse: "forbidden" })).usage.cachedTokens).toBe(0);
    await ask({ toolUse: "forbidden" });
    expect(api.requests.map(({ tool_choice }) => tool_choice)).toEqual([undefined, { type: "none" }, undefined]);
  });

  test("goes on after pause_turn, which leaves nothing to answer", async () => {
    api.respondWith(({ messages }) =>
      messages.length === 1 ? { text: "So far", stopReason: "pause_turn" } : { json },
    );
    const paused = await ask();
    expect(paused).toMatchObject({ status: "paused", calls: [], said: [{ type: "thinking" }, { text: "So far" }] });
    expect(await ask({ history: [answering(paused)] })).toMatchObject({ status: "done", reply: json });
  });

  test("sends no strict tool, since seven make the grammar too large", async () => {
    const seven = [..."abcdefg"].map((name) => ({ ...tools[0], name }));
    expect((await ask({ tools: seven })).status).toBe("done");
    const strict = { ...api.requests[0], tools: api.requests[0].tools.map((tool) => ({ ...tool, strict: true })) };
    await fetch(`${api.url}/v1/messages`, {
      method: "POST",
      headers: { "x-api-key": api.apiKey, "anthropic-version": "2023-06-01" },
      body: JSON.stringify(strict),
    });
    expect(api.refusals).toEqual([expect.stringContaining("grammar is too large")]);
  });

  test("discards calls that ran out of tokens", async () => {
    api.respondWith(() => ({ toolCalls }));
    expect((await ask({ tools, maxTokens: 5 })).reason).toMatch(/ran out of output tokens/);
  });

  test("tells of its first token, and of its text but not of tool calls", async () => {
    const heard = [];
    const listener = { onStart: (tokens) => heard.push(tokens), onText: () => heard.push("text") };
    await ask(listener);
    api.respondWith(() => ({ toolCalls }));
    const { usage } = await ask({ ...listener, tools });
    expect(heard).toEqual([1010, "text", usage.inputTokens]);
  });

  test("has started, and is in the cache, while the model still thinks", async () => {
    api.respondWith(() => ({ json, thinkMs: api.requests.length === 1 ? 60_000 : 0 }));
    const controller = new AbortController();
    const [onStart, onText] = [vi.fn(), vi.fn()];
    const thinking = ask({ onStart, onText, signal: controller.signal });
    await vi.waitFor(() => expect(onStart).toHaveBeenCalled());
    expect((await ask()).usage.cachedTokens).toBe(1000);
    controller.abort();
    expect(await thinking).toMatchObject({ status: "aborted", isCutShort: true });
    expect(onText).not.toHaveBeenCalled();
  });
});

describe("a failure", () => {
  test.each([
    [{ status: 429 }, "Anthropic's rate limit was reached", 3],
    [{ status: 429, retryAfter: 600 }, "Anthropic's rate limit was reached", 1],
    [{ status: 529, retryAfter: "Fri, 01 Jan 2100 00:00:00 GMT" }, "Anthropic is overloaded", 1],
    [{ status: 500 }, "Anthropic answered with status 500", 3],
    [{ status: 400, message: "private" }, "Anthropic answered with status 400", 1],
    [{ status: 400, message: "prompt is too long: 2000000 tokens" }, "The change is too large for the model", 1],
  ])("%j costs nothing", async (fault, reason, tries) => {
    api.respondWith(() => fault);
    const usage = { inputTokens: 0, cachedTokens: 0, outputTokens: 0, costUsd: 0 };
    expect(await ask()).toMatchObject({ status: "failed", reason, usage, isFinal: false, isCutShort: false });
    expect(api.requests.length).toBe(tries);
  });

  test.each([
    [{ midStreamError: true }, "Anthropic became overloaded during the reply"],
    [{ midStreamError: "api_error" }, "Anthropic reported an error during the reply"],
    [{ cut: true }, "The connection to Anthropic ended before the reply was complete"],
    [{ cut: "cleanly" }, "The connection to Anthropic ended before the reply was complete"],
    [{ stopReason: "refusal" }, "The model declined to answer"],
    [{ stopReason: "max_tokens" }, "The model ran out of output tokens before it finished"],
    [{ stopReason: "schema_enforcement_failed" }, "The model could not keep to the reply's schema"],
    [{ stopReason: "stop_sequence" }, "The model stopped at a stop sequence that was not asked for"],
    [{ stopReason: "model_context_window_exceeded" }, "The model's context window filled up before it finished"],
    [{ stopReason: "not_yet_invented" }, "The model stopped before it finished"],
    [{ text: "private prose" }, "The model's reply was not JSON"],
    [{ json: { note: "private".repeat(30) } }, "The model's reply did not fit its schema"],
  ])("%j is not retried, and keeps its usage", async (fault, reason) => {
    api.respondWith(() => ({ json, ...fault }));
    const isCutShort = "cut" in fault || "midStreamError" in fault;
    expect(await ask()).toMatchObject({
      status: "failed",
      reason,
      isCutShort,
      isFinal: false,
      usage: { inputTokens: 1010 },
    });
    expect([api.requests.length, api.aborted]).toEqual([1, 0]);
  });

  test.each([
    [{ apiKey: "wrong" }, "Anthropic refused the API key"],
    [{ model: "claude-none" }, "Anthropic does not know the model claude-none, or the base URL is wrong"],
    [{ baseUrl: "not a URL" }, "The call to Anthropic could not be made; check the API key and the base URL"],
    [{ apiKey: "two\nlines" }, "The call to Anthropic could not be made; check the API key and the base URL"],
  ])("with the setting %j names the cause", async (settings, reason) => {
    expect(await ask({}, settings)).toMatchObject({ status: "failed", reason });
  });

  test.each([
    { status: 401 },
    { status: 402 },
    { status: 403 },
    { status: 404 },
    { status: 400, message: "Your credit balance is too low" },
  ])("%j is final", async (fault) => {
    api.respondWith(() => fault);
    expect(await ask()).toMatchObject({ status: "failed", isFinal: true });
    expect(api.requests.length).toBe(1);
  });

  test.each([
    [599, "failed"],
    [600, "done"],
  ])("that asks for 600 ms, with a patience of %d ms, ends as %s", async (patienceMs, status) => {
    api.respondWith(() => (api.requests.length === 1 ? { status: 429, retryAfter: 0.6 } : { json }));
    expect((await ask({ patienceMs })).status).toBe(status);
  });

  test("to connect is named", async () => {
    await api.stop();
    expect(await ask()).toMatchObject({ status: "failed", reason: "Anthropic could not be reached" });
  });

  test("to express the schema sends nothing", async () => {
    const tree = z.object({ children: z.array(z.lazy(() => tree)) });
    expect((await ask({ reply: tree })).reason).toMatch(/schema cannot be written/);
    expect(api.requests).toEqual([]);
  });
});

describe("the signal", () => {
  /** Aborts once the client has everything that the stand-in will send. */
  async function abortDuring(fault) {
    api.respondWith(() => fault);
    const controller = new AbortController();
    const outcome = ask({ signal: controller.signal });
    await vi.waitFor(() => expect(api.requests.length).toBe(1));
    await new Promise((resolve) => setTimeout(resolve, 200));
    controller.abort(new Error("deadline"));
    return Promise.race([outcome, new Promise((resolve) => setTimeout(resolve, 1000, "still waiting"))]);
  }

  test.each([
    [{ hang: "before-headers" }, 0],
    [{ hang: true }, 1010],
  ])("ends %j and closes the connection", async (fault, inputTokens) => {
    expect(await abortDuring(fault)).toMatchObject({
      status: "aborted",
      isCutShort: true,
      usage: { inputTokens },
    });
    await vi.waitFor(() => expect([api.open, api.aborted]).toEqual([0, 1]));
  });

  test("ends a backoff", async () => {
    expect(await abortDuring({ status: 429, retryAfter: 2 })).toMatchObject({ status: "aborted" });
    expect(api.requests.length).toBe(1);
  });

  test("sends nothing if it has already fired", async () => {
    expect((await ask({ signal: AbortSignal.abort() })).status).toBe("aborted");
    expect(api.requests).toEqual([]);
  });
});
