import { afterAll, beforeAll, expect, test } from "vitest";
import { startAnthropic } from "../support/anthropic.ts";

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
])("refuses: %s", async (fault, change) => {
  expect(await post(change)).toEqual([400, expect.stringContaining(fault)]);
});
