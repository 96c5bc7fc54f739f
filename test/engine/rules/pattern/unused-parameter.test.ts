import { expect, test } from "vitest";
import { hunk } from "../../../support/diffs.ts";
import { linesReported, ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";

ruleCases("unused-parameter", {
  faulty: [
    [
      "a function",
      "a.ts",
      "\n»export function total(items, currency) {\nreturn sum(items);\n}",
      { title: "`total` never uses its parameter `currency`" },
    ],
    [
      "one that only the docstring names",
      "a.py",
      '»def total(items, rate):\n    """Applies the rate."""\n    return sum(items)',
    ],
    [
      "one that is only a member's name",
      "a.go",
      "package a\n»func total(o Order, rate int) int {\nreturn o.net * o.rate\n}",
    ],
    ["a method", "A.java", "class A {\n»int total(int net, int rate) { return net * 2; }\n}"],
    ["a function", "src/a.rs", "»fn total(net: u32, rate: u32) -> u32 { net * 2 }"],
    ["a private method", "A.cs", "class A : B {\n»private int Total(int net, int rate) => net * 2;\n}"],
    ["a function", "a.php", "<?php\n»function total($net, $rate) { return $net * 2; }"],
    ["a keyword", "a.rb", "»def total(net, rate:)\n  net * 2\nend"],
  ],
  safe: [
    ["a callback", "a.js", "function byRow(row, at) { return at + 1; }\nrows.map(byRow);\nrows.map((row, at) => at);"],
    ["a handler", "a.py", "def show(request, slug):\n    return page(slug)"],
    ["a decorated function", "a.py", "@receiver(saved)\ndef audit(instance, created):\n    log(instance)"],
    ["a possible override", "a.rb", "class A < B\n  def total(net, rate)\n    net * 2\n  end\nend"],
    ["a trait's method", "src/a.rs", "impl Tax for A { fn total(&self, net: u32, rate: u32) -> u32 { net * 2 } }"],
    ["a Go method", "a.go", "package a\nfunc (a A) Total(net, rate int) int { return net * 2 }"],
    ["a format string", "src/a.rs", 'fn greet(name: &str) { println!("Hello\\n{name}"); }'],
    ["a spread", "a.ts", "function copy(items) { return [1, ...items].sort(); }"],
    ["a bare super", "a.rb", "def total(net)\n  super * 2\nend"],
    ["a stub", "a.py", "def total(net):\n    raise NotImplementedError"],
    ["a promoted property", "a.php", "<?php\nclass A { function __construct(private int $net) { boot(); } }"],
  ],
});

test("a function that the hunk cuts off may use it further down", async () => {
  const report = await review(hunk("a.ts", " \n+function total(net, rate) {\n+  check(net);\n   prepare();", 20));
  expect(linesReported(report, "unused-parameter")).toEqual([]);
});
