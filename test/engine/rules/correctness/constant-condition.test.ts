import { ruleCases } from "../../../support/rule-cases.ts";
import { cs, go, java, php, py, ts } from "../in-function.ts";

ruleCases("constant-condition", {
  faulty: [
    ["a fresh array", ...ts("»return input === [];")],
    ["a fresh list", ...py("»return given is []")],
    ["a bare string", ...py("»if given == 'a' or 'b':\n    go()")],
    ["two values at once", ...go("»if s.n != 1 || s.n != 2 {\n}\nreturn nil")],
    ["a repeated operand", ...java("»return a.x > 0 && a.x > 0;")],
    ["a repeated branch", ...php("if ($given > 1) { a(); }\n»elseif ($given > 1) { b(); }")],
    ["a repeated case", ...ts("switch (input) {\ncase 1: return 2;\n»case 1: return 3;\n}")],
    ["equal outcomes", ...cs("»return _a ? _b : _b;")],
    ["a type that is no string", ...ts("»return typeof input === undefined;")],
  ],
  safe: [
    ["equal lists", ...py("return given == []")],
    ["two draws", ...java("return it.next() && it.next();")],
    ["a default", ...ts("return input.name || 'b';")],
    ["neither value", ...ts("return input !== 1 && input !== 2;")],
  ],
});

const guards = (made, test) =>
  `<?php\nfunction f($x) {\n  $a = find($x);\n  if (empty($a)) { return; }\n  ${made};\n  if (${test}) { return; }\n}`;

ruleCases("constant-condition", {
  faulty: [["a guard that was copied and not adapted", "a.php", guards("$b = load($x)", "»empty($a)")]],
  safe: [
    ["a guard that was adapted", "a.php", guards("$b = load($x)", "empty($b)")],
    ["a guard whose variable is set again", "a.php", guards("$a = load($x)", "empty($a)")],
    ["a guard whose variable may be changed by a call", "a.php", guards("$b = array_shift($a)", "empty($a)")],
  ],
});

ruleCases("constant-condition", {
  faulty: [["a number that is compared with nothing", "a.js", "»if (kind === 1 || 2) run();\n"]],
  safe: [["a zero that changes nothing", "a.js", "if (kind === 1 || 0) run();\n"]],
});
