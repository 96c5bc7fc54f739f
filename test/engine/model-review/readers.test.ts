import { describe, expect, test } from "vitest";
import { hunk } from "../../support/diffs.ts";
import { briefOf, claim, PAGE, partOf } from "../../support/model-script.ts";
import { statesOf, withModel } from "./support.ts";

const rig = withModel();

const asked = () => rig.api.requests.map(partOf);
const edit = (line) => hunk("src/a.js", `-total = 1;\n+${line}`);
const sums = (path, count) => hunk(path, Array.from({ length: count }, (_, at) => `+total${at} = a * b;`).join("\n"));

describe("a specialist has a pass only where the change holds something of its kind", () => {
  test.each([
    ["security", edit("total = user.isAdmin;")],
    ["security", hunk(".github/workflows/ci.yml", "-on: push\n+on: issues")],
    ["performance", edit("for (const one of all) total += one;")],
    ["tests", edit("total = 2;") + hunk("src/a.test.js", "+expect(total).toBe(2);")],
    ["pattern", sums("src/a.js", 40)],
    ["documentation", edit("total = 2; // the price in whole cents")],
    ["convention", { diff: edit("total = 2;"), conventions: "Always count in cents." }],
  ])("%s", async (name, body) => {
    await rig.review(edit("total = 2;"));
    expect(asked()).not.toContain(name);
    await rig.review(body);
    expect(asked()).toContain(name);
  });

  test("the skip is recorded, and the review is complete", async () => {
    const report = await rig.review(PAGE);
    expect(statesOf(report)).toMatchObject({ correctness: "done", security: "skipped" });
    expect(report.reading.not_asked).toContainEqual({ specialist: "security", files: ["src/page.js"] });
    expect(report.overall.complete).toBe(true);
  });

  test.each(["depth=deep", "specialists=security"])("unless %s asks for it", async (query) => {
    expect(statesOf(await rig.review(PAGE, query)).security).toBe("done");
  });
});

describe("the proofreader", () => {
  const diff = sums("src/a.js", 15) + sums("src/b.js", 15);

  test("reads a longer change again, last file first, and its claims count as correctness", async () => {
    rig.answer({ proofreader: [claim({ file: "src/b.js", line: 1, quote: "total0 = a * b;" })] });
    const { findings } = await rig.review(diff);
    expect(briefOf(rig.requestsOf("proofreader")[0])).toMatch(/src\/b\.js.*src\/a\.js/s);
    expect(findings).toContainEqual(expect.objectContaining({ rule: "model-correctness", file: "src/b.js" }));
  });

  test("is not spent on a few lines", async () => {
    await rig.review(PAGE);
    expect(asked()).not.toContain("proofreader");
  });

  test("may fail without leaving the change unread", async () => {
    rig.answer({ proofreader: { status: 400 } });
    expect((await rig.review(diff)).overall.complete).toBe(true);
    expect(asked()).toContain("proofreader");
  });
});
