import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { staleContract } from "../../../../src/engine/rules/tests/stale-contract.ts";
import { hunk, newSideOf } from "../../../support/diffs.ts";
import { review } from "../../../support/service.ts";
import { parse } from "../../../support/syntax.ts";
import { read, tarOf } from "../../ingest/snapshot/tar-support.ts";

const CHANGE = " def refund(order):\n-    return 0\n+    return order.total\n \n def other():\n     pass";
const FILES = {
  "app/refund.py": newSideOf(CHANGE),
  "outcomes/refund/contract.md": "The buyer gets the whole sum back.\r\n",
  "outcomes/other/contract.md": "Not changed.\n",
};
const HASH = createHash("sha256")
  .update(FILES["app/refund.py"])
  .update(FILES["outcomes/refund/contract.md"])
  .digest("hex");

async function findingsWith(evidence, more = {}) {
  const text = typeof evidence === "string" ? evidence : JSON.stringify(evidence);
  const files = { ...FILES, ...(evidence && { ".cocoplus/contract-evidence.json": text }), ...more };
  const report = await review({ diff: hunk("app/refund.py", CHANGE), files });
  return report.findings.filter(({ rule }) => rule === "stale-contract");
}

test.each(["e2e", "reference"])("fresh evidence of tier %s is enough", async (tier) => {
  expect(await findingsWith({ refund: { tier, source_hash: HASH } })).toEqual([]);
});

test.each([
  ["no evidence file", null, "there is no"],
  ["a file that is not JSON", "{", "is not a JSON object"],
  ["no record", {}, "has no record"],
  ["a unit test", { refund: { tier: "unit", source_hash: HASH } }, "needs a `tier`"],
  ["an old hash", { refund: { tier: "e2e", source_hash: "0".repeat(64) } }, "as they are now"],
])("%s blocks the change", async (_name, evidence, reason) => {
  const expected = {
    severity: "Critical",
    priority: "P1",
    effort: "S",
    line: 2,
    detail: expect.stringContaining(reason),
  };
  expect(await findingsWith(evidence)).toMatchObject([expected]);
});

test("every file with the name in its path counts", async () => {
  const findings = await findingsWith({ refund: { tier: "e2e", source_hash: HASH } }, { "docs/refunds.md": "New.\n" });
  expect(findings).toMatchObject([{ severity: "Critical" }]);
});

test("a file whose bytes are not kept is named, and does not block", async () => {
  const evidence = JSON.stringify({ refund: { tier: "e2e", source_hash: HASH } });
  const files = { ...FILES, ".cocoplus/contract-evidence.json": evidence, "docs/refund.png": "\0\0\0\0" };
  const snapshot = await read(await tarOf(files));
  const source = await parse("app/refund.py", FILES["app/refund.py"]);
  const context = {
    change: { snapshot },
    parsed: { sources: () => [source] },
    file: { firstTouched: (from) => (from === 1 ? 2 : null) },
  };
  expect(await staleContract.checkChange(context)).toMatchObject([
    { severity: "Medium", detail: expect.stringContaining("docs/refund.png") },
  ]);
});

test("a diff alone shows no contract", async () => {
  const { findings } = await review(hunk("app/refund.py", CHANGE));
  expect(findings.filter(({ rule }) => rule === "stale-contract")).toEqual([]);
});
