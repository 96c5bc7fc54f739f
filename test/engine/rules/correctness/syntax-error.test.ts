import { changeCases } from "../../../support/change-cases.ts";

const edit = (path, text, from, to) => [{ "README.md": "x\n", [path]: text }, { [path]: text.replace(from, to) }];

changeCases("syntax-error", {
  faulty: [
    ["a lost bracket", ...edit("a.js", "f(g(1));\nh();\n", "))", ")"), { line: 1, severity: "High" }],
    ["a lost colon", ...edit("a.py", "def f(a):\n    if a:\n        g()\n", "if a:", "if a"), { line: 2 }],
    [
      "a lost semicolon",
      ...edit("a.php", "<?php\n$a = 1;\n$b = 2;\n", "1;", "1"),
      { replacement: { text: "$a = 1;" } },
    ],
    ["a lost end", ...edit("a.rb", "def f\n  if a\n    b\n  end\nend\n", "  end\n", ""), { file: "a.rb" }],
  ],
  safe: [
    ["syntax that the grammar lacks", ...edit("a.js", "const a = f(1);\n", "f(1)", "1 |> f(%)")],
    ["a file that did not parse before", ...edit("a.js", "f(g(1);\n", "1", "(2")],
  ],
});
