import { describe, expect, test, vi } from "vitest";
import { hunk, INJECTION } from "../../support/diffs.ts";
import { claim, PAGE, partOf, roundOf } from "../../support/model-script.ts";
import { change } from "../../support/repository.ts";
import { statesOf, withModel } from "./support.ts";

const rig = withModel();

const BEFORE = {
  "src/page.js": "export const page = (items) => items[0];\n",
  "src/use.js": 'import { page } from "./page.js";\npage([]);\n',
};
const EDIT = { "src/page.js": "export const page = (items) => items[items.length];\n" };
const CHANGE = {
  diff: hunk("src/page.js", `-${BEFORE["src/page.js"]}+${EDIT["src/page.js"].trim()}`),
  files: { ...BEFORE, ...EDIT },
};
const READ = { toolCalls: [{ name: "read_file", input: { path: "src/use.js", from: 1, to: 9 } }] };
const FOUND = [claim({ line: 1 })];
const lastWords = (body) => JSON.stringify(body.messages.at(-1));
const isAskedToConclude = (body) => /Answer now/.test(lastWords(body));
const modelFindings = ({ findings }) => findings.filter(({ origin }) => origin === "model");

describe("the loop", () => {
  test("runs each tool that is called, and a wrong call is an error that the model can read", async () => {
    const toolCalls = [
      ...READ.toolCalls,
      { name: "callers", input: { name: "page", file: "" } },
      { name: "read_file", input: { path: "../etc/passwd", from: 1, to: 2 } },
    ];
    rig.answer({ correctness: (body) => (roundOf(body) === 0 ? { toolCalls } : FOUND) });
    expect(modelFindings(await rig.review(CHANGE))).toHaveLength(1);
    expect(rig.requestsOf("correctness")[1].messages.at(-1).content).toMatchObject([
      { content: expect.stringContaining("page([]);") },
      { content: expect.stringContaining('"src/use.js":2') },
      { is_error: true },
    ]);
  });

  test.each([
    ["standard", 2],
    ["deep", 6],
  ])("at depth %s is asked to conclude after %i rounds", async (depth, rounds) => {
    rig.answer({ correctness: (body) => (isAskedToConclude(body) ? FOUND : READ) });
    expect(modelFindings(await rig.review(CHANGE, `depth=${depth}`))).toHaveLength(1);
    expect(rig.requestsOf("correctness")).toHaveLength(rounds + 1);
  });

  test("forbids tools to a model that goes on calling them", async () => {
    rig.answer({ correctness: (body) => (body.tool_choice?.type === "none" ? FOUND : READ) });
    expect(modelFindings(await rig.review(CHANGE))).toHaveLength(1);
    expect(lastWords(rig.requestsOf("correctness")[3])).toContain("Not run");
  });

  test("goes on after a paused turn, but not for ever", async () => {
    const pause = { stopReason: "pause_turn", text: "Thinking." };
    rig.answer({ correctness: (body) => (roundOf(body) === 0 ? pause : FOUND), risk: pause });
    const report = await rig.review(CHANGE);
    expect(statesOf(report)).toMatchObject({ correctness: "done", risk: "failed" });
  });

  test("near its deadline, a specialist that is still thinking is asked to conclude, and its work is kept", async () => {
    rig.answer({
      correctness: (body) => (isAskedToConclude(body) ? FOUND : roundOf(body) === 0 ? READ : { hang: true }),
    });
    const report = await rig.review(CHANGE, "budget_ms.correctness=2400&depth=deep");
    expect([modelFindings(report).length, report.overall.complete]).toEqual([1, true]);
    expect(lastWords(rig.requestsOf("correctness").at(-1))).toContain("page([]);");
  });

  test("an answer is remembered only while what it looked up is unchanged", async () => {
    rig.answer({ correctness: (body) => (roundOf(body) === 0 ? READ : []) });
    await rig.review(CHANGE);
    const askedAfter = async (edit) => {
      rig.api.requests.length = 0;
      await rig.review(change({ ...BEFORE, ...edit }, EDIT));
      return rig.api.requests.map(partOf);
    };
    expect(await askedAfter({ "src/unread.js": "export {};\n" })).toEqual([]);
    expect(await askedAfter({ "src/use.js": `${BEFORE["src/use.js"]}// more\n` })).toEqual([
      "correctness",
      "correctness",
    ]);
  });
});

describe("a failure", () => {
  test.each([
    [{ status: 429, retryAfter: 600 }, /rate limit/],
    [{ status: 529, retryAfter: 600 }, /overloaded/],
    [{ json: {}, midStreamError: true }, /during the reply/],
    [{ json: {}, cut: true }, /ended before/],
    [{ stopReason: "refusal", text: "" }, /declined/],
    [{ stopReason: "max_tokens" }, /output tokens/],
    [{ stopReason: "stop_sequence" }, /stop sequence/],
    [{ stopReason: "model_context_window_exceeded" }, /context window/],
    [{ stopReason: "schema_enforcement_failed", json: { findings: FOUND } }, /schema/],
    [{ stopReason: "something_new" }, /stopped before/],
    [{ text: "{findings" }, /not JSON/],
  ])("%j ends that one pass, is named, and is not remembered", async (risk, reason) => {
    rig.answer({ risk });
    const report = await rig.review(PAGE);
    expect(report.specialists.filter(({ model }) => model !== "done" && model !== "skipped")).toMatchObject([
      { name: "risk", model: "failed", reason: expect.stringMatching(reason) },
    ]);
    expect(report.overall).toMatchObject({ complete: false, verdict: "COMMENT", gate: "shut" });
    expect([report.findings, report.gaps[0]]).toEqual([[], expect.stringMatching(/^For risk, the model pass failed/)]);
    rig.answer({});
    rig.api.requests.length = 0;
    expect((await rig.review(PAGE)).overall.complete).toBe(true);
    expect(rig.api.requests.map(partOf)).toEqual(["risk"]);
  });

  test.each([
    [{ ANTHROPIC_API_KEY: "wrong" }, "Anthropic refused the API key"],
    [{ ANTHROPIC_MODEL: "claude-none" }, "does not know the model claude-none"],
  ])("of the setting %j costs one request, and the rules' findings stand", async (settings, reason) => {
    const report = await rig.serviceWith(settings).review(INJECTION);
    expect(rig.api.requests).toHaveLength(1);
    expect(report.gaps.filter((text) => text.includes(reason))).toHaveLength(1);
    expect(report.overall).toMatchObject({ decision: "BLOCK", complete: false });
  });

  test("of the explanation alone leaves the review complete", async () => {
    rig.answer({ explanation: { status: 400 } });
    const report = await rig.review(PAGE);
    expect([report.overall.complete, report.gaps.join()]).toEqual([
      true,
      expect.stringMatching(/explanation of the change is missing/),
    ]);
  });

  test("to answer within the budget is aborted, and named outside the folds", async () => {
    rig.answer({ security: { hang: true } });
    expect(await rig.markdown(INJECTION, "budget_ms.security=300")).toMatch(
      /^# Review: BLOCK \(incomplete\)[^<]*For security, the model pass timed out/,
    );
    await vi.waitFor(() => expect(rig.api.open).toBe(0));
  });

  test("to answer by the deadline still leaves the verifier its time", async () => {
    rig.answer({ correctness: [claim()], others: { hang: true } });
    const report = await rig.review(PAGE, "deadline_ms=2400");
    expect(statesOf(report)).toMatchObject({ correctness: "done", risk: "timed_out" });
    expect(report.findings).toMatchObject([{ severity: "High" }]);
  });
});
