import { describe, expect, test } from "vitest";
import { Client } from "../../../src/apps/client/client.ts";
import { SARIF_LIMITS } from "../../../src/engine/other-tools/sarif.ts";
import { FAKE_TOKEN, hunk, INJECTION, newFile } from "../../support/diffs.ts";
import { logOf, resultAt } from "../../support/sarif.ts";
import { post, request, review } from "../../support/service.ts";

const PATH = "app/price list.py";
const DIFF = hunk(PATH, " a = 1\n+b = 2\n+c = 3\n d = 4");
const FILES = { [PATH]: "a = 1\nb = 2\nc = 3\nd = 4\n", "app/other.py": "e = 5\n", "README.md": "# Shop\n" };
const theirs = ({ findings }) => findings.filter(({ origin }) => origin === "tool");
const send = (results, run, more) => review({ diff: DIFF, sarif: logOf(results, run), ...more });
const withRule = (rule) => ({ tool: { driver: { name: "Lint", rules: [{ id: "R1", ...rule }] } } });

test("a result on an added line is a finding with credit, and every other is counted", async () => {
  const report = await send(
    [
      resultAt(PATH, 2),
      resultAt(PATH, 1),
      resultAt("app/other.py", 1),
      resultAt(PATH, 3, { suppressions: [{ kind: "inSource" }] }),
      resultAt(PATH, 3, { baselineState: "unchanged" }),
      resultAt(PATH, 3, { kind: "pass" }),
      resultAt(PATH, 3, { ruleId: "R2", suppressions: [{ kind: "external", status: "rejected" }] }),
      resultAt(PATH, 99),
      resultAt("made/later.py", 1),
      { message: { text: "About the whole project" } },
    ],
    {},
    { files: FILES },
  );
  expect(theirs(report)).toMatchObject([
    {
      rule: "tool:lint/R1",
      file: PATH,
      line: 2,
      tools: [{ name: "Lint", rule: "R1" }],
      evidence: [{ quote: "b = 2" }],
    },
    { rule: "tool:lint/R2", line: 3 },
  ]);
  expect(report.tools).toEqual([
    { name: "Lint", finished: true, results: 10, kept: 2, elsewhere: 2, set_aside: 3, unplaced: 3, left_out: 0 },
  ]);
  expect(report.gap_details.find(({ code }) => code === "tool-results-unplaced").text).toContain("3 results of `Lint`");
});

describe.each([
  ["hunks", {}],
  ["the repository", { files: FILES }],
])("paths, with %s", (_name, more) => {
  const bases = {
    APP: { uri: "app/", uriBaseId: "ROOT" },
    ROOT: { uri: "file:///ci/shop/" },
    LOOP: { uriBaseId: "LOOP" },
  };
  test.each([
    [{ uri: "./app/price%20list.py" }],
    [{ uri: "app\\price list.py" }],
    [{ uri: "../app/price list.py" }],
    [{ uri: "/github/workspace/app/price list.py" }],
    [{ uri: "file:///home/ci/work/shop/shop/app/price%20list.py" }],
    [{ uri: "file:///D:/a/shop/app/price%20list.py" }],
    [{ uri: "C:\\work\\app\\price list.py" }],
    [{ uri: "app/price%20list.py", uriBaseId: "%SRCROOT%" }],
    [{ uri: "app/price%20list.py", uriBaseId: "LOOP" }],
    [{ uri: "price%20list.py", uriBaseId: "APP" }],
    [{ index: 0 }],
  ])("%j is placed", async (location) => {
    const run = { originalUriBaseIds: bases, artifacts: [{ location: { uri: PATH } }] };
    expect(theirs(await send([resultAt(location, 2)], run, more))).toMatchObject([{ file: PATH, line: 2 }]);
  });

  test("a file with the same ending elsewhere is not taken for the changed one", async () => {
    const results = [`/ci/${PATH}`, `/ci/build/${PATH}`, `/opt/site-packages/${PATH}`].map((uri, at) =>
      resultAt(uri, 2, { ruleId: `R${at}` }),
    );
    expect(theirs(await send(results, {}, more)).map(({ rule }) => rule)).toEqual(["tool:lint/R0"]);
  });
});

test("a path from a folder below the top is placed only where the repository shows that it can be no other", async () => {
  const results = [resultAt("price list.py", 2)];
  expect((await send(results, {}, { files: FILES })).tools).toMatchObject([{ kept: 1 }]);
  expect((await send(results, {}, { files: { ...FILES, "old/price list.py": "\n" } })).tools).toMatchObject([
    { unplaced: 1 },
  ]);
  expect((await send(results)).tools).toMatchObject([{ unplaced: 1 }]);
});

test.each([
  [{ level: "error" }, {}, "Medium", "open"],
  [{}, {}, "Low", "open"],
  [{}, { defaultConfiguration: { level: "error" }, properties: { tags: ["security"] } }, "High", "shut"],
  [{ level: "note" }, { properties: { "security-severity": "9.8" } }, "Critical", "shut"],
  [{ level: "error", properties: { "security-severity": 5 } }, {}, "Medium", "open"],
  [{ kind: "informational" }, {}, "Info", "open"],
])("%j of the rule %j is %s", async (result, rule, severity, gate) => {
  const report = await send([resultAt(PATH, 2, result)], withRule(rule));
  expect([theirs(report)[0].severity, report.overall.gate]).toEqual([severity, gate]);
});

