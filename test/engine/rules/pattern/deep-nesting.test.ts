import { ruleCases } from "../../../support/rule-cases.ts";

const braces = (depth, inner = "go_on();") => `${"if (ok()) {\n".repeat(depth)}${inner}\n${"}\n".repeat(depth)}`;

ruleCases("deep-nesting", {
  faulty: [
    ["five levels", "a.ts", `»function f() {\n${braces(5)}}`, { title: "`f` is nested 5 levels deep" }],
    ["five levels", "a.go", `package a\n»func f() {\n${braces(5)}}`],
    ["five levels", "src/a.rs", `»fn f() {\n${braces(5)}}`],
    ["five levels", "a.php", `<?php\n»function f() {\n${braces(5)}}`],
    ["five levels", "A.java", `class A {\n»void f() {\n${braces(5)}}}`],
    ["five levels", "A.cs", `class A {\n»void F() {\n${braces(5)}}}`],
    [
      "loops and branches",
      "a.py",
      "»def f():\n for a in b:\n  if a:\n   while c:\n    for d in a:\n     if d:\n      go()",
    ],
    ["iterating blocks", "a.rb", `»def f\n${"a.each do |b|\nif b\n".repeat(3)}go\n${"end\n".repeat(7)}`],
  ],
  safe: [
    ["four levels and a ternary", "a.ts", `function f() {\n${braces(4, "go(a ? b : c);")}}`],
    ["an else-if chain", "a.ts", `function f() {\nif (a) {}${" else if (b) { go(); }".repeat(6)}\n}`],
    [
      "with and a comprehension",
      "a.py",
      "def f():\n with a:\n  for b in a:\n   if b:\n    if c:\n     go([d for d in b if d])",
    ],
  ],
});
