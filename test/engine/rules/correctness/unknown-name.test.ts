import { expect } from "vitest";
import { changeCases } from "../../../support/change-cases.ts";
import { ruleCases } from "../../../support/rule-cases.ts";

ruleCases("unknown-name", {
  faulty: [
    ["a typo", "a.ts", "export function f(total) {\n  »return totl;\n}", { replacement: { text: "  return total;" } }],
    ["a block's constant", "a.js", "export function f() {\n  try { const r = 1; } finally {}\n  »return r;\n}"],
    ["a standard module", "a.py", "def f(x):\n    »return json.dumps(x)", { severity: "High" }],
    ["a class's name in its method", "a.py", "class A:\n    limit = 1\n    def f(self):\n        »return limit"],
    ["a closure without use", "a.php", "<?php\nfunction f($id) {\n  »return function () { return $id; };\n}"],
  ],
  safe: [
    ["hoisting and probes", "a.js", "export const a = () => [v, typeof define2 && define2];\n{ var v; let define2; }"],
    ["a script of a page", "a.js", "function f(total) { return totl; }"],
    ["a wildcard import", "a.py", "from x import *\ndef f():\n    return json"],
    [
      "captures",
      "a.py",
      "import os\ndef f(a):\n    match a:\n        case [x, *r]:\n            return [n for i in r if (n := i)], x",
    ],
    ["a template", "a.php", "<p><?= $title ?></p>"],
    ["a filled argument", "a.php", "<?php\nfunction f($s) { preg_match('/a/', $s, $m); return $m[0] . ($n ?? ''); }"],
  ],
});

const JS = {
  "README.md": "x\n",
  "a.js": 'const { parse } = require("./b");\nexports.f = (x) => parse(x);\n',
  "b.js": "exports.parse = (x) => x;\n",
};
const USES = { "c.js": "exports.g = () => trackVisit();\n" };
const PHP = { "README.md": "x\n", "app/B.php": "<?php\nnamespace App;\nclass B {}\n" };
const php = (body) => ({ "app/A.php": `<?php\nnamespace App;\nclass A { function f() { ${body} } }\n` });
const RUBY = { "README.md": "x\n", "a.rb": "class A\n  def f(order)\n    order.total\n  end\nend\n" };
const without = (path, line, text) => [
  { "README.md": "x\n", [path]: text.replace("»", line) },
  { [path]: text.replace("»", "") },
];

changeCases("unknown-name", {
  faulty: [
    [
      "a removed import",
      JS,
      { "a.js": "exports.f = (x) => parse(x);\n" },
      { title: expect.stringContaining("`parse` is no longer") },
    ],
    ["a function that nothing has", JS, USES, { file: "c.js" }],
    ["a class without its use", PHP, php("throw new Exception();"), { severity: "High" }],
    [
      "a variable of another method",
      RUBY,
      { "b.rb": "def a(ids)\n  all_ids = ids\nend\ndef b\n  all_ids\nend\n" },
      { line: 5 },
    ],
    ["a renamed parameter", RUBY, { "a.rb": RUBY["a.rb"].replace("(order)", "(item)") }, { line: 2 }],
    [
      "a package of Go",
      ...without("a.go", 'import "fmt"\n', "package a\n»\nfunc F() { fmt.Println() }\n"),
      { line: 2 },
    ],
    [
      "a class of Java",
      ...without("A.java", "import java.util.List;\n", "package a;\n»class A { List<String> all; }\n"),
      { line: 2 },
    ],
    ["a type of Rust", ...without("a.rs", "use std::fs::File;\n", "»pub fn f(a: File) {}\n"), { line: 1 }],
  ],
  safe: [
    [
      "a host's global",
      JS,
      { "p.ts": 'import { Modal } from "obsidian";\nexport const box = [Modal, createDiv()];\n' },
    ],
    [
      "a constant of a reopened class",
      JS,
      { "config/initializers/a.rb": "class Tokenizer\n  def open?(byte)\n    byte == OPEN_BRACE\n  end\nend\n" },
    ],
    ["a global of another file", { ...JS, "g.js": "global.trackVisit = () => {};\n" }, USES],
    [
      "a name that a loader injects",
      { "load.py": "engine.logger = 1\n" },
      { "e.py": "import os\ndef f():\n    logger.info(os)\n" },
    ],
    ["an ambient declaration", { ...JS, "g.d.ts": "declare function trackVisit(): void;\n" }, USES],
    ["automatic imports", { ...JS, "package.json": '{ "dependencies": { "nuxt": "3" } }\n' }, USES],
    ["a name that was unbound before", { ...JS, ...USES }, { "c.js": "exports.g = () => trackVisit(1);\n" }],
    ["a class of the same namespace", PHP, php("return new B();")],
    [
      "a parameter that becomes a reader",
      RUBY,
      { "a.rb": "class A\n  attr_reader :order\n  def f\n    order.total\n  end\nend\n" },
    ],
  ],
});

