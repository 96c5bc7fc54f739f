import { expect, test } from "vitest";
import { rowsOf } from "../../../src/apps/web/changes/rows.ts";

const PATCH = "@@ -10,3 +20,3 @@\n a\n-b\n+B\n c\n@@ -50,6 +60,6 @@\n d\n \n e\n f\n-@@ g\n+G\n h\n";

function drawn(place, isWhole = true) {
  const rows = rowsOf(PATCH, [{ side: "new", end_line: place.line, ...place }], isWhole);
  return rows.map((row) => (row.kind === "finding" ? (row.isOutside ? "OUTSIDE" : "FINDING") : row.text)).join("|");
}

test.each([
  ["a line of the new side", { line: 21 }, "|B|FINDING|c|"],
  ["a line of the old side", { line: 11, side: "old" }, "|b|FINDING|B|"],
  ["a line after a blank one", { line: 62 }, "|e|FINDING|f|"],
  ["a range that ends beyond the hunk", { line: 21, end_line: 25 }, "|c|FINDING|@@"],
  ["a whole function", { line: 20, end_line: 65 }, "|a|FINDING|b|"],
  ["a line between the hunks", { line: 40 }, "OUTSIDE|@@ -10"],
])("a finding on %s is drawn once, in its place", (_, place, expected) => {
  expect(drawn(place)).toContain(expected);
  expect(drawn(place).match(/FINDING|OUTSIDE/g)).toHaveLength(1);
});

test("under a filter, only the lines around a finding are drawn", () => {
  expect(drawn({ line: 64 }, false)).toBe("⋯|e|f|@@ g|G|FINDING|h");
});
