import { expect, test } from "vitest";
import { hunk } from "../../../support/diffs.ts";
import { linesReported, ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";

ruleCases("unbounded-write", {
  faulty: [
    ["a delete", "jobs/a.sql", "»DELETE FROM sessions;"],
    ["a WHERE that belongs to a subquery", "jobs/a.sql", "»UPDATE a SET b = (SELECT c FROM d WHERE e = 1);"],
  ],
  safe: [
    ["a script that resets", "db/ResetToSamples.sql", "DELETE FROM carts;"],
    ["a condition or a join", "jobs/a.sql", "DELETE FROM a WHERE b;\nUPDATE a SET b = c.b FROM c JOIN d ON true;"],
    ["a refresh", "jobs/a.sql", "DELETE FROM totals;\nINSERT INTO totals SELECT 1;"],
    ["a backfill", "migrations/002_a.sql", "UPDATE a SET b = 0;"],
    ["an upsert", "jobs/a.sql", "INSERT INTO a VALUES (1) ON CONFLICT (id) DO UPDATE SET b = 1;"],
  ],
});

test("a removed WHERE is reported, and one below the hunk is not missed", async () => {
  const lines = async (text) => linesReported(await review(hunk("jobs/a.sql", text, 5)), "unbounded-write");
  expect(await lines(" DELETE FROM a\n-WHERE b\n ;")).toEqual([5]);
  expect(await lines(" SELECT 1;\n+UPDATE a SET\n   b = 1")).toEqual([]);
});
