import { describe, expect, test } from "vitest";
import { hunk, INJECTION, newFile } from "../../support/diffs.ts";
import { claim, contextOf, partOf, verdicts } from "../../support/model-script.ts";
import { review } from "../../support/service.ts";
import { withModel } from "./support.ts";

const rig = withModel();

const paths = (count) => Array.from({ length: count }, (_, at) => `f${at}.js`);
const diffOf = (count) =>
  paths(count)
    .map((path) => hunk(path, "+run(job);"))
    .join("");
const claimsOn = (count, fields) =>
  paths(count).map((file) =>
    claim({ file, line: 1, quote: "run(job);", title: `Slip in ${file}`, severity: "Medium", ...fields }),
  );

/** The editor's reply, with each fault given as its files and its other fields. */
const edit =
  (...faults) =>
  (body) => {
    const idOf = (file) => new RegExp(`^(\\w+) at "${file}"`, "m").exec(contextOf(body))[1];
    const all = faults.map(([files, fields]) => ({
      findings: files.map(idOf),
      consequence: "",
      leads: true,
      ...fields,
    }));
    return { json: { faults: all } };
  };
const leading = ({ findings }) =>
  findings
    .filter(({ lead }) => lead)
    .sort((a, b) => a.lead_rank - b.lead_rank)
    .map(({ file }) => file);

describe("the editor", () => {
  test("joins one fault in two files, orders the rest, and leaves out what it does not choose", async () => {
    rig.answer({
      correctness: claimsOn(4),
      editor: edit([["f3.js"]], [["f0.js", "f1.js"]], [["f2.js"], { leads: false }]),
    });
    const report = await rig.review(diffOf(4));
    expect(leading(report)).toEqual(["f3.js", "f0.js"]);
    expect(report.findings.map(({ file }) => file)).toEqual(["f0.js", "f2.js", "f3.js"]);
    expect(report.findings[0].places).toMatchObject([{ file: "f1.js", line: 1 }]);
    expect(report.triage).toContainEqual(expect.objectContaining({ reason: expect.stringMatching(/^Merged into/) }));
    expect(await rig.markdown(diffOf(4))).toMatch(/in `f3.*in `f0.*Also at `f1\.js:1`.*<details>.*in `f2/s);
  });

  test("gets five places beyond what shuts the gate", async () => {
    rig.answer({ correctness: claimsOn(7), editor: edit(...paths(7).map((file) => [[file]])) });
    expect(leading(await rig.review(diffOf(7) + INJECTION))).toEqual(["src/orders.ts", ...paths(5)]);
  });

  test("can add a consequence to a rule's finding, but neither remove it nor open the gate", async () => {
    const consequence = "Any buyer can read all orders.";
    rig.answer({
      correctness: claimsOn(1),
      editor: edit([["f0.js", "src/orders.ts"], { leads: false, consequence }]),
    });
    const { findings, overall } = await rig.review(diffOf(1) + INJECTION);
    expect(findings).toMatchObject([{ rule: "sql-injection", severity: "Critical", lead: true, consequence }]);
    expect(overall).toMatchObject({ decision: "BLOCK", gate: "shut" });
  });

  test("cannot soften the decision by joining a grave claim to a mild one", async () => {
    const [mild, grave] = claimsOn(2);
    rig.answer({ correctness: [mild, { ...grave, severity: "Critical" }], editor: edit([["f0.js", "f1.js"]]) });
    const { findings, overall } = await rig.review(diffOf(2));
    expect([findings, overall.gate]).toMatchObject([[{ file: "f1.js", severity: "Critical" }], "shut"]);
  });

  test("is not shown a claim that nothing confirmed, and is not asked when there is no choice", async () => {
    rig.answer({
      correctness: claimsOn(2),
      verifier: verdicts((line) => (line.includes("f1.js") ? { result: "unsettled" } : {})),
    });
    expect(leading(await rig.review(diffOf(2)))).toEqual(["f0.js"]);
    expect(rig.api.requests.map(partOf)).not.toContain("editor");
  });

  test("leaves the choice to the score when it fails, and the review stays complete", async () => {
    const [first, second] = claimsOn(2);
    rig.answer({ correctness: [first, { ...second, severity: "High" }], editor: { status: 400 } });
    const report = await rig.review(diffOf(2));
    expect(leading(report)).toEqual(["f1.js", "f0.js"]);
    expect(report.gap_details).toContainEqual(expect.objectContaining({ code: "editor-missing", unfinished: false }));
    expect(report.overall.complete).toBe(true);
  });
});

describe("by score", () => {
  test("a certain slip leads though it is Low, and a doubtful Low does not", async () => {
    const [sure, unsure] = claimsOn(2, { severity: "Low" });
    rig.answer({
      correctness: [
        { ...sure, confidence: 95 },
        { ...unsure, confidence: 60 },
      ],
    });
    expect(leading(await rig.review(diffOf(2)))).toEqual(["f0.js"]);
  });

  test("all that shuts the gate leads, however much it is, and no nit does", async () => {
    const injections = paths(7).map((path) => INJECTION.replaceAll("src/orders.ts", path));
    const report = await review(injections.join("") + newFile("nit.js", "export var a = load();"));
    expect(leading(report)).toEqual(paths(7));
    expect(report.findings.at(-1)).toMatchObject({ file: "nit.js", lead: false });
  });

  test("one slip in two files leads once, and both findings stay", async () => {
    const diff = ["a.js", "b.js"]
      .map((path) => newFile(path, "export function f(a) {\n  if (a.b === a.b) return 1;\n  return 2;\n}"))
      .join("");
    const { findings } = await review(diff);
    expect(findings).toMatchObject([
      { lead: true, places: [{ file: "b.js", finding: findings[1].id }] },
      { file: "b.js", lead: false },
    ]);
  });
});
