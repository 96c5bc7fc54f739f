import { generateKeyPairSync } from "node:crypto";
import { describe, expect, test } from "vitest";
import { createMemoryStore } from "../../../src/adapters/stores/memory.ts";
import { ingest } from "../../../src/engine/ingest/change.ts";
import { readDiff } from "../../../src/engine/ingest/diff/read-diff.ts";
import { snapshotOfFiles } from "../../../src/engine/ingest/snapshot/files.ts";
import { Toolbox } from "../../../src/engine/model-review/tools/index.ts";
import { MaskedFiles } from "../../../src/engine/model-review/tools/masked-files.ts";
import { DEFAULT_OPTIONS } from "../../../src/engine/options.ts";
import { preflight } from "../../../src/engine/preflight.ts";
import { RULES } from "../../../src/engine/rules/index.ts";
import { diskAssets } from "../../../src/entry/disk-assets.ts";
import { stopClock } from "../../support/clock.ts";
import { makeRepository } from "../../support/git.ts";

const BEFORE = {
  "src/price.ts": "export function total(n: number) {\n  return n;\n}\nexport function legacy() {\n  return 0;\n}\n",
  "src/cart.ts":
    'import { legacy, total } from "./price";\nexport class Cart {\n  sum() {\n    return total(1) + legacy();\n  }\n}\n',
  "src/routes.ts":
    'import express from "express";\nimport { Cart } from "./cart";\nconst app = express();\napp.get("/cart", () => new Cart().sum());\n',
  "src/far.ts": "export function sum() {\n  return 1;\n}\nexport function lonely() {\n  return sum();\n}\n",
  "test/cart.test.ts": 'import { Cart } from "../src/cart";\ntest("sums", () => new Cart().sum());\n',
  "README.md": "Call total(1).\n",
};
const EDITS = { "src/price.ts": "export function total(n: number) {\n  return n * 2;\n}\n" };
/** Enough source files for the focused scope. */
const FILLER = Object.fromEntries(
  Array.from({ length: 1500 }, (_, at) => [`lib/f${at}.ts`, `export const v${at} = 1;\n`]),
);
const KEY = generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({ type: "pkcs8", format: "pem" });

async function open({ extra = {}, edits = {}, upload = (files) => files, options = {} } = {}) {
  const repository = makeRepository(BEFORE);
  repository.commit({ ...EDITS, ...edits });
  const diff = repository.git("diff", "HEAD~1", "HEAD");
  const uploaded = upload({ ...BEFORE, ...EDITS, ...edits, ...extra });
  const snapshot = uploaded && (await snapshotOfFiles(uploaded));
  const services = { assets: diskAssets, cache: createMemoryStore().open("team").cache };
  const submission = { diff: readDiff(diff), snapshot, conventions: null, title: null, description: null };
  const change = await ingest(submission, { language: null, rules: RULES, ...services });
  const review = new AbortController();
  const { graph } = await preflight(
    change,
    { ...DEFAULT_OPTIONS, ...options },
    services,
    { progress() {} },
    review.signal,
  );
  const files = new MaskedFiles(change);
  const tools = new Toolbox({ change, graph, files });
  const text = async (name, input) => (await tools.run(name, input)).text;
  return { tools, files, graph, review, text, ask: (tool, name, file = "") => text(tool, { name, file }) };
}

test("offers the tools that the upload allows, and says what to do with a bad call", async () => {
  const names = async (parts) => (await open(parts)).tools.specs.map(({ name }) => name).join(" ");
  expect(await names()).toBe("read_file search definition callers tests impact architecture");
  expect(await names({ upload: () => null })).toBe("");
  const { tools } = await open({ options: { graph: "skip" } });
  expect(await tools.run("callers", {})).toEqual({
    text: "There is no such tool. Use read_file, search.",
    isError: true,
  });
  expect(await tools.run("search", { text: 1 })).toEqual({
    text: "Bad input. Call search with an object of text (string), under (string).",
    isError: true,
  });
});

describe("secrets", () => {
  const extra = {
    "src/key.ts": `const key = \`\n${KEY}\`;\n`,
    "app.yml": "db:\n  password: Zk8vQ2mXw7Lp\n",
    ".env": "PORT=4711\n",
    ".env.example": "PORT=80\n",
    "certs/tls.key": "4711\n",
  };

  test("are masked before a range is cut, and cannot be searched for", async () => {
    const { text, files } = await open({ extra });
    expect(await text("read_file", { path: "src/key.ts", from: 4, to: 4 })).toMatch(/\n4 \[masked\]$/);
    expect(await files.lines("src/key.ts")).toHaveLength(extra["src/key.ts"].split("\n").length - 1);
    expect(await files.lines("app.yml")).toEqual(["db:", "  password: [masked]"]);
    for (const guess of [KEY.split("\n")[2].slice(5, 25), "password: Zk8", "4711"])
      expect(await text("search", { text: guess, under: "" })).toMatch(/^No hit.*absent.$/);
  });

  test("keep credential files shut", async () => {
    const { text, files } = await open({ extra });
    expect([await files.lines(".env"), await files.lines("certs/tls.key")]).toEqual([null, null]);
    expect(await files.lines(".env.example")).toEqual(["PORT=80"]);
    expect(await text("read_file", { path: "./.env", from: 1, to: 9 })).toMatch(/never shown/);
  });
});

