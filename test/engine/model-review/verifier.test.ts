import { expect, test } from "vitest";
import { FAKE_TOKEN, hunk, INJECTION } from "../../support/diffs.ts";
import { briefOf, claim, PAGE, verdicts } from "../../support/model-script.ts";
import { change } from "../../support/repository.ts";
import { eventsOf } from "../../support/service.ts";
import { withModel } from "./support.ts";

const rig = withModel();
const reasonsOf = ({ triage }) =>
  Object.fromEntries(triage.map((row) => [row.claim, `${row.disposition}: ${row.reason}`]));

test("each claim gets one row, and only what is quoted truly and upheld stands", async () => {
  const claims = [
    claim({ line: 99, quote: "items[ items.length ]" }),
    claim({ title: "Invented", quote: "items.pop()" }),
    claim({ title: "Elsewhere", file: "src/other.js" }),
    claim({ title: "False support", support: [{ file: "src/page.js", line: 12, quote: "return first;", note: "" }] }),
    claim({ title: "Range check removed", quote: "checkRange(n);", removed: true }),
    claim({ title: "Overstated", quote: "return last;", severity: "Critical" }),
  ];
  const judge = (line) =>
    /Range/.test(line)
      ? { result: "refuted", reason: "`n` is unused." }
      : /Overstated/.test(line)
        ? { severity: "Medium" }
        : { severity: "Critical" };
  rig.answer({ correctness: claims, verifier: verdicts(judge) });
  const report = await rig.review(PAGE);
  expect(report.findings).toMatchObject([
    { line: 11, severity: "High", evidence_tier: "reference", verification: { result: "upheld" } },
    { line: 12, severity: "Medium", verification: { claimed: "Critical" } },
  ]);
  expect(reasonsOf(report)).toEqual({
    "The index is one past the end": "confirmed: Reported as L1. Followed it through.",
    Overstated: "revised: Reported as L2. Critical became Medium. Followed it through.",
    Invented: "dropped: Its quote is not in the changed code",
    Elsewhere: "dropped: It names a file that is not in the reviewed change",
    "False support": "dropped: It rests on a quote that is not in `src/page.js`",
    "Range check removed": "dropped: Refuted: `n` is unused.",
  });
  expect(briefOf(rig.requestsOf("verifier")[0])).not.toMatch(/Invented|Elsewhere|False support/);
  expect(report.overall.decision).toBe("APPROVE_WITH_CHANGES");
});

const TWICE = hunk(
  "a.js",
  " function a() {\n   save(row);\n-  save(row);\n+  flush();\n }\n function b() {\n+  save(row);\n }\n function c() {\n+  save(row);\n }",
);

test.each([
  ["the named line", { line: 9 }, 9, undefined],
  ["a changed line before a nearer unchanged one", { line: 3 }, 6, undefined],
  ["an unchanged line that is named exactly", { line: 2 }, 2, undefined],
  ["the removed copy", { line: 2, removed: true }, 3, "removed"],
])("of several copies of a quote, it takes %s", async (_name, fields, line, note) => {
  rig.answer({ correctness: [claim({ file: "a.js", quote: "save(row);", ...fields })] });
  const [finding] = (await rig.review(TWICE, "specialists=correctness")).findings;
  expect([finding.line, finding.evidence[0].note]).toEqual([line, note]);
});

test("a quote from the function around a hunk is placed on the change, and support is found in other files", async () => {
  const file = (first) => `export function f(a) {\n  ${first}\n${"  log(a);\n".repeat(9)}  return a.name;\n}\n`;
  const body = change({ "f.js": file("if (!a) return;"), "g.js": "\n\nf(null);\n" }, { "f.js": file("log(a);") });
  const support = [{ file: "g.js", line: 1, quote: "f(null)", note: "passes null" }];
  rig.answer({ correctness: [claim({ file: "f.js", line: 12, quote: "return a.name;", support })] });
  const [finding] = (await rig.review(body, "specialists=correctness")).findings;
  expect(finding.line).toBeLessThanOrEqual(11);
  expect(finding.evidence).toEqual([
    { file: "f.js", line: 12, quote: "return a.name;" },
    { file: "g.js", line: 3, quote: "f(null);", note: "passes null" },
  ]);
});

