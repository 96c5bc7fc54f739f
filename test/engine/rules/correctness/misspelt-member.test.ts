import { changeCases } from "../../../support/change-cases.ts";
import { markedCases } from "../../../support/marked-changes.ts";

const START = { "README.md": "# Shop\n" };
const script = (body) => ({ "a.js": `export function f(list, user) {\n  ${body}\n}\n` });

changeCases("misspelt-member", {
  faulty: [
    ["swapped letters", START, script("return list.lenght;"), { replacement: { text: "  return list.length;" } }],
    ["another case", START, script("return user.name.toLowercase();"), { line: 2 }],
    [
      "a slip for a sibling",
      START,
      script("return user.address ?? user.adress;"),
      { title: "`adress` looks like a slip for `address`" },
    ],
    [
      "a set's length",
      START,
      script("const all = new Set(list); return all.length;"),
      { title: "A set has no `length`" },
    ],
    ["a list's push", START, { "a.py": "def f():\n    items = []\n    items.push(1)\n" }, { line: 3 }],
    ["another language's name", START, { "a.rb": "def f(list)\n  list.includes?(1)\nend\n" }, { line: 2 }],
  ],
  safe: [
    [
      "a value whose type is tested",
      START,
      { "a.py": "def f():\n    rows = []\n    if isinstance(rows, dict):\n        return rows.items()\n" },
    ],
    [
      "a word that the repository has",
      { ...START, "schema.sql": "CREATE TABLE users (address text, adress text);\n" },
      script("return user.address ?? user.adress;"),
    ],
    [
      "a plural, a twin and a number",
      START,
      script("return [user.option, user.options, user.offsetX, user.offsetY, user.line1a, user.linea];"),
    ],
    ["a variable that gets other values", START, script("let all = new Set(); all = list; return all.length;")],
    [
      "another case where that is the same method",
      START,
      { "a.php": "<?php\nfunction f($e) { return $e->getmessage(); }\n" },
    ],
  ],
});

const python = (head, value) => ({ "a.py": `${head}\ndef f(a):\n    return ${value}\n` });
const AGENT = { ...START, "agent.rb": "class Agent < Base\n  def created_within?(days)\n  end\nend\n" };
const STORE = {
  ...START,
  "store.js": "export class Store {\n  findOpenOrders() {\n  }\n}\n",
  ...script("return list.findOpenOrders();"),
};

changeCases("misspelt-member", {
  faulty: [
    [
      "a class's method on its module",
      START,
      python("import datetime", "datetime.now()"),
      { title: "`datetime` has no `now`" },
    ],
    [
      "a module's class on the class",
      START,
      python("from datetime import datetime", "datetime.timedelta(1)"),
      { line: 3 },
    ],
    [
      "a name that a module lacks",
      START,
      python("import os", "os.path.exist(a)"),
      { title: "`os.path` has no `exist`" },
    ],
    ["an import that a module lacks", START, python("from urllib.parse import to_text", "to_text(a)"), { line: 1 }],
    [
      "a lost question mark",
      AGENT,
      { "hook.rb": "class Hook < Agent\n  def f\n    created_within(1)\n  end\nend\n" },
      { title: "`created_within` looks like a slip for `created_within?`" },
    ],
    [
      "a method that nothing has",
      STORE,
      script("return list.findOpenSales();"),
      { title: "`findOpenSales` looks like a slip for `findOpenOrders`" },
    ],
  ],
  safe: [
    [
      "the class and the module",
      START,
      python("import datetime as dt, os.path\nfrom time import time", "dt.datetime.now(), os.path.join(a), time()"),
    ],
    [
      "a project's module of a standard name",
      { ...START, "app/time.py": "x = 1\n" },
      python("import time", "time.ago(a)"),
    ],
    [
      "a name that the project adds",
      { ...START, "b.py": "import logging\nlogging.trace = print\n" },
      python("import logging", "logging.trace(a)"),
    ],
    [
      "a method that other code calls",
      { ...STORE, "b.js": "db.findOpenSales();\n" },
      script("return list.findOpenSales();"),
    ],
    [
      "a column beside a predicate",
      { ...AGENT, "schema.rb": 't.integer "created_within"\n' },
      { "hook.rb": "def f(a)\n  a.created_within(1)\nend\n" },
    ],
  ],
});

const view = (body, more = "") =>
  `== a.py\nfrom django.views import View\nclass Orders(View):\n    def get(self, order_id):\n+        ${body}\n        return 1\n${more}`;
