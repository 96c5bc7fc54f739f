import { describe, expect, test } from "vitest";
import { findingsOf, reviewChange } from "./repository.ts";

/**
 * A table of commits, each `[name, files before, edits, expected?]`, reviewed with their repository. A faulty one
 * gives one finding, which has the `expected` fields.
 */
export function changeCases(rule, { faulty, safe }) {
  describe(rule, () => {
    test.each(faulty)("finds %s", async (_name, before, edits, expected) => {
      expect(findingsOf(await reviewChange(before, edits), rule)).toMatchObject([expected]);
    });
    test.each(safe)("leaves %s alone", async (_name, before, edits) => {
      const report = await reviewChange(before, edits);
      expect(report).toMatchObject({ mode: "full", overall: { complete: true } });
      expect(findingsOf(report, rule)).toEqual([]);
    });
  });
}
