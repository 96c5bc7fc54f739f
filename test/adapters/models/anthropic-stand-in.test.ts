import { afterAll, beforeAll, expect, test } from "vitest";
import { startAnthropic } from "../../support/anthropic.ts";
import { draftReply } from "../../support/anthropic-stream.ts";

let api;
beforeAll(async () => {
  api = await startAnthropic(() => ({ json: {} }));
});
afterAll(() => api.stop());

const user = { role: "user", content: "Hello" };
const withSchema = (schema) => ({ output_config: { format: { type: "json_schema", schema } } });
const objectOf = (count, field) => ({
  type: "object",
  additionalProperties: false,
  properties: Object.fromEntries(Array.from({ length: count }, (_, index) => [`field${index}`, field])),
});

const tool = (name, input_schema = objectOf(0)) => ({ name, strict: true, input_schema });
const asked = { role: "assistant", content: [{ type: "tool_use", id: "toolu_1", name: "a", input: {} }] };
const result = (tool_use_id) => ({ type: "tool_result", tool_use_id, content: "Found" });
const answeredWith = (...content) => ({ tools: [tool("a")], messages: [user, asked, { role: "user", content }] });
const text = (text, extra) => ({ type: "text", text, ...extra });
const BREAKPOINT = { cache_control: { type: "ephemeral" } };

async function post(change, headers = { "anthropic-version": "2023-06-01" }) {
  const body = JSON.stringify({ model: "claude-sonnet-5-6", max_tokens: 9, stream: true, messages: [user], ...change });
  const response = await fetch(`${api.url}/v1/messages`, {
    method: "POST",
    headers: { "x-api-key": api.apiKey, ...headers },
    body,
  });
  return [response.status, await response.text()];
}

test("streams a request at the limits", async () => {
  expect(await post(withSchema(objectOf(24, { type: "string" })))).toEqual([
    200,
    expect.stringContaining("message_stop"),
  ]);
});

test("needs the version header", async () => {
  expect(await post({}, {})).toEqual([400, expect.stringContaining("anthropic-version")]);
});

test.each([
  ["temperature", { temperature: 0 }],
  ["tool_choice", { tool_choice: { type: "any" } }],
  ["thinking", { thinking: { type: "enabled", budget_tokens: 1024 } }],
  ["prefill", { messages: [user, { role: "assistant", content: "{" }] }],
  ["breakpoints", { system: Array(5).fill({ type: "text", text: "x", cache_control: { type: "ephemeral" } }) }],
  ["maxLength", withSchema(objectOf(1, { type: "string", maxLength: 3 }))],
  ["minItems", withSchema({ type: "array", minItems: 2 })],
  ["additionalProperties", withSchema({ type: "array", items: { type: "object" } })],
  ["optional", withSchema(objectOf(25, { type: "string" }))],
  ["unions", withSchema(objectOf(17, { type: ["string", "null"] }))],
  ["recursive", withSchema({ $ref: "#/$defs/a", $defs: { a: objectOf(1, { $ref: "#/$defs/a" }) } })],
  ["minLength", { tools: [tool("a", objectOf(1, { type: "string", minLength: 1 }))] }],
  [
    "optional",
    { tools: [tool("a", objectOf(13, { type: "string" }))], ...withSchema(objectOf(12, { type: "string" })) },
  ],
  ["unions", { tools: ["a", "b"].map((name) => tool(name, objectOf(9, { type: ["string", "null"] }))) }],
  ["strict tools", { tools: Array.from({ length: 21 }, (_, at) => tool(`t${at}`)) }],
  ["tool name", { tools: [tool("read file")] }],
  ["unique", { tools: [tool("a"), tool("a")] }],
  ["needs tools", { tool_choice: { type: "none" } }],
  ["effort", { output_config: { effort: "extreme" } }],
  ["empty", { messages: [{ role: "user", content: [] }] }],
  ["tool_result first", answeredWith(text("Go on"))],
  ["tool_result first", answeredWith(text("Here:"), result("toolu_1"))],
  ["unknown id", answeredWith(result("toolu_1"), result("toolu_2"))],
])("refuses: %s", async (fault, change) => {
  expect(await post(change)).toEqual([400, expect.stringContaining(fault)]);
});

test("holds only strict tools to the schema's limits", async () => {
  const loose = { name: "a", input_schema: { type: "object", minProperties: 1 } };
  expect((await post({ ...answeredWith(result("toolu_1"), text("Go on")), tools: [loose] }))[0]).toBe(200);
});

test.each([{}, { tools: [tool("a")], tool_choice: { type: "none" } }])("makes no tool call for %j", (body) => {
  expect(() => draftReply(body, { toolCalls: [{ name: "a", input: {} }] })).toThrow(/does not allow/);
});

test("reads the longest cached prefix that a change leaves, looking back 20 blocks", async () => {
  const long = (letter) => letter.repeat(4000);
  const tools = [{ ...tool("a"), description: long("t"), ...BREAKPOINT }];
  const saying = (...content) => ({ messages: [{ role: "user", content }] });
  const prompt = { tools, system: [text(long("s"), BREAKPOINT)], ...saying(text(long("m"), BREAKPOINT)) };
  const thousandsRead = async (change) => {
    const [, events] = await post({ ...prompt, ...change });
    return Math.round(/"cache_read_input_tokens":(\d+)/.exec(events)[1] / 1000);
  };
  const after = (count) => saying(text(long("m")), ...Array(count - 1).fill(text("x")), text("y", BREAKPOINT));
  const changes = [
    [{}, 0],
    [{}, 3],
    [after(20), 2],
    [after(19), 3],
    [{ tool_choice: { type: "none" } }, 2],
    [withSchema(objectOf(0)), 1],
    [{ tools: [tool("b"), ...tools] }, 0],
    [{ model: "claude-opus-5-6" }, 0],
  ];
  for (const [change, read] of changes) expect([change, await thousandsRead(change)]).toEqual([change, read]);
});
