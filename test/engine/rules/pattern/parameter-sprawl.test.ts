import { expect, test } from "vitest";
import { hunk } from "../../../support/diffs.ts";
import { ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";

ruleCases("parameter-sprawl", {
  faulty: [
    ["five", "a.ts", "»function f(a, b, c, d, e) {}", { title: "`f` takes 5 positional parameters" }],
    ["five", "a.py", "»def f(a, b, c, d, e=1): pass"],
    ["five", "a.go", "package a\n»func f(a, b, c, d, e int) {}"],
    ["five", "A.java", "class A {\n»void f(int a, int b, int c, int d, int e) {}\n}"],
    ["five", "A.cs", "class A {\n»void F(int a, int b, int c, int d, int e) {}\n}"],
    ["five", "src/a.rs", "»fn f(a: u8, b: u8, c: u8, d: u8, e: u8) {}"],
    ["five", "a.php", "<?php\n»function f($a, $b, $c, $d, $e) {}"],
    ["five", "a.rb", "»def f(a, b, c, d, e)\n  a\nend"],
  ],
  safe: [
    ["self and keywords", "a.py", "class A:\n    def f(self, a, b, c, d, *, e, g): pass"],
    ["a context", "a.go", "package a\nfunc f(ctx context.Context, a, b, c, d int) {}"],
    ["a constructor", "A.cs", "class A { A(int a, int b, int c, int d, int e) {} }"],
    ["an override", "A.java", "class A { @Override void f(int a, int b, int c, int d, int e) {} }"],
    ["a callback", "a.js", "text.replace(DATE, (all, y, m, d, at) => y);"],
  ],
});

const titles = async (text) =>
  (await review(hunk("A.java", text))).findings
    .filter(({ rule }) => rule === "parameter-sprawl")
    .map(({ title }) => title);
const FIVE = "void f(int a, int b, int c, int d, int e) { go(); }";

test("a signature that grows says by how much, and a new overload does not", async () => {
  expect(await titles(` class A {\n-void f(int a) { go(); }\n+${FIVE}\n }`)).toEqual([
    "`f` takes 5 positional parameters, up from 1",
  ]);
  expect(await titles(` class A {\n void f(int a) { go(); }\n+${FIVE}\n }`)).toEqual([
    "`f` takes 5 positional parameters",
  ]);
});

test("an edit that keeps the count is no finding", async () => {
  expect(await titles(` class A {\n-${FIVE}\n+${FIVE.replace("int e", "long e")}\n }`)).toEqual([]);
});
