import { expect, test } from "vitest";
import { withGitHub } from "../../../service/support.ts";
import { findingsOf } from "../../../support/repository.ts";
import { INJECTED, orders, SAFE, SWALLOWED } from "../../../support/shop.ts";

const rig = withGitHub();

async function afterBaseMoves(edits) {
  const pull = rig.repo.openPull({ edits: { ...orders(SAFE, SWALLOWED), "src/new.ts": "export {};\n" } });
  rig.repo.commit({ "notes.txt": "one\n" });
  rig.repo.commit(edits);
  return rig.review(pull);
}

test("says how far behind the branch is, and which of its files the base has changed", async () => {
  expect(findingsOf(await afterBaseMoves(orders(INJECTED)), "stale-base")).toMatchObject([
    {
      severity: "Low",
      file: "src/orders.ts",
      line: 8,
      detail: expect.stringMatching(/2 commits behind `main`.*`src\/orders.ts`/),
    },
  ]);
});

test("is Medium for a conflict", async () => {
  expect(findingsOf(await afterBaseMoves(orders(SAFE, "return;")), "stale-base")).toMatchObject([
    { severity: "Medium" },
  ]);
});

test("is silent when the base has moved elsewhere", async () => {
  const report = await afterBaseMoves({ "README.md": "# The shop\n" });
  expect(findingsOf(report, "stale-base")).toEqual([]);
  expect(report.pull_request.staleness).toMatchObject({ behind: 2, moved: [] });
});
