import { expect, test } from "vitest";
import { HARMLESS, INJECTION, newFile } from "../support/diffs.ts";
import { CLEARING, changed, everyState, incomplete, readSarif, render, reviewOf, UNFINISHED } from "./support.ts";

const runOf = async (review) => readSarif(await render("sarif", review));
const placeOf = ({ physicalLocation: { artifactLocation, region } }) => `${artifactLocation.uri}:${region.startLine}`;

/** By §3.30: without an `endColumn`, a region ends before its last line's break. */
function applied(source, { deletedRegion: region, insertedContent }) {
  const lines = source.split(/(?<=\n)/);
  const offsetOf = (line, column) => lines.slice(0, line - 1).join("").length + column - 1;
  const endColumn = region.endColumn ?? lines[region.endLine - 1].replace(/\r?\n$/, "").length + 1;
  const [from, to] = [offsetOf(region.startLine, region.startColumn), offsetOf(region.endLine, endColumn)];
  return source.slice(0, from) + (insertedContent?.text ?? "") + source.slice(to);
}

test("the schema check refuses what is not SARIF", async () => {
  const text = await render("sarif", await reviewOf(INJECTION));
  expect(() => readSarif(text.replace('"level":"error"', '"level":"fatal"'))).toThrow(/level/);
  expect(() => readSarif(text.replace('"uri":"src/', '"uri":"s c/'))).toThrow(/uri/);
  expect(() => readSarif(text.replace('Successful":true', 'Successful":false'))).toThrow(/unsuccessful/);
  expect(() => readSarif(text.replace(/"locations":\[.*?\]/, '"locations":[]'))).toThrow(/location/);
});

test("a finding has its rule, its place and links to its evidence", async () => {
  const { tool, results } = await runOf(await reviewOf(INJECTION));
  expect(tool.driver.rules[0]).toMatchObject({
    id: "sql-injection",
    help: { text: expect.stringContaining("parameters") },
    properties: { tags: ["security"], "security-severity": "9.5" },
  });
  expect(results[0]).toMatchObject({ ruleId: "sql-injection", level: "error", suppressions: [] });
  expect([...results[0].locations, ...results[0].relatedLocations].map(placeOf)).toEqual([
    "src/orders.ts:3",
    "src/orders.ts:2",
  ]);
  expect(results[0].message.text).toContain("[the value enters](1)");
});

test("a fingerprint stays when the line moves", async () => {
  const resultOf = async (code) => (await runOf(await reviewOf(newFile("src/a.ts", code)))).results[0];
  const [before, after] = [await resultOf("try { a(); } catch {}"), await resultOf("b();\ntry { a(); } catch {}")];
  expect(placeOf(after.locations[0])).toBe("src/a.ts:2");
  expect(after.partialFingerprints).toEqual(before.partialFingerprints);
});

test.each([
  ["a replacement", "src/a.py", "try:\n    f()\nexcept:\n    g()\n", "try:\n    f()\nexcept Exception:\n    g()\n"],
  ["a replacement, with CRLF", "src/a.js", "if (a == 1) g();\r\nh();\r\n", "if (a === 1) g();\r\nh();\r\n"],
  ["a deletion", "src/a.js", "a();\ndebugger;\nb();\n", "a();\nb();\n"],
  ["a deletion of the last line", "src/a.js", "a();\ndebugger;\n", "a();\n"],
])("applying the fix gives the mended file: %s", async (_, path, source, mended) => {
  const { results } = await runOf(await reviewOf(newFile(path, source)));
  const [
    {
      artifactChanges: [change],
    },
  ] = results.flatMap(({ fixes = [] }) => fixes);
  expect(change.artifactLocation.uri).toBe(path);
  expect(applied(source, change.replacements[0])).toBe(mended);
});

test("paths are encoded, and braces and brackets escaped", async () => {
  const review = await reviewOf(INJECTION);
  const finding = { ...review.report.findings[0], file: "c:d/é #1?%.ts", detail: "{0} \\[a](1)" };
  const [result] = (await runOf(changed(review, { findings: [finding] }))).results;
  expect(placeOf(result.locations[0])).toBe("c%3Ad/%C3%A9%20%231%3F%25.ts:3");
  expect(result.message.text).toContain(String.raw`{{0}} \\\[a\](1)`);
});

test("cleared, old-side, repeated, unverified and BLOCKED findings each say so", async () => {
  const { results, tool } = await runOf(everyState(await reviewOf(INJECTION)));
  const [cleared, old, lead, claim, decision, repeat] = results;
  expect(results.map(({ level }) => level)).toEqual(["note", "error", "warning", "note", "error", "warning"]);
  expect(cleared.suppressions).toEqual([{ kind: "external", status: "accepted", justification: CLEARING.rationale }]);
  expect(old.locations[0].physicalLocation.artifactLocation.uriBaseId).toBe("%OLDROOT%");
  expect(old.fixes).toBeUndefined();
  expect(placeOf(repeat.locations[0])).toBe("src/orders.ts:4");
  expect(repeat.partialFingerprints).not.toEqual(lead.partialFingerprints);
  expect(claim.message.text).toContain("Not verified. The model claims Critical.");
  expect(tool.driver.rules.find(({ id }) => id === claim.ruleId).properties).toEqual({
    tags: ["security"],
    precision: "low",
  });
  expect(decision.message.text).toMatch(/BLOCKED.*Data is lost.*Keep it.*Drop it/s);
});

test("an incomplete review without findings is not an empty success", async () => {
  const review = await reviewOf(HARMLESS);
  expect(await runOf(review)).toMatchObject({ results: [], invocations: [{ executionSuccessful: true }] });
  const {
    results,
    invocations: [invocation],
  } = await runOf(incomplete(review));
  expect(results).toMatchObject([{ ruleId: "review-incomplete", level: "error" }]);
  expect(placeOf(results[0].locations[0])).toBe("README.md:2");
  expect(invocation.toolExecutionNotifications.at(-1)).toEqual({
    level: "error",
    message: { text: `Not looked at: ${UNFINISHED}` },
  });
});

test("an incomplete review of no file raises an alert too, which is not the last review's", async () => {
  const alertOf = async () => (await runOf(incomplete(await reviewOf("")))).results[0];
  const [first, second] = [await alertOf(), await alertOf()];
  expect(first).toMatchObject({ ruleId: "review-incomplete", level: "error" });
  expect(first.partialFingerprints).not.toEqual(second.partialFingerprints);
});

test("past 5,000 results, repeats are left out and counted", async () => {
  const review = await reviewOf(INJECTION);
  const [first] = review.report.findings;
  const places = Array.from({ length: 5100 }, (_, at) => ({ line: at + 1, end_line: at + 1, title: "Again" }));
  const run = await runOf(
    changed(review, {
      findings: [
        { ...first, places },
        { ...first, id: "S2" },
      ],
    }),
  );
  expect(run.results).toHaveLength(5000);
  expect(run.results[1].properties.id).toBe("S2");
  expect(run.invocations[0].toolExecutionNotifications.at(-1).message.text).toContain("102 places");
});
