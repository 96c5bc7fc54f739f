import { changeCases } from "../../../support/change-cases.ts";
import { markedCases } from "../../../support/marked-changes.ts";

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

const PYTHON = "def f(a, b=1):\n    if a == b:\n        g(a, x=1)\n    return f'{a}'\n";
const PHP =
  "<?php\nuse X\\A;\nuse X\\B;\nclass C {\n  public function f($a) { return 'x' . $a; }\n  public function g() {}\n}\n";
const SCRIPT = 'import { a, b } from "x";\nconst c = f(a, b);\nconst { d } = c;\n';

changeCases("syntax-error", {
  faulty: [
    ["a lost keyword", ...edit("a.php", PHP, "function g", "g"), { replacement: { text: "  public function g() {}" } }],
    ["a lost dot", ...edit("a.php", PHP, "'x' . $a", "'other' $a"), { line: 5 }],
    ["a lost comma within a line", ...edit("a.js", SCRIPT, "f(a, b)", "f(a b)"), { line: 2 }],
    ["an assignment as a condition", ...edit("a.py", PYTHON, "a == b", "b = 2"), { line: 2 }],
    ["a line indented too far", ...edit("a.py", PYTHON, "    return", "      return"), { line: 4 }],
    ["a block that is not indented", ...edit("a.py", PYTHON, "        g(", "    g("), { file: "a.py" }],
    ["a value after a keyword", ...edit("a.py", PYTHON, "a, x=1", "x=1, a"), { line: 3 }],
    ["a required parameter after a default", ...edit("a.py", PYTHON, "b=1", "b=1, c"), { line: 1 }],
    ["a print statement in Python 3", ...edit("a.py", PYTHON, "g(a, x=1)", "print 'a'"), { line: 3 }],
    ["a constant declared twice", ...edit("a.js", SCRIPT, "{ d }", "{ d: c }"), { line: 3 }],
    ["a name imported twice", ...edit("a.php", PHP, "X\\B", "Y\\A"), { line: 3 }],
    ["a method declared twice", ...edit("a.php", PHP, "function g", "function f"), { line: 6 }],
  ],
  safe: [
    ["keyword-only parameters", ...edit("a.py", PYTHON, "b=1", "b=1, *, c")],
    ["a spread after a keyword", ...edit("a.py", PYTHON, "x=1", "x=1, *b, **a")],
    ["statements on one line", ...edit("a.py", PYTHON, "g(a, x=1)", "g(); \\\n  h()")],
    ["a constant of a type's name", ...edit("a.ts", SCRIPT, "const c", "const a = 1, c")],
    ["a function of a class's name", ...edit("a.php", PHP, "use X\\B", "use function X\\A")],
  ],
});

const FIELDS = "a = f(\n    x=g(1),\n    y=2\n)\nb = f(\n    x=g(2),\n    y=3\n)\n";

changeCases("syntax-error", {
  faulty: [["a lost comma on each of two lines", ...edit("a.py", FIELDS, /\),/g, ")"), { severity: "High" }]],
  safe: [["a harmless mark on each of two lines", ...edit("a.py", FIELDS, /(y=\d)/g, "$1,")]],
});

changeCases("syntax-error", {
  faulty: [
    [
      "a slip beside code that is commented out",
      ...edit("a.py", "# if (a):\nf(\n    1,\n    2\n)\n", "1,", "1"),
      { line: 3 },
    ],
    ["an else with no if", ...edit("a.js", "function f(a) {\n  if (a) { g(); }\n}\n", "if", "else if"), { line: 2 }],
    ["a semicolon in an object", ...edit("a.js", "a = { b: c.d };\ng();\n", "d };", "d; }"), { line: 1 }],
  ],
  safe: [["an else that has its if", ...edit("a.js", "if (b) { h(); }\nif (a) { g(); }\n", "if (a", "else if (a")]],
});

const legacy = (line) =>
  `== a.php\n<?php\nfunction a($s) { return $s{0}; }\nfunction b($c, $d) {\n-  return max($c, $d);\n+  ${line}\n}`;
markedCases("syntax-error", {
  faulty: [
    ["an `end` too many", "== a.rb\nclass A\n  def b\n    1\n+    end\n  end\n\n\n\n\n  X = 1\nend", { line: 4 }],
    ["an empty argument", "== a.php\n<?php\n+echo max(1, ,2);", { line: 2 }],
    ["a slip in a file that the grammar stumbled over before", legacy("return max($c $d);"), { line: 4 }],
    [
      "brackets that are lost at several places",
      "== a.rb\n-text = (plain == true) ? read(path) : cipher.decrypt(File.open(path))\n+text = plain == true ? read(path) : cipher.decrypt File.open(path)",
      { line: 1 },
    ],
  ],
  safe: [
    ["a keyword as a key in a string", `== a.php\n+<?php\n+echo "<a class='$i[class]'>" . $i['text'];`],
    ["more of the syntax that the grammar lacks", legacy("return $c{1};")],
  ],
});
