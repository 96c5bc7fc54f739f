import { changeCases } from "../../../support/change-cases.ts";
import { markedCases } from "../../../support/marked-changes.ts";
import { ruleCases } from "../../../support/rule-cases.ts";

const py = (body) => ["a.py", `def f(a, b):\n${body.replace(/^/gm, "    ")}`];

ruleCases("unset-variable", {
  faulty: [
    ["a branch that skips it", ...py("if a:\n    x = 1\n»return x"), { severity: "Medium" }],
    ["a handler that goes on", ...py("try:\n    x = a()\nexcept OSError:\n    log.error(1)\n»return x")],
    ["a handler that reads it", ...py("try:\n    x = a[b]\nexcept KeyError:\n    »raise Lost(x)")],
    ["a handler that only logs", ...py("try:\n    x = a()\nexcept OSError:\n    log.net.exception(1)\n»return x")],
    ["a guard that the path skips too", ...py("if a:\n    x = 1\nif a and b(x):\n    return\n»return x")],
    ["a later condition that never leaves", ...py("if a:\n    x = 1\nif a > 1:\n    b()\n»return x")],
    ["a read before the assignment", ...py("»count += 1"), { severity: "High" }],
    ["a branch that skips it", "a.php", "<?php\nfunction f($a) {\n  if ($a) { $x = 1; }\n  »return $x;\n}"],
  ],
  safe: [
    ["the same condition twice", ...py("if a:\n    x = 1\nif a:\n    return x")],
    ["a guard between", ...py("if a:\n    x = 1\nif not a:\n    return\nreturn x")],
    ["a branch that leaves", ...py("if a:\n    x = 1\nelse:\n    abort(404)\nreturn x")],
    ["a branch that asserts", ...py("if a:\n    x = 1\nelse:\n    assert 0\nreturn x")],
    ["a handler that stands in", ...py("try:\n    if a:\n        x = 1\n    b = x\nexcept Exception:\n    b = 0")],
    ["a chain of cases", ...py("if a == 1:\n    x = 1\nelif a == 2:\n    x = 2\nreturn x")],
    ["an earlier round", ...py("for i in a:\n    if i:\n        b(x)\n    x = i")],
    ["a test for it", "a.php", "<?php\nfunction f($a) {\n  if ($a) { $x = 1; }\n  return $x ?? 0;\n}"],
  ],
});

ruleCases("unset-variable", {
  faulty: [
    ["a variable made from itself", "a.php", "<?php\nfunction f() {\n  »$body = filter($body);\n  return $body;\n}"],
  ],
  safe: [
    ["a variable that a call may fill", "a.php", "<?php\nfunction f() {\n  fill($body);\n  $body = trim($body);\n}"],
  ],
});

const python = (body) => Object.fromEntries([py(`${body}\n`.trimEnd())].map(([path, text]) => [path, `${text}\n`]));
const losing = (line, body) => [python(body.replace("»", `${line}\n`)), python(body.replace("»", ""))];
const php = (first) => ({
  "a.php": `<?php\nfunction f($a) {\n${first}  switch ($a) {\n    case 1: $x = 1; break;\n  }\n  return $x;\n}\n`,
});
const page = (first) => ({ "a.php": `<?php\n${first}if (ready()) { $x = 1; }\necho $x;\n` });
changeCases("unset-variable", {
  faulty: [
    ["a first value in a script", page("$x = 0;\n"), page(""), { line: 2 }],
    ["a first value before a loop", ...losing("x = 0", "»for i in a:\n    x = i\nreturn x"), { severity: "Medium" }],
    [
      "a first value before a chain",
      ...losing("x = 0", "»if a:\n    x = 1\nelif b:\n    x = 2\nreturn x"),
      { line: 2 },
    ],
    ["a first value before a switch", php("  $x = 0;\n"), php(""), { line: 3 }],
  ],
  safe: [
    ["a first value that moves to another script", page("$x = 0;\n"), { ...page(""), "b.php": "<?php\n$x = 0;\n" }],
    ["a first value that every way replaces", ...losing("x = 0", "»if a:\n    x = 1\nelse:\n    x = 2\nreturn x")],
    [
      "a first value before an endless loop",
      ...losing("x = 0", "»while True:\n    x = a()\n    if x:\n        break\nreturn x"),
    ],
    ["a read under the same condition", ...losing("x = 0", "»if a:\n    x = 1\nif a and b:\n    return x")],
    [
      "a read that was in doubt before",
      ...losing("x = b", "for i in a:\n    x = i\nif b:\n    pass\n    »    b()\nreturn x"),
    ],
  ],
});

const menu = (body) => `<?php\nfunction show($all) {\n${body}\n}\n`;
ruleCases("unset-variable", {
  faulty: [
    [
      "a test of a variable that nothing sets",
      "a.php",
      menu('»  if (isset($menu["a"])) echo 1;'),
      { severity: "Medium" },
    ],
    [
      "a read beside a test of its element",
      "a.php",
      menu('  if ($all) {\n    $row = f();\n    g($row["a"] ?? 0);\n  }\n»  return $row;'),
    ],
    [
      "a built-in that a later variable hides",
      "a.py",
      "def f(a):\n»    kind = type(a)\n    type = 1\n    return kind, type\n",
    ],
  ],
  safe: [
    ["a tested variable that is counted up", "a.php", menu('  if (isset($seen["a"])) return;\n  $seen["a"]++;')],
    ["a tested variable that a call may fill", "a.php", menu("  load($all, $rows);\n  return empty($rows);")],
    ["a tested variable that an include may set", "a.php", menu('  include "b.php";\n  return isset($menu);')],
    [
      "a handler whose helper may end the request",
      "a.php",
      menu('  try { $rows = load(); } catch (Exception $e) { $all->show("danger"); }\n  return $rows;'),
    ],
    [
      "a choice of two files to open",
      "a.py",
      "def f(a, b):\n    with open(a) if a else b as file:\n        return file.read()\n",
    ],
    [
      "a handler that leaves through a second `try`",
      "a.php",
      menu(
        "  try { $rows = load(); } catch (Stale $e) {\n    if ($all) { try { return old(); } catch (Gone $e) { return []; } } else { throw $e; }\n  }\n  return $rows;",
      ),
    ],
    ["a tested global", "a.php", menu('  global $menu;\n  return isset($menu, $_GET["a"]);')],
    [
      "a variable that is tested where it may be unset",
      "a.php",
      menu("  if ($all) $row = 1;\n  if (!isset($row)) return;\n  return $row;"),
    ],
  ],
});

const titled = (first) =>
  `== a.php\n<?php\nfunction head($page) {\n${first}  switch ($page) {\n    case 1:\n      $title = "In";\n  }\n-  echo empty($title) ? "" : $title;\n+  echo $title ? $title : "";\n}`;
markedCases("unset-variable", {
  faulty: [
    ["a read that loses its test", titled(""), { line: 7 }],
    [
      "a read that is moved out of its block",
      "== a.py\ndef f(rows, all):\n    for row in rows:\n        if row:\n            item = row\n-            all.append(item)\n+        all.append(item)",
      { line: 5 },
    ],
  ],
  safe: [["a test that was not needed", titled('  $title = "";\n')]],
});
