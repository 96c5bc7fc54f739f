import { describe, expect, test } from "vitest";
import { compileStatements } from "../../../../src/engine/ingest/conventions/statements.ts";
import { topicsOf } from "../../../../src/engine/ingest/conventions/topics.ts";
import { RULES } from "../../../../src/engine/rules/index.ts";
import { FAKE_TOKEN, newFile } from "../../../support/diffs.ts";
import { findingsOf, reviewChange } from "../../../support/repository.ts";
import { review } from "../../../support/service.ts";

const SWALLOWS = "try { save(); } catch {}\n";
const config = (settings) => ({ ".deep-review.json": JSON.stringify(settings, null, 2) });
const long = (lines) =>
  `export function f() {\n${Array.from({ length: lines - 2 }, (_, at) => `  step${at}();\n`).join("")}}\n`;

test.each([
  ["- **Never** use `any`.", [{ kind: "ban", rule: "explicit-any" }]],
  ["The `any` type is allowed in tests.", [{ kind: "allow", rule: "explicit-any" }]],
  ["No magic numbers.", [{ kind: "ban", rule: "magic-number" }]],
  ["Magic numbers are fine.", [{ kind: "allow", rule: "magic-number" }]],
  ["Use `===` instead of `==`.", [{ kind: "ban", rule: "loose-equality", instead: "===" }]],
  ["1. Cyclomatic complexity must stay under 15.", [{ subject: "complex-function", limit: 15 }]],
  ["Functions may be up to 100 lines long.", [{ subject: "long-function", limit: 100 }]],
  ["No more than 3 parameters per function.", [{ subject: "parameter-sprawl", limit: 3 }]],
  ["Maximum nesting depth: 2", [{ subject: "deep-nesting", limit: 2 }]],
  [
    "Use camelCase for variables, PascalCase for classes.",
    [
      { thing: "variable", casing: "camelCase" },
      { thing: "type", casing: "PascalCase" },
    ],
  ],
  ["Do not edit `config.ts`.", []],
  ["Never run `npm publish`.", []],
  ["Keep commit subject lines under 72 characters.", []],
  ["We use `zod` for validation.", []],
  ["```\nNever use `eval`.\n```", []],
])("%j", (text, demands) => {
  expect(compileStatements(text, topicsOf(RULES)).map(({ demand }) => demand)).toMatchObject(demands);
});

describe("a higher tier wins", () => {
  const note = { severity: "Info", title: "profile rule overridden by CLAUDE.md:L2", source: "CLAUDE.md:L2" };
  const withConventions = (text, path, code) =>
    review({ diff: newFile(path, code), conventions: `\ufeff# Style\r\n${text}\r\n` });

  test.each([
    ["explicit-any", "`any` is allowed.", "a.ts", "export let a: any;"],
    ["long-function", "Functions may be up to 100 lines.", "a.js", long(80)],
    ["naming", "Functions use camelCase.", "a.py", "def loadUser():\n    return load()"],
  ])("%s becomes a note", async (rule, text, path, code) => {
    expect(findingsOf(await withConventions("", path, code), rule)).toMatchObject([{ severity: "Low" }]);
    expect(findingsOf(await withConventions(text, path, code), rule)).toMatchObject([note]);
  });

  test("what the project forbids is more than a nit, and cites its line", async () => {
    const report = await withConventions("Never use `any`.", "a.ts", "export let a: any;");
    expect(report.findings).toMatchObject([{ rule: "explicit-any", severity: "Medium", source: "CLAUDE.md:L2" }]);
  });
});

