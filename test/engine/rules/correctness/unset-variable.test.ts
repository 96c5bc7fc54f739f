import { ruleCases } from "../../../support/rule-cases.ts";

const py = (body) => ["a.py", `def f(a, b):\n${body.replace(/^/gm, "    ")}`];

ruleCases("unset-variable", {
  faulty: [
    ["a branch that skips it", ...py("if a:\n    x = 1\n»return x"), { severity: "Medium" }],
    ["a handler that goes on", ...py("try:\n    x = a()\nexcept OSError:\n    log.error(1)\n»return x")],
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
