import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { startAnthropic } from "../support/anthropic.ts";
import { FAKE_TOKEN, hunk, INJECTION } from "../support/diffs.ts";
import { serviceWith } from "../support/service.ts";

let api;
let service;
beforeAll(async () => {
  api = await startAnthropic(() => ({ json: { findings: [] } }));
  service = serviceWith({ ANTHROPIC_API_KEY: api.apiKey, ANTHROPIC_BASE_URL: api.url });
});
afterAll(() => api.stop());

const DIFF = hunk(
  "src/page.js",
  " function page(items, n) {\n-  checkRange(n);\n+  const last = items[items.length];\n   return last;\n }",
  10,
);
const claim = (fields) => ({
  file: "src/page.js",
  line: 11,
  quote: "items[items.length]",
  severity: "High",
  title: "The index is one past the end",
  detail: "It is always undefined.",
  suggested_fix: "Use `items.at(-1)`.",
  effort: "XS",
  confidence: 80,
  convention: "",
  ...fields,
});
/** Replies by specialist; the others find nothing. */
function answer(replies) {
  api.respondWith((body) => {
    const name = /^You are the (\w+)/.exec(body.messages[0].content.at(-1).text)[1];
    const reply = replies[name] ?? [];
    return Array.isArray(reply) ? { json: { findings: reply } } : reply;
  });
}

test("eight calls are in flight at once, share one prefix, and add up to the usage", async () => {
  const bodies = [];
  const waiting = [];
  api.respondWith(async (body) => {
    bodies.push(body);
    await new Promise((resolve) => {
      if (waiting.push(resolve) === 8) for (const release of waiting) release();
    });
    return { json: { findings: [] } };
  });
  const report = await service.review(DIFF);
  expect(report.specialists.map(({ model }) => model)).toEqual(Array(8).fill("done"));
  expect(new Set(bodies.map(({ system, messages }) => JSON.stringify([system, messages[0].content[0]]))).size).toBe(1);
  expect(report.usage.input_tokens).toBeGreaterThan(8 * 500);
  expect(report.usage.cost_usd).toBeGreaterThan(0);
});

test("the program places a claim by its quote, caps it, and drops what it cannot find", async () => {
  answer({
    correctness: [
      claim({ line: 99, quote: "items[ items.length ]" }),
      claim({ title: "Invented", quote: "items.pop()" }),
      claim({ title: "Elsewhere", file: "src/other.js" }),
      claim({ title: "A range check was removed", quote: "checkRange(n);" }),
    ],
    risk: [claim({ title: "Index past the end of items", effort: "M" })],
  });
  const { findings, triage, overall } = await service.review(DIFF);
  expect(findings).toHaveLength(2);
  for (const finding of findings)
    expect(finding).toMatchObject({ origin: "model", line: 11, severity: "Low", evidence_tier: "self-assessment" });
  expect(findings.find(({ title }) => /past the end/.test(title)).effort).toBe("M");
  expect(triage.map(({ disposition }) => disposition).sort()).toEqual([
    "dropped",
    "dropped",
    "revised",
    "revised",
    "revised",
  ]);
  expect(overall.decision).toBe("APPROVE");
});

test("a claim that repeats a rule's finding is merged into it", async () => {
  answer({
    security: [claim({ file: "src/orders.ts", quote: "db.query(", title: "SQL injection through the status filter" })],
  });
  const { findings, triage } = await service.review(INJECTION);
  expect(findings).toMatchObject([{ origin: "rule", severity: "Critical" }]);
  expect(triage).toHaveLength(2);
});

test.each([
  ["a 429", { status: 429, retryAfter: 600 }],
  ["a 529", { status: 529, retryAfter: 600 }],
  ["a refusal", { stopReason: "refusal", text: "" }],
  ["a malformed reply", { text: "{findings" }],
])("%s fails that one pass", async (_name, reply) => {
  answer({ tests: reply });
  const report = await service.review(DIFF);
  expect(report.specialists.filter(({ model }) => model !== "done")).toMatchObject([
    { name: "tests", model: "failed", reason: expect.any(String) },
  ]);
  expect(report.overall).toMatchObject({ complete: false, verdict: "COMMENT", gate: "shut" });
  expect(report.gaps[0]).toMatch(/^For tests, the model pass failed/);
});

test("a specialist past its budget is aborted, keeps its rule findings, and is named before the findings", async () => {
  answer({ security: { hang: true } });
  const text = await (await service.post(INJECTION, "budget_ms.security=300")).text();
  expect(text).toMatch(
    /^# Review: BLOCK \(incomplete\)[\s\S]*For security, the model pass timed out[\s\S]*## Findings/,
  );
  await vi.waitFor(() => expect(api.open).toBe(0));
});

test("the deadline ends every pass", async () => {
  api.respondWith(() => ({ hang: true }));
  const { specialists } = await service.review(DIFF, "deadline_ms=200");
  expect(specialists.map(({ model }) => model)).toEqual(Array(8).fill("timed_out"));
});

test("model=off makes no call", async () => {
  const before = api.requests.length;
  const report = await service.review(DIFF, "model=off");
  expect([api.requests.length - before, report.overall.complete]).toEqual([0, true]);
});

test("no secret reaches a prompt, from any kind of line or from the description", async () => {
  answer({});
  const diff = hunk("a.js", ` const a = "${FAKE_TOKEN}";\n-const b = "${FAKE_TOKEN}";\n+const b = a;`);
  await service.review({ diff, description: `Drops ${FAKE_TOKEN}` });
  expect(JSON.stringify(api.requests.at(-1))).toContain("const b = a;");
  expect(JSON.stringify(api.requests)).not.toContain(FAKE_TOKEN);
});
