import { expect, test } from "vitest";
import { hunk, newFile } from "../../../support/diffs.ts";
import { linesReported, ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";

const copy = (name, mark = "") => `async function ${name}(id) {
${mark}  const ${name}Row = await store.find("${name}", id);
  if (!${name}Row || ${name}Row.deleted) {
    throw new Missing("${name}", id);
  }
  audit.record("${name}", ${name}Row.owner, Date.now());
  return ${name}Row;
}
`;

ruleCases("duplicate-block", {
  faulty: [
    [
      "a third copy",
      "a.ts",
      `${copy("user")}${copy("team")}${copy("plan", "»")}`,
      { title: "This block repeats the ones at line 2 and line 10" },
    ],
  ],
  safe: [
    ["two copies", "a.ts", copy("user") + copy("team")],
    [
      "blocks that call different things",
      "a.ts",
      ["user", "team", "plan"].map((name) => copy(name).replace("record", name)).join(""),
    ],
    ["a list of like calls", "a.ts", `function f() {\n${'app.add("a", guard(b), wrap(c, d));\n'.repeat(30)}}`],
  ],
});

test("copies are counted across the files of a change", async () => {
  const report = await review(["user", "team", "plan"].map((name) => newFile(`${name}.ts`, copy(name))).join(""));
  expect(report.findings.filter(({ rule }) => rule === "duplicate-block")).toMatchObject([
    { file: "plan.ts", title: expect.stringContaining("`user.ts:2` and `team.ts:2`") },
  ]);
});

test("copies that were there before are not new", async () => {
  const all = ["user", "team", "plan"]
    .map((name) => copy(name))
    .join("")
    .trimEnd();
  const report = await review(hunk("a.ts", `${all.replace(/^/gm, "-")}\n${all.replace(/^/gm, "+  ")}`));
  expect(linesReported(report, "duplicate-block")).toEqual([]);
});
