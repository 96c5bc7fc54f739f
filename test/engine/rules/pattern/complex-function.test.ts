import { expect, test } from "vitest";
import { hunk } from "../../../support/diffs.ts";
import { ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";

const times = (count, line) => Array.from({ length: count }, (_, at) => line.replace("N", at)).join("\n");
const FUNCTIONS = {
  "a.ts": (n) => `»function f(a) {\n${times(n, "if (a === N) go();")}\n}`,
  "a.js": (n) => `»const f = (a) => {\n${times(n, "a[N] && go();")}\n};`,
  "a.py": (n) => `»def f(a):\n${times(n, "    if a == N: go()")}`,
  "a.go": (n) => `package a\n»func f(a int) {\n${times(n, "if a == N { run() }")}\n}`,
  "A.java": (n) => `class A {\n»void f(int a) {\n${times(n, "while (a == N) go();")}\n}\n}`,
  "a.rs": (n) => `»fn f(a: u8) {\n${times(n, "if a == N { go(); }")}\n}`,
  "A.cs": (n) => `class A {\n»void F(int a) {\n${times(n, "if (a == N) Go();")}\n}\n}`,
  "a.php": (n) => `<?php\n»function f($a) {\n${times(n, "if ($a == N) go();")}\n}`,
  "a.rb": (n) => `»def f(a)\n${times(n, "  go if a == N")}\nend`,
};

ruleCases("complex-function", {
  faulty: Object.entries(FUNCTIONS).map(([path, code]) => [
    "11 paths",
    path,
    code(10),
    { severity: "Low", title: expect.stringContaining("of 11") },
  ]),
  safe: [
    [
      "errors that are only handed on",
      "a.go",
      `package a\nfunc f() error {\n${times(12, "if err := stepN(); err != nil { return err }")}\nreturn nil\n}`,
    ],
    ["a table of results", "a.ts", `function f(a) {\nswitch (a) {\n${times(12, 'case N: return "row";')}\n}\n}`],

    ...Object.entries(FUNCTIONS).map(([path, code]) => ["10 paths", path, code(9)]),
    [
      "branches spread over inner functions",
      "a.ts",
      `function f(a) {\n${times(12, "on(() => { if (a === N) go(); });")}\n}`,
    ],
  ],
});

test("only a change that adds a quarter more paths is reported", async () => {
  const change = (lines) => hunk("a.js", ` function f(a) {\n${times(12, "   if (a === N) go();")}\n${lines}\n }`);
  expect((await review(change("+  if (a) log(a);"))).findings).toEqual([]);
  expect((await review(change(times(4, "+  if (a > N) log(a);")))).findings).toMatchObject([
    { detail: expect.stringContaining("up from 13") },
  ]);
});
