import { expect, test } from "vitest";
import { hunk } from "../../../support/diffs.ts";
import { linesReported, ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";

ruleCases("null-comparison", {
  faulty: [
    [
      "a WHERE",
      "a.sql",
      "UPDATE t SET a = NULL\n»WHERE b=NULL;",
      { replacement: { line: 2, text: "WHERE b IS NULL;" } },
    ],
    [
      "a CASE",
      "a.sql",
      "»select case when a <> null then 1 end",
      { replacement: { text: "select case when a is not null then 1 end" } },
    ],
  ],
  safe: [
    ["assignments", "a.sql", "UPDATE t SET a = CASE WHEN b THEN 1 END, c = NULL WHERE d IS NULL;"],
    ["an upsert", "a.sql", "INSERT INTO t VALUES (1) ON DUPLICATE KEY UPDATE a = NULL;"],
    ["defaults", "a.sql", "CREATE OR ALTER PROC p @a int = NULL AS\nDECLARE @b int = NULL\nEXEC q @c = NULL"],
  ],
});

test("only the comparison that the change adds is reported", async () => {
  const diff = hunk("a.sql", " SELECT 1 FROM t\n-WHERE a = NULL\n+WHERE  a = null\n+  AND b = NULL");
  expect(linesReported(await review(diff), "null-comparison")).toEqual([3]);
});
