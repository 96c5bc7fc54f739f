import { expect } from "vitest";
import { changeCases } from "../../../support/change-cases.ts";
import { markedCases } from "../../../support/marked-changes.ts";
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

const TYPED = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from pets import Pet\n    Pets = list[Pet]\n";
ruleCases("unknown-name", {
  faulty: [
    [
      "an import for types, used at run time",
      "a.py",
      `${TYPED}def f(a: Pet):\n    »return isinstance(a, Pet)`,
      { detail: expect.stringContaining("only for the type checker") },
    ],
    ["a name beside `builtins`", "a.py", "from builtins import *\ndef f():\n    »return sys.argv"],
    ["another function's variable", "a.js", "function a(row) { return row; }\n»function b() { return row.id; }"],
  ],
  safe: [
    [
      "an import for types, in annotations",
      "a.py",
      `${TYPED}def f(a: Pet) -> list[Pet]:\n    b: Pet = a\n    return [b]`,
    ],
    ["an import for types, made again", "a.py", `${TYPED}def f():\n    from pets import Pet\n    return Pet()`],
    ["an import for types, with a stand-in", "a.py", `${TYPED}else:\n    Pet = object\nclass Dog(Pet):\n    pass`],
  ],
});

const HOME = { "README.md": "x\n" };
const till = (body, head = "class Till") => ({ "app/till.rb": `${head}\n  def open(cash)\n    ${body}\n  end\nend\n` });
const REQUIRED = without("a.rb", 'require "csv"\n', "»def f(text)\n  CSV.parse(text)\nend\n");
const SAFE = { ...HOME, "lib/safe.rb": "class Safe\n  def float_sum\n    1\n  end\nend\n" };
const controller = (body) => ({
  "app/controllers/pets_controller.rb": `class PetsController < ActionController::Base\n  def show\n    @pet = 1\n    ${body}\n  end\nend\n`,
});
const script = (body) => ({ "public/a.js": `function show() { return ${body}; }\n` });
const CARTS = Object.fromEntries([1, 2, 3].map((n) => [`public/b${n}.js`, `function f${n}(cart) { cart.add(); }\n`]));
changeCases("unknown-name", {
  faulty: [
    ["a method of an unrelated class", SAFE, till("cash + float_sum"), { line: 3 }],
    ["the last `require` of a library", ...REQUIRED, { severity: "Medium" }],
    ["a method that needs an argument", HOME, till("cash.send(method)"), { line: 3 }],
    ["a letter, under any base", HOME, till("round(c)", "class Till < Money::Drawer"), { line: 3 }],
    ["an error before its rescue", HOME, till("warn e.message\n  rescue => e\n    e"), { line: 3 }],
    ["a field without its @", HOME, controller("pet.feed"), { line: 4 }],
    [
      "a variable that is never declared",
      HOME,
      { "a.js": "exports.f = (a) => {\n  total = a + 1;\n  return total;\n};\n" },
      { line: 2, severity: "Medium" },
    ],
    ["what other scripts have as a variable", CARTS, script("cart.total"), { line: 1 }],
    [
      "a package that lives in `packages/node_modules`",
      HOME,
      { "packages/node_modules/shop/a.js": "exports.f = (total) => totl;\n" },
      { severity: "High" },
    ],
  ],
  safe: [
    ["a global that a module makes", HOME, { "a.js": "total = 0;\nexports.f = () => {\n  total = 1;\n};\n" }],
    ["a base's method", SAFE, till("cash + float_sum", "class Till < Safe")],
    ["a library's class that is reopened", HOME, till("cash + coins", "class Drawer")],
    ["a gem's method", SAFE, till("cash + coins", "class Till < Money::Drawer")],
    ["a subclass's method", { ...HOME, "b.rb": "class Big < Till\n  def coins; end\nend\n" }, till("cash + coins")],
    ["a method of a mixin's host", SAFE, till("cash + float_sum", "module Till")],
    ["a block that is run on another object", HOME, till("cash.configure { coins }")],
    ["a helper that other code calls", { ...HOME, "b.rb": "def b\n  pet.name\nend\n" }, controller("pet.feed")],
    ["a global that other scripts use", { ...CARTS, "public/c.js": "cart.start();\n" }, script("cart.total")],
  ],
});

