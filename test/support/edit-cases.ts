import { describe, expect, test } from "vitest";
import { findingsOf, reviewChange } from "./repository.ts";

/** The text of one side, where `⟦old→new⟧` marks an edit and `⟦old⟧` a removal. */
const sideOf = (text, side) => `${text.replace(/⟦([^→⟧]*)→?([^⟧]*)⟧/g, side === "old" ? "$1" : "$2")}\n`;

function reviewEdit(files) {
  const side = (name) => Object.fromEntries(Object.entries(files).map(([path, text]) => [path, sideOf(text, name)]));
  return reviewChange(side("old"), side("new"));
}

/** A table of real commits, each `[name, files, expected?]`. A faulty one gives one finding, with the fields of `expected`. */
export function editCases(rule, { faulty, safe }) {
  describe(`${rule}, on an edit`, () => {
    test.each(faulty)("finds %s", async (_name, files, expected = {}) => {
      expect(findingsOf(await reviewEdit(files), rule)).toMatchObject([expected]);
    });
    test.each(safe)("leaves %s alone", async (_name, files) => {
      const report = await reviewEdit(files);
      expect(report.gaps.filter((gap) => /not parse|failed/.test(gap))).toEqual([]);
      expect(findingsOf(report, rule)).toEqual([]);
    });
  });
}
