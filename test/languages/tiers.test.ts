import { expect, test } from "vitest";
import { extractFacts } from "../../src/code/graph/facts/extract.ts";
import { loadParser } from "../../src/code/syntax/parser.ts";
import { diskAssets } from "../../src/entry/disk-assets.ts";
import { go } from "../../src/languages/go/index.ts";
import { lowering } from "../../src/languages/go/lowering.ts";
import { Registry } from "../../src/languages/registry.ts";
import { unlimited } from "../support/syntax.ts";

const TEXT = { name: "bare", title: "Bare", text: { extensions: ["bare"], paths: { test: /_check\.bare$/ } } };
const SYNTAX = { ...TEXT, syntax: { grammar: go.syntax.grammar, load: async () => ({ lowering }) } };
const CODE = "func total() int { return tax(1) }";

test("a language that stops at text is known by its paths, and is not parsed", () => {
  const registry = new Registry([TEXT]);
  expect([registry.textLanguageOf("a.bare"), registry.dialectOf("a.bare")]).toEqual([TEXT, null]);
  expect(["a.bare", "a_check.bare"].map(registry.roleOf)).toEqual(["source", "test"]);
});

test("one that stops at syntax reads a hunk, and stays out of the graph", async () => {
  const registry = new Registry([SYNTAX]);
  const parser = await loadParser(diskAssets, registry.dialectOf("a.bare"));
  const hunk = parser.fragment({ text: CODE, startsFile: false, section: "" }, 7, unlimited());
  expect(hunk.all("call").map((call) => hunk.linesOf(call).line)).toEqual([7]);
  expect(registry.isSourcePath("a.bare")).toBe(false);
});

test("one that stops at the graph gives it definitions and a module system", async () => {
  const registry = new Registry([{ ...SYNTAX, graph: go.graph }]);
  const source = (await loadParser(diskAssets, registry.dialectOf("a.bare"))).file(CODE, unlimited());
  expect(extractFacts(source).definitions).toMatchObject([{ kind: "function" }]);
  expect([registry.isSourcePath("a.bare"), ...(await registry.loadModuleSystems()).keys()]).toEqual([true, "bare"]);
});

test("the flow table can be filled in a row at a time", async () => {
  const registry = new Registry([{ ...SYNTAX, flow: async () => ({ loggers: /^log$/ }) }]);
  const { flow } = await registry.dialectOf("a.bare").load();
  expect([flow.loggers.test("log"), flow.launchers.test("log"), flow.sources]).toEqual([true, false, []]);
});