const ledger = (head, more = "") =>
  `== lib/shop/ledger.rb\n${head}\nclass Ledger\n  def sum\n    TaxRate.new\n  end\nend\n== lib/shop/tax_rate.rb\nclass TaxRate\nend\n${more}`;
const LOST = '-require_relative "tax_rate"';
const order = (use) =>
  `== app/models/order.rb\nclass Order < ActiveRecord::Base\n  MAX_LINES = 9\nend\n== app/models/sales_report.rb\nclass SalesReport\nend\n== app/jobs/count_job.rb\nclass CountJob < Queue::Job\n  def run\n+    ${use}\n  end\nend`;
const bank = (more) => `== lib/bank.rb\nclass Bank\n  def load\n+    open_session\n  end\nend\n${more}`;
const invite = (parameters) =>
  `== a.php\n<?php\nfunction invite($user) {\n+  addMember($user, $options);\n}\n== b.php\n<?php\nfunction addMember(${parameters}) {}`;
const quoting = (rest) =>
  `== a.py\nimport urllib\n-import urllib.parse\n${rest}\ndef f(a):\n    return urllib.parse.quote(a)`;
markedCases("unknown-name", {
  faulty: [
    ["a lost `require` of the project's own file", ledger(LOST), { severity: "Medium", line: 1 }],
    ["a lost import of a standard submodule", quoting(""), { severity: "Medium" }],
    ["a constant that a model lacks", order("Order::MAX_ITEMS"), { line: 3 }],
    ["a misspelt class of the project", order("SalesRepport.new"), { line: 3 }],
    ["another language's truth", order("True"), { line: 3 }],
    ["a missing method of a class that is put to use", bank("== bin/run.rb\nBank.new.load"), { line: 3 }],
    ["an argument beside one that is taken by reference", invite("&$user, $options"), { line: 3 }],
    [
      "a field without its `this`",
      "== a.js\nexport class Jobs {\n  constructor() { this.queue = []; }\n  add(job) {\n+    queue.push(job);\n  }\n}",
      { line: 4 },
    ],
  ],
  safe: [
    ["a `require` that the gem's entry has", ledger(LOST, '== lib/shop.rb\nrequire "shop/tax_rate"')],
    [
      "a `require` that a required file has",
      ledger(`${LOST}\nrequire_relative "all"`, '== lib/shop/all.rb\nrequire_relative "tax_rate"'),
    ],
    ["a `require` that moves", ledger(LOST, '== boot.rb\n# Starts the shop.\n+require "shop/tax_rate"')],
    ["a `require` in a Rails application", ledger(LOST, "== config/application.rb\nmodule Shop\nend")],
    ["a submodule that another one loads", quoting("import urllib.request")],
    [
      "a constant that is made by name",
      "== config/stores.rb\nObject.const_set(key.upcase, store)\n== app/tally.rb\nclass Tally\n  def sum\n+    MAIN_STORE.sum\n  end\nend",
    ],
    [
      "a module that its package has loaded",
      "== shop/stock.py\ncount = 1\n== shop/__init__.py\nimport shop.stock\ndef f():\n+    return stock.count",
    ],
    ["a gem's class that is nearly named as the project's", order("Charts::SalesRepport.new + SaleReport.new")],
    [
      "a package in the project's own namespace",
      '== composer.json\n{"require":{"shop/money":"1"}}\n== src/Till.php\n<?php\nnamespace Shop;\n+Money\\Rates::load();',
    ],
    ["a constant that a model has", order("Order::MAX_LINES")],
    ["a gem's constants", order("Money::DEFAULT_RATE + SalesForce::Client.new")],
    ["a method that is left to subclasses elsewhere", bank("")],
    ["an argument that is taken by reference", invite("$user, &$options")],
  ],
});