describe("read_file", () => {
  test("pages, lists folders and names the nearest paths", async () => {
    const { text } = await open({ extra: { "long.txt": "x\r\n".repeat(300) } });
    const read = (path, from = 1, to = 999) => text("read_file", { path, from, to });
    expect(await read("long.txt")).toMatch(
      /^The file "long.txt" has 300 lines.\n1 x\n.*\n200 x\nStopped after line 200. For the rest, call again with from 201 and to 300.$/s,
    );
    expect(await read("long.txt", 301)).toMatch(/Ask for a range within/);
    expect(await read("")).toBe('The folder "" holds:\n"src/" 4 files\n"test/" 1 file\n"README.md"\n"long.txt"');
    expect(await read("lib/cart.js")).toMatch(/The nearest paths:\n"src\/cart.ts"/);
  });

  test("gives all of 200 wide lines", async () => {
    const { text } = await open({ extra: { "wide.txt": `${"word ".repeat(24)}\n`.repeat(250) } });
    expect(await text("read_file", { path: "wide.txt", from: 21, to: 220 })).toMatch(/\n220 [word ]+$/);
  });

  test("takes an added file from the diff", async () => {
    const { files } = await open({ edits: { "new.md": "one\ntwo\n" }, upload: () => null });
    expect([await files.lines("new.md"), await files.lines("src/price.ts")]).toEqual([["one", "two"], null]);
  });

  test("and search keep repository text short, and behind a number", async () => {
    const line = `a\r# One\u2028# Two\u0085# Three ${"wide ".repeat(200)}needle\n`;
    const { text } = await open({ extra: { "odd\u2028.md": line.repeat(100) } });
    const found = await text("search", { text: "needle", under: "" });
    const read = await text("read_file", { path: "odd\u2028.md", from: 1, to: 100 });
    expect([found.length < 8000, read.length < 31_000]).toEqual([true, true]);
    expect(read).toMatch(/\n98 .*…\nLines over 300 .*\nStopped after line 98. .* from 99 and to 100.$/);
    for (const result of [found, read]) {
      const rows = result.split(/[\n\r\u0085\u2028]/).slice(1, -2);
      expect(new Set(rows.map((row) => /^("odd .md":)?\d+ /.test(row)))).toEqual(new Set([true]));
    }
    expect(found).toMatch(/needle\nAnd 70 more.$/);
  });
});

test("search is literal, finds parts of words, puts source first and owns up to a partial upload", async () => {
  const { text } = await open();
  expect(await text("search", { text: "otal(1", under: "" })).toBe(
    '2 hits:\n"src/cart.ts":4 return total(1) + legacy();\n"README.md":1 Call total(1).',
  );
  expect(await text("search", { text: "total(1) +", under: "test" })).toMatch(/^No hit.*absent.$/);
  expect(await text("search", { text: "tot.*l", under: "" })).toMatch(/^No hit.*\n.*literally/);
  const partial = await open({ upload: () => EDITS });
  expect(await partial.text("search", { text: "Cart", under: "" })).toMatch(/proves nothing/);
});

describe.each([
  ["whole", {}, /^Hubs.*Import cycles/s],
  ["focused", FILLER, /only what is near the change.*\n"lib" 1500\n"src" 4/],
])("in the %s scope", (scope, extra, outline) => {
  test("the graph's tools answer", async () => {
    const { ask, text, graph } = await open({ extra });
    expect(graph.scope).toBe(scope);
    expect(await ask("definition", "Cart.sum")).toBe(
      '"src/cart.ts":3 method "Cart.sum"\n3   sum() {\n4     return total(1) + legacy();\n5   }',
    );
    expect(await ask("definition", "sum")).toMatch(/Others of that name.*\n"src\/far.ts":1 function "sum"$/);
    expect(await ask("definition", "absent")).toMatch(/no definition of "absent"/);
    expect(await ask("callers", "sum", "src/far.ts")).toMatch(
      /1 use:\n"src\/far.ts":5 \(in "lonely", resolved\) return sum\(\);$/,
    );
    expect(await ask("callers", "legacy")).toMatch(/removes "legacy".*still used.*"src\/cart.ts":4/s);
    expect(await ask("tests", "total")).toContain('\n"test/cart.test.ts":2 ');
    expect(await ask("tests", "lonely")).toMatch(/\nUntested/);
    expect(await ask("impact", "total")).toMatch(
      /"Cart.sum".*Entry points:\n"src\/routes.ts":4 .*GET \/cart.*not risk/s,
    );
    expect(await text("architecture", {})).toMatch(outline);
  });

  test("answers do not depend on earlier calls, and leave the review's graph as it was", async () => {
    const calls = ["impact", "tests", "callers", "definition"].flatMap((tool) =>
      ["sum", "Cart", "total", "lonely", "legacy"].map((name) => [tool, name]),
    );
    const [one, other] = [await open({ extra }), await open({ extra })];
    const loaded = one.graph.after.side.corpus.loadedCount;
    const together = await Promise.all(calls.map((call) => one.ask(...call)));
    const backwards = [];
    for (const call of calls.toReversed()) backwards.unshift(await other.ask(...call));
    expect(backwards).toEqual(together);
    expect(one.graph.after.side.corpus.loadedCount).toBe(loaded);
  });
});

test("a spent graph budget is an error result, and an abandoned review throws", async () => {
  const extra = { ...FILLER, "src/big.ts": `export function big() {\n${"  work(1);\n".repeat(20_000)}}\n` };
  stopClock();
  const { tools } = await open({ extra, options: { deadlineMs: 50 } });
  expect(await tools.run("definition", { name: "big", file: "" })).toEqual({
    text: "The graph ran out of time. Use search and read_file.",
    isError: true,
  });
  const { ask, review } = await open({ extra: FILLER });
  review.abort();
  await expect(ask("definition", "v7")).rejects.toThrow(/abort/);
});
