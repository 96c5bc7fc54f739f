import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { modelFor } from "../../../src/adapters/models/index.ts";
import { startOpenAi } from "../../support/openai.ts";
import { answering, json, requestWith, toolCalls, tools } from "./support.ts";

const LOOKING = { tools, toolUse: "expected" };

async function open(server, respond = () => ({ json }), settings = {}) {
  const api = await startOpenAi(respond, server);
  onTestFinished(api.stop);
  const model = modelFor({ ...api.settings, ...settings });
  return { api, ask: (fields) => model.ask(requestWith(fields)) };
}

test("Anthropic's key comes first", () => {
  expect(modelFor({ ANTHROPIC_API_KEY: "a", OPENAI_API_KEY: "b" }).name).toMatch(/^claude/);
});

test.each([
  ["openai", "gpt-5.2", 0, "medium"],
  ["openai", "gpt-5.4", 1, "none"],
  ["openai", "gpt-4.1", 1, undefined],
  ["azure", "reviews", 1, "medium"],
  ["openrouter", "anthropic/claude-sonnet-5.6", 0, "medium"],
  ["ollama", "qwen3-coder:30b", 1, undefined],
  ["vllm", "Qwen/Qwen3-32B", 0, "medium"],
])(
  "%s with %s calls tools, answers and keeps to the limit, after %i refusals",
  async (server, name, refusals, effort) => {
    const respond = ({ messages }) => (messages.length === 2 ? { toolCalls } : { json });
    const { api, ask } = await open(server, respond, { OPENAI_MODEL: name });
    const paused = await ask(LOOKING);
    expect(paused).toMatchObject({ status: "paused", calls: toolCalls });
    const next = { ...LOOKING, history: [answering(paused)] };
    expect(await ask(next)).toMatchObject({ status: "done", reply: json });
    expect((await ask({ ...next, maxTokens: 5 })).reason).toMatch(/ran out of output tokens/);
    expect([api.refusals.length, api.requests.at(-1).reasoning_effort]).toEqual([refusals, effort]);
  },
);

test("a local model is sent no key, is shown the schema, and costs nothing", async () => {
  const { api, ask } = await open("vllm");
  expect(await ask()).toMatchObject({ status: "done", usage: { costUsd: 0, outputTokens: 20 } });
  expect(api.headers[0]).not.toHaveProperty("authorization");
  expect(api.requests[0].messages[0].content).toContain('"note"');
});

test("a model that answers in prose while it may look things up is asked again, with the schema enforced", async () => {
  const { ask } = await open("vllm", ({ response_format }) => (response_format ? { json } : { text: "Looks fine." }));
  const history = [answering(await ask(LOOKING))];
  expect(await ask({ ...LOOKING, history })).toMatchObject({ status: "done", reply: json });
});

test("a prompt that the server cut to its context does not pass for read", async () => {
  const { api, ask } = await open("ollama");
  const context = "const total = price * count;\n".repeat(1500);
  expect((await ask({ context })).status).toBe("done");
  api.contextLength = 4096;
  expect((await ask({ context })).reason).toMatch(/read only 4096 tokens.*OLLAMA_CONTEXT_LENGTH/);
});

test("a rich schema is sent in the form that strict mode takes", async () => {
  const fix = z.discriminatedUnion("kind", [z.object({ kind: z.literal("a") }), z.object({ kind: z.literal("b") })]);
  const reply = z.object({ note: z.string(), fix: fix.optional(), count: z.number().default(1) });
  const { ask } = await open("openai");
  expect((await ask({ reply })).reply).toEqual({ ...json, count: 1 });
});

test("arguments that are not JSON reach the tool as no input, and go back as JSON", async () => {
  const { ask } = await open("openai", () => ({ toolCalls: [{ name: "search", input: '{"text": ' }] }));
  expect(await ask(LOOKING)).toMatchObject({
    calls: [{ input: null }],
    said: [{ tool_calls: [{ function: { arguments: "{}" } }] }],
  });
});

test("a reply with no count of tokens may have cost all that was set aside", async () => {
  const { ask } = await open("openai", () => ({ json, hasNoUsage: true }));
  expect(await ask()).toMatchObject({ status: "done", isCutShort: true });
});

test.each([
  ["azure", { status: 400, errorCode: "content_filter" }, /content filter refused/],
  ["azure", { stopReason: "content_filter" }, /declined/],
  ["openai", { status: 400, errorCode: "context_length_exceeded" }, /too large for the model/],
  ["openrouter", { status: 403, metadata: { reasons: ["violence"] } }, /content filter refused/],
  ["openrouter", { status: 402, retryAfter: 600 }, /rate limit/],
  ["openrouter", { status: 400, metadata: { raw: "The schema is too deep" } }, /schema is too deep/],
  ["vllm", { status: 400, message: "It requires --enable-auto-tool-choice" }, /--enable-auto-tool-choice/],
])("%s's %j fails that call alone, by its cause", async (server, fault, cause) => {
  const { ask } = await open(server, () => fault);
  const { reason, detail, isFinal } = await ask();
  expect([`${reason} ${detail}`, isFinal]).toEqual([expect.stringMatching(cause), false]);
});
