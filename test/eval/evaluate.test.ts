import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { readArguments } from "../../eval/arguments.ts";
import { detailsOf } from "../../eval/details.ts";
import { evaluate } from "../../eval/evaluate.ts";
import { summaryOf } from "../../eval/summary.ts";
import { startAnthropic } from "../support/anthropic.ts";
import { startOpenAi } from "../support/openai.ts";
import { beside, FAULTY_LINE, filesUnder, LABEL, labelledPull, pendingIn } from "./support.ts";

const CLAIM = {
  file: "src/basket.js",
  line: 3,
  quote: FAULTY_LINE,
  removed: false,
  title: "An empty list gives NaN",
  detail: "With no prices, zero is divided by zero.",
  support: [],
  suggested_fix: "Return 0 for an empty list.",
  replacement: "",
  quick_check: "",
  convention: "",
  area: "correctness",
  kind: "fault",
  severity: "Medium",
  effort: "XS",
  confidence: 90,
};

function replyTo(text) {
  if (text.includes("# Your part: correctness")) return { findings: [CLAIM] };
  if (text.includes("# Your part: verifier"))
    return {
      verdicts: [
        { claim: "K1", reason: "The till passes no prices.", result: "upheld", severity: "Medium", same_as: "" },
      ],
    };
  if (!text.includes("# Your part: judge")) return {};
  const entries = [...text.matchAll(/^(F\d+) (.*)$/gm)].map(([, finding, shown]) => ({
    finding,
    reason: "Compared.",
    same_as: shown.includes(CLAIM.title) ? ["L1"] : [],
    worthwhile: false,
  }));
  return { entries };
}

function answerPending(recordings) {
  for (const path of ["review", "judge"].flatMap((name) => pendingIn(join(recordings, name)))) {
    const text = readFileSync(join(path, "../prefix.md"), "utf8") + readFileSync(path, "utf8");
    const looksUp = basename(path).startsWith("correctness-1-") && text.includes("Tools may be used");
    const lookUp = { tool_calls: [{ name: "read_file", input: { path: "src/till.js", from: 1, to: 5 } }] };
    writeFileSync(beside(path, "reply.json"), JSON.stringify(looksUp ? lookUp : replyTo(text)));
  }
}

const command = (args) =>
  promisify(execFile)(process.execPath, ["--import", "tsx", "eval/run.ts", ...args], { timeout: 25_000 });

const MODEL_ROW = /model only +1 +1 +1 +100\.0% +50\.0% +66\.7% +0 +0 /g;

test("offline replies are scored, and another process replays them with no new request", async () => {
  const { args, recordings, pull } = labelledPull();
  const plan = readArguments(args);
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const evaluation = evaluate(plan, () => {}, stop.signal);
  // Four for each prefix: the variant without the verifier asks what the full one does.
  await expect.poll(() => pendingIn(join(recordings, "review")), { timeout: 20_000 }).toHaveLength(8);
  const answering = setInterval(() => answerPending(recordings), 50);
  onTestFinished(() => clearInterval(answering));
  const results = await evaluation;
  clearInterval(answering);

  const summary = summaryOf(results, plan);
  expect(summary.match(MODEL_ROW)).toHaveLength(3);
  expect(summary.match(/^ +verifier /gm)).toHaveLength(2);
  expect(summary).toContain("answered offline");
  expect(detailsOf(results, true)).toContain("[miss] src/basket.js:3 The total is rounded too late");
  expect(detailsOf(results, false)).not.toContain("[miss]");

  const reviewFiles = filesUnder(join(recordings, "review"));
  const secondRound = reviewFiles.find((path) => /correctness-2-\w+\.request\.md$/.test(path));
  expect(readFileSync(secondRound, "utf8")).toContain("return average([]);");
  const shown = reviewFiles.map((path) => readFileSync(path, "utf8")).join("\n");
  for (const secret of [LABEL, String(pull.pr), pull.head_sha.slice(0, 7), pull.base_sha.slice(0, 7)])
    expect(shown).not.toContain(secret);

  const before = filesUnder(recordings);
  expect((await command(args)).stdout).toBe(`${summary}\n`);
  expect(filesUnder(recordings)).toEqual(before);
}, 60_000);

test("--live asks a Chat Completions endpoint when the file has no Anthropic key", async () => {
  const { args, folder } = labelledPull();
  const api = await startOpenAi(({ messages }) => ({ json: replyTo(messages[1].content) }));
  onTestFinished(api.stop);
  const vars = join(folder, "vars");
  writeFileSync(vars, `OPENAI_API_KEY=${api.apiKey}\nOPENAI_BASE_URL=${api.url}\n`);

  const { stdout } = await command([...args, "--live", "--env-file", vars]);
  expect(api.refusals).toEqual([]);
  expect(stdout).toMatch(MODEL_ROW);
  expect((await command([...args, "--model", "gpt-5.2"])).stdout).toBe(stdout);
}, 60_000);

test("live replies are recorded with the API's counts, and replayed with no key", async () => {
  const { args, folder } = labelledPull();
  const anthropic = await startAnthropic((body) => ({
    json: replyTo(body.messages[0].content.map(({ text }) => text).join("\n")),
  }));
  onTestFinished(anthropic.stop);
  const vars = join(folder, "vars");
  writeFileSync(vars, `\ufeffANTHROPIC_API_KEY=${anthropic.apiKey}\r\nANTHROPIC_BASE_URL=${anthropic.url}\r\n`);

  const { stdout } = await command([...args, "--live", "--env-file", vars]);
  expect(anthropic.refusals).toEqual([]);
  expect(stdout.match(MODEL_ROW)).toHaveLength(3);
  expect(stdout).toContain("live, with the API's token counts");
  expect(stdout).not.toContain("offline");
  const asked = anthropic.requests.length;
  expect(new Set(anthropic.requests.map((body) => JSON.stringify(body))).size).toBe(asked);

  expect((await command(args)).stdout).toBe(stdout);
  expect(anthropic.requests).toHaveLength(asked);
}, 60_000);
