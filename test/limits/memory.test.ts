import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { repositoryOf } from "../../bench/generated.ts";
import { watchedService } from "../faults/support.ts";
import { hunk, INJECTION, newFile } from "../support/diffs.ts";
import { tarGz, upload } from "../support/repository.ts";

const MEGABYTE = 1024 * 1024;
const { review } = watchedService({ REVIEW_MEMORY_MB: "1" }, { memoryBytes: 8 * MEGABYTE });
const rows = (count) => "a,b\n".repeat(count);
const unfinishedOf = ({ gap_details }) =>
  gap_details.filter((gap) => gap.unfinished).map(({ code, paths }) => [code, paths]);

test.each([
  ["bare", (diff) => diff],
  ["with CRLF", (diff) => diff.replaceAll("\n", "\r\n")],
  ["in JSON", (diff) => JSON.stringify({ diff })],
])("a diff that does not fit, sent %s, loses its largest files and is incomplete", async (_, send) => {
  const diff = newFile("a.csv", rows(80_000)) + INJECTION + newFile("b.csv", rows(90_000)) + newFile("c.csv", rows(9));
  const report = await review(send(diff));
  expect(report.files.map(({ path }) => path)).toEqual(["a.csv", "src/orders.ts", "b.csv", "c.csv"]);
  expect(report.findings.map(({ rule }) => rule)).toContain("sql-injection");
  expect([report.overall.complete, unfinishedOf(report)]).toEqual([false, [["diff-unread", ["a.csv", "b.csv"]]]]);
});

test("so do files that are reviewed whole", async () => {
  const report = await review(
    JSON.stringify({ files: { "a.csv": rows(80_000), "b.js": "debugger;\n", "c.csv": false } }),
  );
  expect(report.files.map(({ path }) => path)).toEqual(["b.js"]);
  expect(unfinishedOf(report)).toEqual([["diff-unread", ["a.csv", "c.csv"]]]);
});

test.each([
  ["a diff that is not git's", hunk("a.csv", "+a,b\n".repeat(80_000))],
  ["JSON that would be too large to parse", JSON.stringify({ diff: newFile("a.txt", "…".repeat(600_000)) })],
])("%s is refused by name", async (_, body) => {
  expect(await review(body)).toMatchObject({ code: "change_too_large", detail: expect.stringContaining("memory") });
});

test("an archive that fits alone is left out beside a large diff", async () => {
  const archive = await tarGz({ "data.txt": randomBytes(600_000).toString("base64") });
  expect(unfinishedOf(await review(upload({ archive, diff: INJECTION })))).toEqual([]);
  const report = await review(upload({ archive, diff: INJECTION + newFile("a.csv", rows(20_000)) }));
  expect([report.overall.decision, unfinishedOf(report)]).toEqual(["BLOCK", [["snapshot-partial", []]]]);
});

test("a whole graph that does not fit is a focused one, which still finds the broken caller", async () => {
  const report = await review(upload(await repositoryOf(500)), "graph=build");
  expect([report.graph.scope, unfinishedOf(report)]).toEqual(["focused", [["graph-focused", []]]]);
  expect(report.findings.map(({ rule }) => rule)).toContain("broken-caller");
});