const method = (body) => php(`${body} } private function loadRows() {`);
const OWN = { ...PHP, "lib.php": "<?php\nfunction shop_add() {}\nfunction shop_list() {}\n" };
const STARRED = { "README.md": "x\n", "base.py": "LIMIT = 1\n" };
const server = (module) => ({ "a.js": `const m = require("${module}");\nexports.f = () => m.log(origin);\n` });

changeCases("unknown-name", {
  faulty: [
    ["a qualified name without its use", PHP, php("return new Services\\Mail();"), { line: 3 }],
    ["a method called as a function", PHP, method("return loadRows();"), { title: "`loadRows` is not defined" }],
    ["a lost dollar sign", PHP, php("$total = 1; return total + 1;"), { title: "`total` is not defined" }],
    [
      "a function of the project's family",
      OWN,
      php("shop_add(); shop_list(); shop_drop();"),
      { title: "`shop_drop` is not defined" },
    ],
    ["a script's variable in another case", PHP, { "cron.php": "<?php\n$lastRun = 1;\necho $LastRun;\n" }, { line: 3 }],
    [
      "what no wildcard gives",
      STARRED,
      { "a.py": "from base import *\ndef f():\n    return LIMIT + rest\n" },
      { title: "`rest` is not defined" },
    ],
    ["a window's name on a server", JS, { "c.js": server("http")["a.js"] }, { line: 2 }],
    ["a value that no script has", JS, { "page.js": "function f() { return rowCount + 1; }\n" }, { line: 1 }],
  ],
  safe: [
    [
      "an inner namespace",
      { ...PHP, "lib/M.php": "<?php\nnamespace App\\Services;\nclass Mail {}\n" },
      php("return new Services\\Mail();"),
    ],
    [
      "a function beside a method",
      { ...PHP, "f.php": "<?php\nfunction loadRows() {}\n" },
      method("return loadRows();"),
    ],
    ["a library's family of functions", PHP, php("shop_add(); shop_list(); shop_drop();")],
    [
      "a variable that a template is given",
      { ...PHP, "c.php": "<?php\nview(['LastRun' => 1]);\n" },
      { "t.php": "<?php\n$lastRun = 1;\necho $LastRun;\n" },
    ],
    ["a library's wildcard", STARRED, { "a.py": "from numpy import *\ndef f():\n    return rest\n" }],
    ["a window's name where there may be one", JS, { "c.js": server("./b")["a.js"] }],
  ],
});

const pushing = (list) => ({ "js/a.js": `function add(node) {\n  ${list}.push(node);\n}\n` });

changeCases("unknown-name", {
  faulty: [["a script's list that no file has", { "js/b.js": "var b;\n" }, pushing("wireClippedNodes"), { line: 2 }]],
  safe: [["a global of a library on the page", { "js/b.js": "var b;\n" }, pushing("dataLayer")]],
});

const TYPES = { "b.ts": "export type Reply = string;\n" };
const declaring = (head) => ({ "a.d.ts": `${head}export type Events = { reply: Reply };\n` });
const WORKER = { "www/worker.js": "self.store = {};\n" };
const closing = (other) => ({ "lib/a.js": `require("./b");\nexports.drop = () => { store.close(); };\n${other}` });
const disabling = (name) => ({
  "js/a.js": `function a(${name}) { ${name}.show(); }\nfunction b() { ${name}.hide(); }\n`,
});

changeCases("unknown-name", {
  faulty: [
    [
      "a declaration file's lost import",
      { ...TYPES, ...declaring('import { Reply } from "./b";\n') },
      declaring(""),
      { severity: "Medium" },
    ],
    [
      "another function's variable on a server",
      WORKER,
      closing("exports.open = (store) => store.open();\n"),
      { line: 2 },
    ],
    ["another function's element in a script", WORKER, disabling("$button"), { line: 2 }],
  ],
  safe: [
    ["an ambient type in a declaration file", TYPES, declaring("")],
    ["a library that a script also takes as a parameter", WORKER, disabling("ko")],
  ],
});
