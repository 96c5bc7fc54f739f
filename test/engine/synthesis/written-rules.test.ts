import { expect, test } from "vitest";
import { hunk } from "../../support/diffs.ts";
import { post, review } from "../../support/service.ts";
import { withModel } from "../model-review/support.ts";

const rig = withModel();

const body = {
  diff: hunk("src/a.js", "-total = 1;\n+total = 2;"),
  conventions: "# Shop\n\nThis is the shop's backend.\n\n- Never use `var`.\n- Money must be kept in cents.\n",
};
const checkersIn = ({ convention_sources: { statements } }) => statements.map((one) => [one.text, one.checked_by]);
const hasGap = ({ gap_details }) => gap_details.some(({ code }) => code === "conventions-unchecked");

test("with no model, a written rule is either enforced or named as unchecked", async () => {
  const report = await review(body);
  expect(checkersIn(report)).toEqual([
    [expect.stringContaining("Never use `var`"), "rules"],
    [expect.stringContaining("kept in cents"), "nothing"],
  ]);
  expect(hasGap(report)).toBe(true);
  expect(await (await post(body)).text()).toMatch(/nothing checked.*kept in cents.*are enforced.*Never use/s);
});

test("a rule whose specialist did not run enforces nothing", async () => {
  const report = await review(body, "specialists=security");
  expect(checkersIn(report).map(([, by]) => by)).toEqual(["nothing", "nothing"]);
});

test.each([
  ["answers", [], "model"],
  ["fails", { status: 400 }, "nothing"],
])("the rest go to the model, and count as checked only if it answers: it %s", async (_name, convention, checker) => {
  rig.answer({ convention });
  const report = await rig.review(body);
  expect([checkersIn(report).map(([, by]) => by), hasGap(report)]).toEqual([["rules", checker], checker === "nothing"]);
});
