import { expect, test } from "vitest";
import { INJECTION } from "../support/diffs.ts";
import { everyState, incomplete, render, reviewOf, UNFINISHED } from "./support.ts";

const issuesOf = async (review) => JSON.parse(await render("codequality", review));

test("a finding has what GitLab reads, and the same fingerprint in a later review", async () => {
  const [[first], [again]] = [await issuesOf(await reviewOf(INJECTION)), await issuesOf(await reviewOf(INJECTION))];
  expect(first).toEqual({
    description: expect.stringMatching(/^[^\n]*SQL[^\n]*$/),
    check_name: "sql-injection",
    fingerprint: again.fingerprint,
    severity: "blocker",
    location: { path: "src/orders.ts", lines: { begin: 3, end: 3 } },
  });
});

test("each place has its own row, and only what shuts the gate is critical or worse", async () => {
  const issues = await issuesOf(everyState(await reviewOf(INJECTION)));
  expect(issues.slice(0, 6).map(({ severity }) => severity)).toEqual([
    "info",
    "blocker",
    "major",
    "minor",
    "critical",
    "major",
  ]);
  expect(new Set(issues.map(({ fingerprint }) => fingerprint)).size).toBe(issues.length);
});

test("an incomplete review says so, with its gaps", async () => {
  const issues = await issuesOf(incomplete(await reviewOf(INJECTION)));
  expect(issues.slice(1, 3)).toMatchObject([
    { check_name: "review-incomplete", severity: "critical", location: { path: "src/orders.ts" } },
    { check_name: "review-gap", description: `Not looked at: ${UNFINISHED}` },
  ]);
});
