import { expect, test } from "vitest";
import { extractFacts } from "../../src/code/graph/facts/extract.ts";
import { loadParser } from "../../src/code/syntax/parser.ts";
import { diskAssets } from "../../src/entry/disk-assets.ts";
import { withDefaults } from "../../src/languages/defaults.ts";
import { lowering } from "../../src/languages/go/lowering.ts";
import { unlimited } from "../support/syntax.ts";

const BARE = { name: "bare", title: "Bare", grammars: { bare: "go" }, lowering };

test("a language with only a lowering reads a hunk, and gives the graph its definitions", async () => {
  const parser = await loadParser(diskAssets, withDefaults(BARE), "go");
  const text = "func total() int { return tax(1) }";
  const hunk = parser.fragment({ text, startsFile: false, section: "" }, 7, unlimited());
  expect(hunk.all("call").map((call) => hunk.linesOf(call).line)).toEqual([7]);
  expect(extractFacts(parser.file(text, unlimited())).definitions).toMatchObject([{ kind: "function" }]);
});

test("a table can be filled in a row at a time", () => {
  const { flow } = withDefaults({ ...BARE, flow: { loggers: /^log$/ } });
  expect([flow.loggers.test("log"), flow.launchers.test("log"), flow.sources]).toEqual([true, false, []]);
});
