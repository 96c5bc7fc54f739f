import { expect, test } from "vitest";
import { hunk, newFile } from "../../../support/diffs.ts";
import { ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";

const lines = (count, line) => Array.from({ length: count }, (_, at) => `${line.replace("N", at)}\n`).join("");

ruleCases("long-function", {
  faulty: [
    ["61 lines", "a.ts", `»function f() {\n${lines(59, "stepN();")}}`, { severity: "Low" }],
    ["61 lines", "a.py", `@task\n»def f():\n${lines(60, "    stepN()")}`],
  ],
  safe: [
    ["markup", "a.tsx", `function Form() {\nreturn (<form>\n${lines(70, '<input name="fN" />')}</form>);\n}`],

    ["60 lines", "a.ts", `function f() {\n${lines(58, "stepN();")}}`],
    [
      "comments and a docstring",
      "a.py",
      `def f():\n    """\n${lines(40, "    Words.")}    """\n${lines(30, "    # Why.\n    stepN()")}`,
    ],
    ["a closure that only holds others", "a.js", `(function () {\n${lines(30, "function fN() {\nstep();\n}")}})();`],
    ["a test", "a_test.go", `package a\nfunc TestAll(t *testing.T) {\n${lines(70, "stepN()")}}`],
  ],
});

test("renaming a long function does not make it new", async () => {
  expect(
    (await review(hunk("a.js", `-function f() {\n+function g() {\n${lines(70, "   stepN();")} }`))).findings,
  ).toEqual([]);
});

test("the project's own limit wins, and its line is cited", async () => {
  const diff = newFile("a.js", `function f() {\n${lines(30, "stepN();")}}`);
  const report = await review({ diff, conventions: "# Style\n\n- Keep functions under 25 lines.\n" });
  expect(report.findings).toMatchObject([{ rule: "long-function", source: "CLAUDE.md:L3" }]);
  expect(report.convention_sources.claude_md_present).toBe(true);
});