markedCases("unknown-name", {
  faulty: [
    [
      "a variable lost in one function, which another lacked before",
      "== a.php\n<?php\nfunction f() { return $team->id; }\nfunction g($user) {\n-  $team = $user->team;\n  return $team->name;\n}",
      { title: "`$team` is no longer defined, but is still used" },
    ],
    [
      "a class of the project in a file with no namespace",
      "== app/Models/Group.php\n<?php\nnamespace App\\Models;\nclass Group {}\n== app/A.php\n<?php\nnamespace App;\nuse App\\Models\\Group;\nclass A extends Group {}\n== seed.php\n<?php\n-use App\\Models\\Group;\nGroup::all();",
      { line: 2 },
    ],
    [
      "the subject of a match",
      "== a.php\n<?php\nfunction f($text) {\n+  return preg_match('/a/', $other);\n}",
      { title: "`$other` is not defined" },
    ],
    [
      "a name in a file whose group of imports ends with a comma",
      "== a.php\n<?php\nuse App\\{\n  A,\n  B,\n};\nfunction f() {\n+  return $rows;\n}",
      { line: 7 },
    ],
    [
      "a caught class, which fails nothing",
      "== a.php\n<?php\nnamespace App;\nfunction f() {\n+  try { g(); } catch (Exception $e) { report($e); }\n}",
      { severity: "Medium" },
    ],
  ],
  safe: [
    [
      "a class with an alias",
      "== app/Models/Group.php\n<?php\nnamespace App\\Models;\nclass Group {}\n== config.php\n<?php\nuse App\\Models\\Group;\nreturn ['Group' => App\\Models\\Group::class];\n== seed.php\n<?php\n-use App\\Models\\Group;\nGroup::all();",
    ],
    [
      "the matches of a match",
      "== a.php\n<?php\nfunction f($text) {\n+  preg_match('/a/', $text, $found);\n+  return $found;\n}",
    ],
  ],
});

markedCases("unknown-name", {
  faulty: [
    [
      "a key without quotes",
      "== a.php\n<?php\nfunction f($row) {\n+  return $row[ip_addr];\n}",
      { title: "`ip_addr` is not defined" },
    ],
    ["a misspelt `true`", "== a.php\n<?php\nfunction f() {\n+  return ture;\n}", { line: 3 }],
    ["a constant's name without quotes", "== a.php\n<?php\nfunction f() {\n+  define(SETTINGS, 1);\n}", { line: 3 }],
  ],
  safe: [
    [
      "a loop's variable in markup, whose namesake goes",
      '== A.vue\n<template>\n<p v-for="tag in tags">{{ tag.name }}</p>\n</template>\n<script>\nexport default { methods: {\n-  show(tag) { return tag.id; },\n} };\n</script>',
    ],
    [
      "a variable that `setup` now hands to the markup",
      '== A.vue\n<template>\n<p>{{ t("a") }}</p>\n</template>\n<script>\n-const { t } = useI18n();\n+export default { setup() { const { t } = useI18n(); return { t }; } };\n</script>',
    ],
    [
      "a type on a tagged template",
      "== a.ts\nimport { sql } from 'kysely';\n+export const no = where(sql<boolean>`false`);",
    ],
    ["a member of a struct", "== a.rb\nPoint = Struct.new(:x, :w) do\n  def right\n+    x + w\n  end\nend"],
    [
      "a class that a script hangs on the window",
      "== a.js\n(function () {\n  this.EditPage = class EditPage {};\n})();\n+register(EditPage);\n== b.js\nfunction register() {}",
    ],
    [
      "a bare key in a string",
      '== a.php\n<?php\nfunction f($row) {\n+  return "at $row[ip_addr] in $row[switch]" . <<<T\n+  $row[mask]\n+  T;\n}',
    ],
    [
      "a constant in small letters",
      "== b.php\n<?php\ndefine('base_url', '/');\n== a.php\n<?php\nfunction f() {\n+  return base_url;\n}",
    ],
  ],
});
