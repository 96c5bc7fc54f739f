import assert from "node:assert/strict";
import { linesBefore } from "../src/engine/ingest/diff/apply.ts";
import { readDiff } from "../src/engine/ingest/diff/read-diff.ts";
import type { Diff, FileDiff, Hunk } from "../src/engine/ingest/diff/types.ts";
import { Problem } from "../src/shared/problem.ts";

/** Any bytes give a `Problem`, or a diff whose paths, counts and line numbers agree. */
export function fuzz(bytes: Uint8Array): void {
  let diff: Diff;
  try {
    diff = readDiff(bytes);
  } catch (error) {
    if (error instanceof Problem) return;
    throw error;
  }
  assert.equal(new Set(diff.files.map(({ path }) => path)).size, diff.files.length, "a path comes twice");
  for (const file of diff.files) checkFile(file);
}

function checkFile(file: FileDiff): void {
  assert.ok(file.path !== "" && file.oldPath !== "", "a path is empty");
  const ends = { old: 0, new: 0 };
  for (const hunk of file.hunks) {
    for (const side of ["old", "new"] as const) {
      const start = linesBefore(hunk, side);
      assert.ok(file.uncomposed || start >= ends[side], "hunks overlap");
      ends[side] = start + checkNumbers(hunk, side);
    }
  }
}

function checkNumbers(hunk: Hunk, side: "old" | "new"): number {
  const numbers = hunk.lines.flatMap((line) => line[`${side}Line`] ?? []);
  const first = linesBefore(hunk, side) + 1;
  assert.equal(numbers.length, hunk[`${side}Lines`], "a hunk's count is wrong");
  assert.ok(
    numbers.every((number, index) => Number.isSafeInteger(number) && number > 0 && number === first + index),
    "a line's number is wrong",
  );
  return numbers.length;
}