test("one fault in different words is one finding, with the worst severity and effort, and one event", async () => {
  rig.answer({
    correctness: [claim({ severity: "Medium" })],
    risk: [claim({ title: "Callers now receive nothing", quote: "return last;", effort: "M" })],
    verifier: verdicts((line) => (/^K1/.test(line) ? { same_as: "K2" } : { same_as: "K1" })),
  });
  const events = await eventsOf(await rig.service.post(PAGE, "", { accept: "text/event-stream" }));
  const { findings, triage } = events.at(-1).data.report;
  expect(findings).toMatchObject([{ severity: "High", effort: "M" }]);
  expect(triage.map(({ disposition }) => disposition)).toEqual(["revised", "revised"]);
  expect(events.filter(({ event }) => event === "finding").map(({ data }) => data.fingerprint)).toEqual([
    findings[0].fingerprint,
  ]);
});

test("many claims are judged in batches, and one fault is merged across them", async () => {
  const paths = Array.from({ length: 12 }, (_, at) => `f${at + 10}.js`);
  rig.answer({
    correctness: paths.map((file) => claim({ file, line: 1, quote: "run(job);", title: `Slip in ${file}` })),
    verifier: verdicts((line) => (/^K12 /.test(line) ? { same_as: "K1" } : {})),
  });
  const { findings } = await rig.review(paths.map((path) => hunk(path, "+run(job);")).join(""));
  expect(rig.requestsOf("verifier").map((body) => briefOf(body).match(/^K\d+ /gm).length)).toEqual([12, 12]);
  // Those of the other batch come whole, since a title does not tell whether two faults are one.
  for (const body of rig.requestsOf("verifier")) expect(briefOf(body).match(/always undefined/g)).toHaveLength(12);
  expect(findings.map(({ file }) => file)).toEqual(paths.slice(0, 11));
});

test("a claim that repeats a rule's finding is merged into it", async () => {
  rig.answer({
    security: [claim({ file: "src/orders.ts", quote: "db.query(", title: "Anyone can read every table" })],
    verifier: verdicts(() => ({ same_as: "F1" })),
  });
  const { findings, triage } = await rig.review(INJECTION);
  expect(findings).toMatchObject([{ origin: "rule", severity: "Critical" }]);
  expect(triage).toHaveLength(2);
});

test("an upheld Critical claim blocks", async () => {
  rig.answer({ correctness: [claim({ severity: "Critical" })] });
  expect((await rig.review(PAGE)).overall).toMatchObject({ decision: "BLOCK", complete: true });
});

test.each([
  ["runs out of time", { hang: true }, "unverified", false],
  ["fails", { status: 400 }, "unverified", false],
  ["passes over it", { json: { verdicts: [] } }, "unverified", false],
  ["cannot settle it", verdicts(() => ({ result: "unsettled" })), "unsettled", true],
])("when the verifier %s, the claim is shown as such and cannot block", async (_name, verifier, result, complete) => {
  rig.answer({ correctness: [claim({ severity: "Critical", convention: "CLAUDE.md:L1" })], verifier });
  const body = { diff: PAGE, conventions: "Index with care." };
  const { findings, overall } = await rig.review(body, "budget_ms=700");
  expect(findings).toMatchObject([{ severity: "Low", verification: { result, claimed: "Critical" } }]);
  expect(overall).toMatchObject({ decision: "APPROVE", complete });
  expect(await rig.markdown(body, "budget_ms=700")).toMatch(/Not verified\. The model claims Critical\..*cannot block/);
});

test.each([
  ["part of a line", { replacement: "items.at(-1)" }, "  const last = items.at(-1);"],
  [
    "two lines",
    { quote: "const last = items[items.length];\nreturn last;", replacement: "  return items.at(-1);" },
    "  return items.at(-1);",
  ],
  ["code that does not parse", { replacement: "items.at(-1" }, undefined],
  ["the same code", { replacement: "items[items.length]" }, undefined],
  ["a removed line", { quote: "checkRange(n);", removed: true, replacement: "check(n);" }, undefined],
  ["a mask", { replacement: '"[masked]"' }, undefined],
  ["a secret", { replacement: `"${FAKE_TOKEN}"` }, undefined],
])("a replacement of %s", async (_name, fields, text) => {
  rig.answer({ correctness: [claim(fields)] });
  const [finding] = (await rig.review(PAGE)).findings;
  expect(finding.replacement?.text).toBe(text);
});

test("a finding keeps its fingerprint when its line and wording change", async () => {
  rig.answer({ correctness: [claim()] });
  const [first] = (await rig.review(PAGE)).findings;
  rig.answer({ correctness: [claim({ title: "Off by one", line: 41, quote: "const last = items[items.length];" })] });
  const [second] = (await rig.review(PAGE.replace(/@@ -10(.*)\+10/, "@@ -40$1+40"))).findings;
  expect([second.line, second.fingerprint]).toEqual([41, first.fingerprint]);
});
