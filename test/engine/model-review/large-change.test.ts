import { expect, test } from "vitest";
import { hunk } from "../../support/diffs.ts";
import { claim, contextOf, PAGE } from "../../support/model-script.ts";
import { withModel } from "./support.ts";

const rig = withModel();

/** About 25,000 characters, so that two files make a group. */
const file = (path, word = "old", lines = 250) =>
  hunk(path, Array.from({ length: lines }, (_, at) => `+step(${at}, "${word} ${"text ".repeat(15)}")`).join("\n"));
const PATHS = [
  "docs/guide.md",
  "docs/more.md",
  "lib/list.scala",
  "lib/sort.scala",
  "src/auth/login.scala",
  "test/LoginTest.scala",
  "web/menu.scala",
  "web/page.scala",
];
const large = (edited) => PATHS.map((path) => file(path, path === edited ? "new" : "old")).join("");
const groupsAsked = () => [
  ...new Set(
    rig.api.requests.map((body) => [...contextOf(body).matchAll(/^## "(.*)"/gm)].map(([, path]) => path).join()),
  ),
];
/** A reply that uses nearly all of its output tokens. */
const LONG = { json: { explanation: ["word ".repeat(6000)] } };

test("related files are read together, the riskiest first; a push pays for its group, and a repeat for nothing", async () => {
  const first = await rig.review(large());
  expect(groupsAsked()[0]).toBe("src/auth/login.scala,test/LoginTest.scala");
  expect(first.reading).toMatchObject({ groups: 4, cached_groups: 0, lines: 2000, lines_read: 2000, unread: [] });

  rig.api.requests.length = 0;
  expect((await rig.review(large("lib/sort.scala"))).reading.cached_groups).toBe(3);
  expect(groupsAsked()).toEqual(["lib/list.scala,lib/sort.scala"]);
  expect((await rig.review(large())).usage).toEqual({
    input_tokens: 0,
    cached_tokens: 0,
    output_tokens: 0,
    cost_usd: 0,
  });
});

test("a repeat gives the same findings without a call, the verifier's included", async () => {
  rig.answer({ correctness: [claim()] });
  const first = await rig.review(PAGE);
  rig.api.requests.length = 0;
  expect((await rig.review(PAGE)).findings).toEqual(first.findings);
  expect([first.findings.length, rig.api.requests]).toEqual([1, []]);
});

test("one file that is too large for a group is read in parts, with no line lost", async () => {
  const report = await rig.review(file("big.scala", "old", 1500), "specialists=correctness");
  const numbers = rig.requestsOf("correctness").flatMap((body) =>
    contextOf(body)
      .match(/^\d+(?= \+)/gm)
      .map(Number),
  );
  expect(report.reading.groups).toBe(3);
  expect(numbers.sort((a, b) => a - b)).toEqual(Array.from({ length: 1500 }, (_, at) => at + 1));
});

test.each([0, 0.05, 0.4, 0.8])(
  "a cap of $%d holds against the longest replies, and what was left is named",
  async (cap) => {
    rig.answer({ others: LONG });
    const { usage, reading, gaps, overall } = await rig.review(large(), `max_cost_usd=${cap}`);
    expect(usage.cost_usd).toBeLessThanOrEqual(cap);
    expect(usage.cost_usd > 0).toBe(cap >= 0.4);
    expect(overall.complete).toBe(false);
    expect(reading.unread).toContain("web/page.scala");
    expect(reading.unread).not.toContain("src/auth/login.scala");
    expect(gaps.join()).toContain(`The model read ${Math.floor(reading.lines_read / 20)}% of the changed lines`);
    expect(gaps.join()).toContain(`cost cap of $${cap}`);
  },
);

test("calls that cannot all be reserved at once wait their turn", async () => {
  let most = 0;
  rig.answer({
    others: () => {
      most = Math.max(most, rig.api.open);
      return { json: {}, delayMs: 30 };
    },
  });
  expect((await rig.review(PAGE, "max_cost_usd=0.3")).overall.complete).toBe(true);
  expect(most).toBeLessThanOrEqual(3);
});

test("the server's cap is never passed", async () => {
  const { reading, usage } = await rig.serviceWith({ MAX_COST_USD: "0.01" }).review(PAGE, "max_cost_usd=50");
  expect([reading.max_cost_usd, usage.cost_usd]).toEqual([0.01, 0]);
});

test("a model of unknown price is counted at the dearest known, so the cap still binds", async () => {
  rig.answer({ others: LONG });
  const { usage, gaps } = await rig
    .serviceWith({ ANTHROPIC_MODEL: "claude-fable-5-2" })
    .review(large(), "max_cost_usd=3");
  expect(usage.output_tokens).toBeGreaterThan(0);
  expect(usage.cost_usd).toBeGreaterThan((usage.output_tokens * 50) / 1e6);
  expect(usage.cost_usd).toBeLessThanOrEqual(3);
  expect(gaps.join()).toContain("cap of $3 (counted at the dearest known price");
});

test("when no call about a group is answered, later groups are named and not tried", async () => {
  rig.answer({ others: { hang: true } });
  const { reading, gaps } = await rig.review(large(), "budget_ms=400&max_cost_usd=10");
  expect(reading).toMatchObject({ lines_read: 0, unread: ["docs/guide.md", "docs/more.md"] });
  expect(gaps.join()).toMatch(/Its time ran out, so it left 2 files/);
});