test("a rule in an extension gives its id, template and weakness", async () => {
  const rule = {
    id: "py/mix",
    messageStrings: { default: { text: "{0} reaches [a {{set}}](1) as {1}." } },
    properties: { tags: ["security", "external/cwe/cwe-079"] },
  };
  const result = resultAt(PATH, 2, {
    ruleId: undefined,
    rule: { index: 1, toolComponent: { index: 0 } },
    message: { id: "default", arguments: ["b", "{0}"] },
  });
  const tool = {
    driver: { name: "Lint", rules: [{ id: "a" }, { id: "b" }] },
    extensions: [{ name: "pack", rules: [{ id: "c" }, rule] }],
  };
  expect(theirs(await send([result], { tool }))).toMatchObject([
    { rule: "tool:lint/py/mix", title: "b reaches a {set} as {0}", source: "CWE-79", category: "Security" },
  ]);
});

test("a result for a fault that we found adds its credit, and changes nothing else", async () => {
  const alone = await review({ diff: INJECTION });
  const same = resultAt("src/orders.ts", 3, {
    ruleId: "sqli",
    level: "note",
    properties: { tags: ["CWE-89"] },
    message: { text: "SQL injection" },
  });
  const waved = resultAt("src/orders.ts", 3, { ruleId: "sql-injection", suppressions: [{ kind: "external" }] });
  const { findings } = await review({ diff: INJECTION, sarif: logOf([same, waved]) });
  expect(findings.map(({ tools: _tools, ...rest }) => rest)).toEqual(alone.findings);
  expect(findings[0].tools).toEqual([{ name: "Lint", rule: "sqli" }]);
});

test("a flood of serious results displaces none of ours, and what is left out keeps the gate shut", async () => {
  const diff = newFile("src/a.js", "var total = 1;\nexport { total };\n") + INJECTION;
  const flood = Array.from({ length: 2100 }, (_, at) =>
    resultAt("src/a.js", 2, { ruleId: `R${at}`, properties: { "security-severity": "10" } }),
  );
  const [alone, report] = [await review({ diff }), await review({ diff, sarif: logOf(flood) })];
  const standing = ({ findings }) =>
    findings.flatMap(({ origin, fingerprint, severity, lead_rank }) =>
      origin === "tool" ? [] : [[fingerprint, severity, lead_rank]],
    );
  expect(standing(report)).toEqual(standing(alone));
  expect([report.tools[0].left_out, report.overall.complete]).toEqual([100, false]);
});

test("a tool's finding is cleared like any other, and stays cleared", async () => {
  const body = {
    diff: DIFF,
    change_id: "shop/tools",
    sarif: logOf([resultAt(PATH, 2, { properties: { "security-severity": "9" } })]),
  };
  const { id, findings, overall } = await review(body);
  expect(overall.gate).toBe("shut");
  await request(`/v1/reviews/${id}/findings/${findings[0].id}/clear`, {
    method: "POST",
    body: '{"rationale":"Checked"}',
  });
  expect((await review(body)).overall.gate).toBe("open");
});

test.each(["json", "markdown", "html", "sarif", "rdjson"])(
  "its text stays text and is masked in %s",
  async (format) => {
    const hostile = `<img src=x> @all [a](https://a.example) ${FAKE_TOKEN}`;
    const results = [
      resultAt("a.py", 1, { ruleId: `--> ${FAKE_TOKEN}`, level: "error", message: { text: hostile } }),
      resultAt("a.py", 2, { ruleId: "B105", message: { text: "Possible hardcoded password: 'marmalade'" } }),
      resultAt(`/${FAKE_TOKEN}`, 1),
    ];
    const sarif = logOf(results, { tool: { driver: { name: `<b>${FAKE_TOKEN}` } } });
    const files = { "a.py": 'a = 1\nb = "marmalade"\n', "b.py": "\n" };
    const text = await (await post({ diff: newFile("a.py", files["a.py"]), files, sarif }, `format=${format}`)).text();
    expect(text).toContain("img src");
    expect(text.toLowerCase()).not.toContain(FAKE_TOKEN.slice(4).toLowerCase());
    expect(text).not.toContain("password: 'marmalade");
    if (format === "html" || format === "markdown")
      expect(text).not.toMatch(/(?<![\\`])<(img|b)\b[ >](src=x|\[|ghp)|href="https:\/\/a\.example/);
  },
);

test("the client sends several logs, as text, files or values", async () => {
  const log = (name) => logOf([resultAt(PATH, 2, { message: { text: name } })], { tool: { driver: { name } } });
  const client = new Client({ url: "http://localhost", fetch: (sent) => request(sent) });
  const utf16 = new Blob([Buffer.from(`\ufeff${JSON.stringify(log("Third"))}`, "utf16le")]);
  const report = await client.review({ diff: DIFF, sarif: [log("First"), JSON.stringify(log("Second")), utf16] });
  expect(theirs(report).map(({ title }) => title)).toEqual(["First", "Second", "Third"]);
});

test("a run that failed is a gap", async () => {
  const report = await send([], { invocations: [{ executionSuccessful: false }] });
  expect(report.gap_details.map(({ code }) => code)).toContain("tool-unfinished");
});

test.each([
  ["", 400, "is empty"],
  ["Found 2 errors.", 400, "not valid JSON"],
  ['[{"filePath":"a.js"}]', 400, "JSON object with `runs`"],
  [{ version: "1.0.0", runs: [] }, 400, '`version`: must be "2.1.0"'],
  [[logOf([]), logOf([resultAt(PATH, "2")])], 400, "log 2 of 2 is not SARIF 2.1.0: `runs[0].results[0].locations[0]"],
  [7, 400, "must be a SARIF log"],
  [logOf(Array(SARIF_LIMITS.results + 1).fill(0)), 413, "more than 50,000 results"],
])("bad input %# gets an error that names the cause", async (sarif, status, cause) => {
  const response = await post({ diff: DIFF, sarif });
  expect([response.status, (await response.json()).detail]).toEqual([status, expect.stringContaining(cause)]);
});
