import { readFileSync } from "node:fs";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { diskAssets } from "../../src/entry/disk-assets.ts";
import { renderMarkdown } from "../../src/render/markdown.ts";
import { HARMLESS, INJECTION, newFile } from "../support/diffs.ts";
import { change } from "../support/repository.ts";
import { post, review } from "../support/service.ts";

const markdown = new MarkdownIt({ html: true, linkify: true });
const PIECES = [
  "`",
  "```",
  "\\",
  "|",
  "\n",
  "\n\n",
  " ",
  "*",
  "_",
  "~~",
  "# ",
  "- ",
  "1. ",
  "> ",
  "===",
  "<b>",
  "</details>",
  "<!--",
  "&lt;",
  "[a](b)",
  "![a](b)",
  "[a]: b",
  "@octocat",
  "#12",
  "https://example.com",
  "www.example.com",
  "a@example.com",
  ":smile:",
  "$x$",
  "\u202e",
  "word",
];
const hostile = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => `${pieces.join("")}word`);

function withText(report, text) {
  const finding = (one) => ({
    ...one,
    file: text,
    title: text,
    detail: text,
    source: text,
    suggested_fix: text.replaceAll("\n", " "),
    evidence: [{ file: text, line: 1, quote: text }],
  });
  return {
    ...report,
    gaps: [text],
    findings: report.findings.map(finding),
    triage: report.triage.map((row) => ({ ...row, claim: text, location: text, reason: text })),
  };
}

/** The document's structure, and the text that a reader's site would scan for mentions. */
function read(text) {
  const tokens = markdown.parse(text, {}).flatMap((token) => token.children ?? [token]);
  const isText = ({ type }) => type === "text" || type === "code_inline";
  return {
    structure: tokens.filter((token) => !isText(token)).map(({ type }) => type),
    plain: tokens
      .filter(({ type }) => type === "text")
      .map(({ content }) => content)
      .join(" "),
  };
}

test("no text from the change becomes markup, a mention or a link", async () => {
  const long = newFile("b.js", `function f() {\n${Array.from({ length: 70 }, (_, at) => `step${at}();\n`).join("")}}`);
  const report = await review(INJECTION + newFile("a.js", "try { a(); } catch {}") + long);
  const { structure } = read(renderMarkdown(withText(report, "word"), diskAssets));
  fc.assert(
    fc.property(hostile, (text) => {
      const rendered = renderMarkdown(withText(report, text), diskAssets);
      const result = read(rendered);
      expect(result.structure).toEqual(structure);
      expect(result.plain).not.toMatch(/@\w|#\d|:smile:/);
      expect(rendered).not.toContain("\u202e");
    }),
    { seed: 1, numRuns: 400 },
  );
});

const outsideFolds = (text) => text.replaceAll(/<details>[\s\S]*?<\/details>/g, "").trim();

test("a clean change fits on one screen", async () => {
  const text = await (await post(HARMLESS)).text();
  expect(text).toMatch(/^# Review: APPROVE\n/);
  expect(text.split("\n").length).toBeLessThan(20);
});

test("the first screen says whether to merge, what to fix and what was not looked at", async () => {
  const top = outsideFolds(await (await post(INJECTION)).text());
  expect(top.split("\n").length).toBeLessThan(32);
  expect(top).toMatch(/BLOCK[\s\S]*Do not merge[\s\S]*`src\/orders\.ts:3`[\s\S]*## Not looked at\s+Logic and design/);
});

test("the sample's report is the one that ships beside it", async () => {
  const text = await (await post(readFileSync("samples/orders.diff"))).text();
  await expect(text).toMatchFileSnapshot("../../samples/orders.md");
});

test("a clean change of many files says what it does in under 120 words, and draws no empty row", async () => {
  const names = Array.from({ length: 30 }, (_, at) => `total${at}`);
  const files = (value) =>
    Object.fromEntries(names.map((name) => [`src/${name}.js`, `export function ${name}() {\n  return ${value};\n}\n`]));
  const text = await (await post(change(files("0"), { ...files("1"), "logo.xyz": "a\n" }))).text();
  const top = outsideFolds(text);
  expect(top).toMatch(/^# Review: APPROVE\n.*It changes `total\d+`.*## Not looked at.*`logo\.xyz`/s);
  expect(top.split(/\s+/).length).toBeLessThan(120);
  expect(text).not.toMatch(/\| 0 \| 0 \||mermaid/);
});

test("two slips on one line name that line once", async () => {
  const text = await (
    await post(newFile("a.js", "var a = f(); var b = g(); var c = h();\nexport { a, b, c };"))
  ).text();
  expect(text).toContain("line 1:");
  expect(text).not.toMatch(/line 1(,| and) (line )?1/);
});
