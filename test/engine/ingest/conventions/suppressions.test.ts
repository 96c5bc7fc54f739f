import { expect, test } from "vitest";
import { statementEnd } from "../../../../src/engine/ingest/conventions/statement-extent.ts";
import { newFile } from "../../../support/diffs.ts";
import { change, findingsOf, reviewChange } from "../../../support/repository.ts";
import { post, review } from "../../../support/service.ts";

const config = (settings) => ({ ".deep-review.json": JSON.stringify(settings) });
const QUERY = 'db.query("SELECT * FROM t WHERE a = " + req.query.a);';
const SAFE = 'db.query("SELECT * FROM t WHERE a = 1");';
const OTHER = 'db.query("DELETE FROM users WHERE name = " + req.body.name);';
const IGNORE = "// deep-review-ignore sql-injection: the gateway checks it";
const route = (...lines) => `app.get("/", async (req) => {\n${lines.map((line) => `  ${line}\n`).join("")}});\n`;

test("an added one silences one lesser finding, and is named on the first screen and in triage", async () => {
  const diff = newFile(
    "a.js",
    "// deep-review-ignore var-declaration: best effort\nexport var a = load();\nexport var b = load();",
  );
  const report = await review(diff);
  expect(findingsOf(report, "var-declaration")).toMatchObject([{ line: 3, places: [] }]);
  expect(report.triage.at(-1)).toMatchObject({
    disposition: "dropped",
    reason: expect.stringContaining("best effort"),
  });
  expect(await (await post(diff)).text()).toMatch(
    /`a\.js:1` silences `var-declaration`: "best effort"[\s\S]*minor finding/,
  );
});

test("an added one cannot open the gate, and its reason stands beside the finding in every format", async () => {
  const diff = newFile("a.js", route(IGNORE, `return ${QUERY}`));
  expect(await review(diff)).toMatchObject({
    overall: { gate: "shut" },
    findings: [{ severity: "Critical", detail: expect.stringContaining('"the gateway checks it"') }],
    suppressions: [{ added: true, outcome: "needs-clearing" }],
  });
  for (const format of ["markdown", "html", "sarif", "rdjson"])
    expect(await (await post(diff, `format=${format}`)).text()).toMatch(/the gateway checks it.{1,8}, but it stands/);
});

test("nor where the project's settings make the finding block", async () => {
  const report = await reviewChange(config({ severities: { "var-declaration": "Critical" } }), {
    "a.js": "export var a = load(); // deep-review-ignore var-declaration: fine\n",
  });
  expect(report.overall.gate).toBe("shut");
});

const call = (text) => ["await db.query(", `  ${text},`, ");"];
test.each([
  ["its statement is edited", "open", [IGNORE, SAFE], [IGNORE, QUERY]],
  ["its own line is edited", "open", [`${SAFE} ${IGNORE}`], [`${QUERY} ${IGNORE}`]],
  ["it is indented with its statement", "open", [IGNORE, SAFE], ["if (on) {", `  ${IGNORE}`, `  ${QUERY}`, "}"]],
  [
    "a later line of its statement is edited",
    "open",
    [IGNORE, ...call('"SELECT 1"')],
    [IGNORE, ...call('"SELECT a FROM t WHERE a = " + req.query.a')],
  ],
  ["it is reworded for an edit", "shut", [IGNORE, SAFE], [`${IGNORE} now`, QUERY]],
  ["it is given its first reason", "shut", ["// deep-review-ignore sql-injection", SAFE], [IGNORE, QUERY]],
  ["it is given another rule", "shut", [IGNORE.replace("sql-injection", "xss"), SAFE], [IGNORE, QUERY]],
  ["a statement is put under it", "shut", [IGNORE, QUERY], [IGNORE, OTHER, QUERY]],
  ["a statement is put under it, and its own is edited", "shut", [IGNORE, SAFE], [IGNORE, OTHER, `await ${SAFE}`]],
  [
    "one that starts alike is put under it",
    "shut",
    [IGNORE, ...call('"SELECT 1"')],
    [IGNORE, ...call('"SELECT a FROM t WHERE a = " + req.query.a'), ...call('"SELECT 1"')],
  ],
  ["it is moved to a new statement", "shut", [IGNORE, SAFE, "a();", "b();"], [SAFE, "a();", "b();", IGNORE, OTHER]],
  ["it is moved to the end of a new line", "shut", [`${SAFE} ${IGNORE}`], [SAFE, `${OTHER} ${IGNORE}`]],
  ["it is copied", "shut", [IGNORE, QUERY], [IGNORE, QUERY, IGNORE, OTHER]],
])("an old one, when %s, leaves the gate %s", async (_, gate, before, after) => {
  const { diff, files } = change({ "a.js": route(...before) }, { "a.js": route(...after) });
  for (const body of [{ diff }, { diff, files }]) {
    const { overall, suppressions } = await review(body);
    expect(overall.gate).toBe(gate);
    expect(suppressions.at(-1).outcome).toBe(gate === "open" ? "silenced" : "needs-clearing");
  }
});

test.each([
  ["<div\n  id={a}\n  html={{ b }}\n/>", "<p />"],
  ['cur.execute(\n    """\nSELECT 1\n\nFROM t\n"""\n)', "done()"],
  ['const text =\n  "a" +\n  b;', "run(text);"],
  ["rows = db\n.where(a)\n.first", "rows.each"],
  ["run(<<~SQL)\nSELECT 1\nSQL", "stop"],
  ["c := &tls.Config{\n\tSkip: true,\n}", "use(c)"],
  ["- run: |\n    echo a\n    echo b", "- run: c"],
  ['app.get("/", (req) => {', "  run(req);\n});"],
  ["def find(cur):", "    run(cur)"],
  ["items.each do |item|", "  run(item)\nend"],
  ["if (a) run(a);", "run(b);"],
])("%j is one statement", (statement, rest) => {
  expect(statementEnd(`${statement}\n${rest}\n`.split("\n"), 0)).toBe(statement.split("\n").length - 1);
});

test.each([
  ["no reason", {}, `await ${QUERY} // deep-review-ignore sql-injection`, ["no-reason"]],
  ["another rule", {}, `await ${QUERY} // deep-review-ignore xss: not HTML`, ["unused"]],
  ["a string", {}, `log("// deep-review-ignore sql-injection: no"); await ${QUERY}`, []],
  [
    "a rule that may not be suppressed",
    { unsuppressible: ["sql-injection"] },
    `await ${QUERY} /* deep-review-ignore sql-injection: fine */`,
    ["forbidden"],
  ],
])("with %s it silences nothing", async (_name, settings, line, outcomes) => {
  const report = await reviewChange(config(settings), { "a.js": route(line) });
  expect(findingsOf(report, "sql-injection")).toHaveLength(1);
  expect(report.suppressions.map(({ outcome }) => outcome)).toEqual(outcomes);
});
