import { expect, test } from "vitest";
import { HARMLESS, INJECTION, newFile } from "../support/diffs.ts";
import { everyState, incomplete, render, reviewOf, UNFINISHED } from "./support.ts";

const diagnosticsOf = async (review) => JSON.parse(await render("rdjson", review)).diagnostics;
const lines = (start, end = start) => ({ start: { line: start }, end: { line: end } });

test("a finding has its severity, code, range and evidence", async () => {
  const [, finding] = await diagnosticsOf(await reviewOf(INJECTION));
  expect(finding).toMatchObject({
    severity: "ERROR",
    code: { value: "sql-injection" },
    location: { path: "src/orders.ts", range: lines(3) },
    related_locations: [{ location: { path: "src/orders.ts", range: lines(2) } }],
  });
});

test("suggestions replace or delete whole lines", async () => {
  const diff = newFile("src/b.js", "if (a == 1) g();") + newFile("src/a.js", "a();\ndebugger;\nb();");
  const suggestions = (await diagnosticsOf(await reviewOf(diff))).flatMap(({ suggestions = [] }) => suggestions);
  expect(suggestions).toContainEqual({ range: lines(1), text: "if (a === 1) g();" });
  expect(suggestions).toContainEqual({ range: lines(2), text: "" });
});

test("cleared, old-side, repeated, unverified and BLOCKED findings each say so", async () => {
  const [summary, ...findings] = await diagnosticsOf(everyState(await reviewOf(INJECTION)));
  const [cleared, old, , claim, decision, repeat] = findings;
  expect(findings.map(({ severity }) => severity)).toEqual(["INFO", "ERROR", "WARNING", "INFO", "ERROR", "WARNING"]);
  expect(cleared.message).toContain("Cleared by ci: The caller checks it.");
  expect([old.location, old.suggestions]).toEqual([{ path: "src/gone.ts" }, undefined]);
  expect(summary.message).toContain("S2 Critical at `src/gone.ts:3` (old side)");
  expect(claim.message).toContain("Not verified.");
  expect(decision.message).toMatch(/BLOCKED.*Data is lost.*Keep it.*Drop it/s);
  expect(repeat.location.range).toEqual(lines(4));
});

test("the summary stands on an added line, and is an error when the review is incomplete", async () => {
  const review = await reviewOf(HARMLESS);
  const location = { path: "README.md", range: lines(2) };
  expect(await diagnosticsOf(review)).toMatchObject([{ severity: "INFO", location }]);
  expect(await diagnosticsOf(incomplete(review))).toMatchObject([
    { severity: "ERROR", location, code: { value: "review-incomplete" }, message: expect.stringContaining(UNFINISHED) },
  ]);
});
