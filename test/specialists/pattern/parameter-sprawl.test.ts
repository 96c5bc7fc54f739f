import { ruleCases } from "../../support/rule-cases.ts";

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
