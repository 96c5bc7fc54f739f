import { expect, test } from "vitest";
import { diskAssets } from "../../src/entry/disk-assets.ts";
import { renderMarkdown } from "../../src/render/markdown.ts";
import { HARMLESS, hunk, INJECTION, newFile } from "../support/diffs.ts";
import { findingsOf, reviewChange } from "../support/repository.ts";
import { post, review } from "../support/service.ts";

const SAVE =
  "export function store(order) {\n  prepare(order);\n  try {\n    save(order);\n  } catch {}\n  announce(order);\n}\n";
const STAYS = "export const stays = 1;\n".repeat(20);

test("code that moves to another file is not new, unless it leaves a test", async () => {
  const moved = await reviewChange({ "a.js": STAYS + SAVE }, { "a.js": STAYS, "b.js": SAVE });
  expect(moved.findings).toEqual([]);
  expect(moved.triage).toMatchObject([
    { disposition: "dropped", reason: expect.stringContaining("moved here from `a.js`") },
  ]);
  const promoted = await reviewChange({ "test/a.js": STAYS + SAVE }, { "test/a.js": STAYS, "b.js": SAVE });
  expect(findingsOf(promoted, "swallowed-error")).toHaveLength(1);
});

test("an old fault stays old when a comment or the loop around it changes", async () => {
  const purge = (log, comment) =>
    `def purge():\n    for name in request.args.getlist("t"):\n        ${log}\n        db.execute(${comment}\n            "DROP TABLE " + name\n        )\n`;
  const before = { "a.py": purge("log(1)", "") };
  expect(findingsOf(await reviewChange({ "b.py": "b = 1\n" }, before), "sql-injection")).toHaveLength(1);
  for (const edit of [purge("log(2)", ""), purge("log(1)", "  # one at a time")])
    expect(findingsOf(await reviewChange(before, { "a.py": edit }), "sql-injection")).toEqual([]);
});

test.each([
  ["static/clipboard.98f9b827.js", false],
  ["build/main.3f2a91c4.chunk.js", false],
  ["public/assets/index-BxT4kq9Z.js", false],
  ["public/assets/date-dropdown.js", true],
  ["src/report-20240101.js", true],
])("a bundle is known by the hash in its name: %s", async (path, isRead) => {
  const report = await reviewChange({ "b.py": "b = 1\n" }, { [path]: `${SAVE.replaceAll("\n", "").repeat(4)}\n` });
  expect(report.files[0].skipped === null).toBe(isRead);
});

test("what a file already does everywhere is not this change's fault", async () => {
  const anys = (count) => Array.from({ length: count }, (_, at) => `export let a${at}: any;\n`).join("");
  expect(findingsOf(await reviewChange({ "a.ts": anys(1) }, { "a.ts": anys(2) }), "explicit-any")).toHaveLength(1);
  expect(await reviewChange({ "a.ts": anys(3) }, { "a.ts": anys(4) })).toMatchObject({
    findings: [],
    triage: [{ reason: "The file already does this in 3 places" }],
  });
});

test("a handler is a test or an example only where the layout says so", async () => {
  const severityIn = async (folder) =>
    findingsOf(await review(INJECTION.replaceAll("src/", folder)), "sql-injection")[0]?.severity;
  const folders = ["src/", "src/main/java/com/example/", "latest/", "examples/", "scripts/", "test/", "src/fixtures/"];
  expect(await Promise.all(folders.map(severityIn))).toEqual([
    "Critical",
    "Critical",
    "Critical",
    "Medium",
    "Critical",
    undefined,
    "Critical",
  ]);
  const rust = (mark) =>
    newFile("src/a.rs", `${mark}\nmod inner {\n    fn f() {\n        if let Err(_) = save() {}\n    }\n}`);
  expect([(await review(rust(""))).findings.length, (await review(rust("#[cfg(test)]"))).findings.length]).toEqual([
    1, 0,
  ]);
});

test("a dropped column needs a person's decision, with its three parts", async () => {
  const diff = newFile("migrations/002_drop.sql", "ALTER TABLE orders DROP COLUMN total;");
  const report = await review(diff);
  expect(report).toMatchObject({
    overall: { decision: "BLOCK", gate: "shut" },
    findings: [{ label: "BLOCKED", severity: "High", tag: "Blocking" }],
  });
  expect(await (await post(diff)).text()).toMatch(
    /What was found[\s\S]*Why a person must decide[\s\S]*Options, in no order:\*\*\n\n- .*\n- /,
  );
});

test("rules alone do not clear correctness, and a clear dimension says what was examined", async () => {
  const results = async (diff) => (await review(diff)).dimensions.map(({ result }) => result).join(", ");
  expect(await results(INJECTION)).toBe(
    "NOT ASSESSED, FINDING, CLEAR, CLEAR, NOT ASSESSED, NOT ASSESSED, NOT ASSESSED, NOT ASSESSED",
  );
  expect(await results(HARMLESS)).toMatch(/^N\/A, /);
  expect((await review(INJECTION)).risk_dashboard[0]).toEqual({
    area: "Security",
    blocking: 1,
    important: 0,
    minor: 0,
    findings: ["S1"],
  });
});

test("praise cites a place, or says that there was nothing to praise", async () => {
  const bound = hunk("a.js", ' start();\n+await db.query("SELECT id FROM t WHERE a = $1", [a]);');
  expect((await review(bound)).positives).toEqual([
    "`a.js:2`: The SQL is constant, and its values are bound as parameters.",
  ]);
  expect((await review(HARMLESS)).positives).toEqual([expect.stringContaining("limited")]);
});

test("what is uncertain is put as a question", async () => {
  const report = await review(
    newFile("a.js", "export const find = (name) => db.query(`SELECT * FROM t WHERE name = '${name}'`);"),
  );
  expect(report.questions).toEqual([expect.stringMatching(/^S1 at `a\.js:1`.*\?$/)]);
});

test("an XL effort has a block of its own", async () => {
  const report = await review(INJECTION);
  const text = renderMarkdown({ ...report, findings: [{ ...report.findings[0], effort: "XL" }] }, diskAssets);
  expect(text).toMatch(/## XL effort\n\n.*"defer".*\n\n- \*\*S1\*\*/);
});

test("an XL change gets a split, with tests beside their code", async () => {
  const lines = (count) => "# text\n".repeat(count);
  const files = {
    "db/migrations/1.py": 20,
    "api/orders.py": 500,
    "web/cart.py": 500,
    "tests/test_orders.py": 100,
    "docs/a.md": 10,
  };
  const { complexity } = await review(
    Object.entries(files)
      .map(([path, count]) => newFile(path, lines(count)))
      .join(""),
  );
  expect(complexity.split.map((part) => part.files)).toEqual([
    ["db/migrations/1.py"],
    ["api/orders.py", "tests/test_orders.py"],
    ["web/cart.py"],
    ["docs/a.md"],
  ]);
});

test("focus narrows the review, and language chooses the profile", async () => {
  const ran = async (focus) =>
    (await review(INJECTION, `focus=${focus}`)).specialists
      .filter(({ rules }) => rules !== "off")
      .map(({ name }) => name);
  expect([await ran("security"), await ran("architecture"), await ran("complexity")]).toEqual([
    ["security"],
    ["risk", "pattern"],
    [],
  ]);
  expect(await (await post(INJECTION, "focus=complexity")).text()).toMatch(/^# Review: SIZE ONLY/);
  const script = newFile("hook", "try:\n    save()\nexcept Exception:\n    pass");
  expect([(await review(script)).findings.length, (await review(script, "language=python")).findings.length]).toEqual([
    0, 1,
  ]);
});