describe(".deep-review.json", () => {
  test("sets severities and thresholds", async () => {
    const before = config({
      severities: { "swallowed-error": "High", "explicit-any": "off" },
      thresholds: { "long-function": 20 },
    });
    const { findings } = await reviewChange(before, { "a.ts": `${SWALLOWS}export let a: any;\n${long(30)}` });
    expect(findings).toMatchObject([
      { rule: "swallowed-error", severity: "High" },
      { rule: "long-function", source: ".deep-review.json" },
    ]);
  });

  test("ignored files are named, and still searched for secrets", async () => {
    const report = await reviewChange(config({ ignore: ["legacy/"] }), {
      "legacy/a.js": `${SWALLOWS}use("${FAKE_TOKEN}");\n`,
    });
    expect(report.findings).toMatchObject([{ rule: "hardcoded-secret" }]);
    expect(report.gaps).toContainEqual(expect.stringMatching(/ignored.*`legacy\/a\.js`/));
  });

  test("a change cannot ignore itself, by the config or by moving", async () => {
    const edits = { ...config({ ignore: ["**"], severities: { "swallowed-error": "off" } }), "a.js": SWALLOWS };
    expect((await reviewChange(config({}), edits)).findings).toHaveLength(1);
    const moved = await reviewChange(
      { ...config({ ignore: ["legacy/"] }), "a.js": long(9) },
      { "a.js": null, "legacy/a.js": long(9) + SWALLOWS },
    );
    expect(moved.findings).toMatchObject([{ file: "legacy/a.js" }]);
  });

  test("a file renamed out of an ignored folder is reviewed whole", async () => {
    const report = await reviewChange(
      { ...config({ ignore: ["legacy/**"] }), "legacy/a.js": SWALLOWS },
      { "legacy/a.js": null, "src/a.js": SWALLOWS },
    );
    expect(report).toMatchObject({
      files: [{ status: "renamed", additions: 0 }],
      findings: [{ file: "src/a.js", line: 1 }],
    });
  });

  const STRICT = '"swallowed-error": "Critical"';
  const reviewWith = (text) => reviewChange({ ".deep-review.json": text }, { "a.js": SWALLOWS });

  test.each([
    [
      `{\n"severities": {${STRICT}},\n"treshold": {}\n}`,
      [":3` is not valid: at `treshold`, there is no such setting; did you mean `thresholds`?"],
    ],
    [`{"severities": {\n"magic-numbers": "off",\n${STRICT}}}`, ["did you mean `magic-number`?"]],
    [`{"severities": {${STRICT}}, "ignore": [\n7,\n"old/",\n""]}`, [":2`", ":4`"]],
    [`{"severities": {${STRICT}, "xss": "Severe"}, "thresholds": []}`, ["`severities.xss`", "`thresholds`"]],
    [
      `{"severities": {"xss": "Low"},\n"severities": {${STRICT}}}`,
      [":2` is not valid: at `severities`, it is given twice"],
    ],
  ])("each bad entry is named with its line, and the others hold (%#)", async (text, words) => {
    const report = await reviewWith(text);
    expect(report).toMatchObject({ findings: [{ severity: "Critical" }], overall: { complete: true, gate: "shut" } });
    expect(report.gap_details.filter(({ code }) => code === "config-invalid").map(({ text }) => text)).toEqual(
      words.map((one) => expect.stringContaining(one)),
    );
  });

  test.each([
    ['{\n  "ignore": ["**"]\n  "severities": {}\n}', ":3`"],
    ['["ignore"]', "one object"],
    [`{"severities": {${STRICT}`, ":1`"],
  ])("one that cannot be parsed makes the review incomplete (%#)", async (text, words) => {
    const report = await reviewWith(text);
    expect(report).toMatchObject({ findings: [{ severity: "Medium" }], overall: { complete: false, gate: "shut" } });
    expect(report.unfinished).toEqual([expect.stringContaining(words)]);
  });

  test("a severity may be written in any case", async () => {
    const { findings } = await reviewWith('{"severities": {"swallowed-error": "critical "}}');
    expect(findings).toMatchObject([{ severity: "Critical" }]);
  });

  test.each(["", "\ufeff \r\n", "// Nothing yet.\n"])("%j is no config", async (text) => {
    const report = await reviewWith(text);
    expect(report.overall.complete).toBe(true);
    expect(report.gaps.join()).not.toContain(".deep-review.json");
  });
});

test.each([
  ['{ "rules": { "no-empty": "error" } }', "Low"],
  ['{ "rules": { "no-empty": "off" } }', "Medium"],
])("the linter's settings %s make an empty catch %s", async (settings, severity) => {
  expect((await reviewChange({ ".eslintrc.json": settings }, { "a.js": SWALLOWS })).findings).toMatchObject([
    { severity },
  ]);
});
