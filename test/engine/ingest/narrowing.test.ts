import { expect, test } from "vitest";
import { change, findingsOf } from "../../support/repository.ts";
import { post, request, review } from "../../support/service.ts";
import { INJECTED, orders, SHOP } from "../../support/shop.ts";

const price = (parameters) => ({ "apps/b/price.ts": `export function price(${parameters}) {\n  return net;\n}\n` });
const CALLER = { "apps/a/cart.ts": 'import { price } from "../b/price.ts";\nexport const total = () => price(1);\n' };
const EDITS = { ...orders(INJECTED), "apps/b/README.md": "New\n", "apps/bb/x.ts": "debugger;\n" };
const narrowed = (before, edits, query) => review({ ...change(before, edits), paths: ["./apps/b/"] }, query);

test("only the paths are reviewed, with callers from the whole repository", async () => {
  const report = await narrowed(
    { ...SHOP, ...CALLER, ...price("net: number") },
    { ...EDITS, ...price("net: number, rate: number") },
  );
  expect(report.files.map(({ path }) => path)).toEqual(["apps/b/README.md", "apps/b/price.ts"]);
  expect(new Set(report.findings.map(({ file }) => file))).toEqual(new Set(["apps/b/price.ts"]));
  expect(findingsOf(report, "broken-caller")[0].evidence).toContainEqual(
    expect.objectContaining({ file: "apps/a/cart.ts" }),
  );
});

test("it does not pass for the review of the whole change", async () => {
  const whole = await review(change(SHOP, EDITS), "change_id=narrowing");
  const part = await narrowed(SHOP, EDITS, "change_id=narrowing");
  const get = async (id, rest) => request(`/v1/reviews/${id}${rest}`);
  expect(part).toMatchObject({ narrowed_to: ["apps/b"], target: "diff in apps/b", overall: { verdict: "COMMENT" } });
  expect(part.gap_details[0]).toMatchObject({ code: "outside-paths", paths: ["apps/bb/x.ts", "src/orders.ts"] });
  expect(await (await get(part.id, "")).text()).toMatch(/^# Review: APPROVE \(in part\)/);
  expect((await (await get(part.id, "/gate")).json()).caveats).toHaveLength(1);
  expect([part.since, (await (await get(whole.id, "?format=json")).json()).newer]).toEqual([undefined, undefined]);
  expect((await review(change(SHOP, EDITS), "change_id=narrowing")).since.review_id).toBe(whole.id);
});

test("a config that is loosened outside the paths is still read as it was", async () => {
  const edits = { ".deep-review.json": '{"ignore": ["**"]}', "apps/b/x.js": "debugger;\n" };
  expect(findingsOf(await narrowed(SHOP, edits), "leftover-debugger")).toHaveLength(1);
});

test("paths that hold all of the change narrow nothing, and those that hold none say so", async () => {
  expect((await narrowed(SHOP, { "apps/b/README.md": "New\n" })).overall.verdict).toBe("APPROVE");
  const none = await post({ ...change(SHOP, orders(INJECTED)), paths: ["apps/b"] });
  expect(await none.text()).toMatch(/No changes in `apps\/b`.*src\/orders\.ts/s);
  expect((await post({ ...change(SHOP, EDITS), paths: ["../b"] })).status).toBe(400);
});