const mailer = (head, use) => `== app/mailer.rb\n${head}\n  def send_to(user)\n+    ${use}\n  end\nend`;
markedCases("misspelt-member", {
  faulty: [
    ["exports that lose their `s`", "== a.js\n+module.export = { size: 1 };", { line: 1 }],
    ["a parameter that is read as a field", view("print(self.order_id)"), { line: 4 }],
    [
      "an instance variable that nothing sets",
      mailer("class Mailer", "@account.name"),
      { title: "Nothing sets `@account`" },
    ],
    ["an instance variable for a parameter", mailer("class Mailer < Post::Base", "@user.name"), { line: 3 }],
    [
      "a slip for a declared field",
      "== a.php\n<?php\nclass Sync extends \\Lib\\Command {\n  private $repository;\n  function run() {\n+    $this->repositroy->load();\n  }\n}",
      { line: 5 },
    ],
  ],
  safe: [
    ["a field that other code has", view("print(self.order_id)", "== b.py\ndef f(view):\n    view.order_id = 1")],
    [
      "a setting behind a question of its name",
      "== app/a.rb\nclass A\n  def block_spam?\n+    Settings.block_spam\n  end\nend",
    ],
    ["two functions of a module, a letter apart", "== a.py\nimport os\na = os.geteuid()\n+b = os.getuid()"],
    [
      "a singular beside its plural",
      "== a.php\n<?php\nfunction getItems() {}\nfunction f($pool) {\n  $pool->getItems();\n+  $pool->getItem();\n}",
    ],
    [
      "an instance variable that is named after a constant",
      "== app/a.rb\nclass A\n  Metadata = Hash\n  def load\n+    @metadata = 1\n  end\nend",
    ],
    ["a field that a variable copies", view("object_list = self.object_list")],
    ["an instance variable that a gem's base may set", mailer("class Mailer < Post::Base", "@account.name")],
    ["an instance variable that may be nil", mailer("class Mailer", "@account&.name || @account.nil?")],
    ["an instance variable with a writer", mailer("class Mailer\n  attr_writer :account", "@account.name")],
  ],
});

const RATING =
  "== rating.py\nclass Rating:\n    def __init__(self, row):\n        self.user_score = row[0]\n        self.mean_critic_score = row[1]\n";
const MAILER =
  "== mailer.js\nmodule.exports = {\n  sendWelcome: function (user) {},\n  sendPasswordReset: function (user) {},\n};\n";
const mail = (lines) => `== a.js\nmodule.exports = function (app, user) {\n${lines}\n};\n`;

markedCases("misspelt-member", {
  faulty: [
    [
      "a field of an object that its other fields identify",
      `${RATING}== a.py\ndef f(item):\n+    return item.user_score + item.critic_score\n    pass`,
      { title: "`critic_score` looks like a slip for `mean_critic_score`" },
    ],
    [
      "a method that only another object has",
      `${MAILER}== sms.js\nexports.sendReset = function () {};\n${mail("-  app.mailer.sendPasswordReset(user);\n+  app.mailer.sendReset(user);")}`,
      { line: 2 },
    ],
  ],
  safe: [
    [
      "a value that is carried over from its former name",
      `${RATING}== a.py\ndef f(item):\n+    item.mean_critic_score = item.critic_score\n    pass`,
    ],
    [
      "a library's module",
      "== b.py\nclass Host:\n    def ip_address(self):\n        pass\n== a.py\nimport ipaddress\n+print(ipaddress.ip_address(1), ipaddress.ip_adress_v4)",
    ],
    [
      "an object whose other fields nothing declares",
      `${RATING}== a.py\ndef f(item):\n+    return item.audience_score + item.critic_score\n    pass`,
    ],
    [
      "a field that a base may add",
      `${RATING.replace("Rating:", "Rating(Model):")}== a.py\ndef f(item):\n+    return item.user_score_display, item.user_score\n    pass`,
    ],
    [
      "a method with another verb",
      `${MAILER}${mail("  app.mailer.sendWelcome(user);\n+  app.mailer.queuePasswordReset(user);")}`,
    ],
    [
      "a method that a plug-in adds",
      `${MAILER}== b.js\nmodule.exports = (mailer) => { mailer.sendReset = make(); };\n${mail("-  app.mailer.sendPasswordReset(user);\n+  app.mailer.sendReset(user);")}`,
    ],
    [
      "an accessor in another style",
      "== Post.php\n<?php\nclass Post extends Model {\n  public function lastEditor() {}\n  public function readingTime() {}\n}\n== a.php\n<?php\nfunction f($post) {\n+  return [$post->lastEditor(), $post->reading_time];\n}",
    ],
    [
      "a base's method beside one that is overridden",
      "== a.php\n<?php\nclass Reset extends Base {\n  public function sendResetFailedResponse() {}\n  public function run() {\n+    return ok() ? $this->sendResetResponse() : $this->sendResetFailedResponse();\n  }\n}",
    ],
  ],
});

markedCases("misspelt-member", {
  faulty: [["another module's function", "== a.py\nimport os\n+os.sleep(1)", { suggested_fix: "Use `time.sleep`." }]],
  safe: [["a function of the module", "== a.py\nimport os\n+os.getcwd()"]],
});
