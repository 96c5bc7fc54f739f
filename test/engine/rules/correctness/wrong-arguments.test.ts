import { changeCases } from "../../../support/change-cases.ts";
import { markedCases } from "../../../support/marked-changes.ts";

markedCases("wrong-arguments", {
  faulty: [
    [
      "an argument that is left out before others",
      `
== a.js
function search(title, isbn, providerSlug, kind) { return [title, isbn, providerSlug, kind]; }
+export const run = (title, providerSlug) => search(title, providerSlug, "book");
`,
      { title: "`providerSlug` is passed as `isbn`" },
    ],
    [
      "too many for a function whose decorator hands them on",
      `
== a.py
def timed(func):
    def wrapper(*args, **kwargs):
        return func(*args, **kwargs)
    return wrapper
@timed
def ping():
    return 1
+ping(1)
`,
      { line: 8 },
    ],
    [
      "a condition without its value",
      `
== a.php
<?php
$rows = DB::table('orders')->where('state', '=', 1)
+  ->where('user_id', '=', )
  ->get();
`,
      { line: 3, title: "`where` is given an operator but no value" },
    ],
    [
      "too few",
      `
== a.py
def ask(question, user_id, model_name=None, search_config=None):
    return question
== b.py
import logging
from a import ask
def run(question, user_id, search_config, pool):
    pass
+    ask(question)
`,
      {
        severity: "High",
        line: 5,
        title: "The call does not fit `ask(question, user_id, model_name?, search_config?)`",
      },
    ],
    [
      "a misspelt keyword",
      `
== a.py
def ask(question, user_id, model_name=None, search_config=None):
    return question
== b.py
import logging
from a import ask
def run(question, user_id, search_config, pool):
    pass
+    ask(question, user_id, modelname=1)
`,
      { replacement: { text: "    ask(question, user_id, model_name=1)" } },
    ],
    [
      "an argument that is given twice",
      `
== a.py
def ask(question, user_id, model_name=None, search_config=None):
    return question
== b.py
import logging
from a import ask
def run(question, user_id, search_config, pool):
    pass
+    ask(question, 1, user_id=2)
`,
      { severity: "High" },
    ],
    [
      "a swap",
      `
== a.py
def ask(question, user_id, model_name=None, search_config=None):
    return question
== b.py
import logging
from a import ask
def run(question, user_id, search_config, pool):
    pass
+    ask(user_id, question)
`,
      { severity: "Medium", replacement: { text: "    ask(question, user_id)" } },
    ],
    [
      "an argument in the place of another",
      `
== a.py
def ask(question, user_id, model_name=None, search_config=None):
    return question
== b.py
import logging
from a import ask
def run(question, user_id, search_config, pool):
    pass
+    ask(question, user_id, search_config)
`,
      { replacement: { text: "    ask(question, user_id, search_config=search_config)" } },
    ],
    [
      "arguments that a pool hands on",
      `
== a.py
def ask(question, user_id, model_name=None, search_config=None):
    return question
== b.py
import logging
from a import ask
def run(question, user_id, search_config, pool):
    pass
+    pool.submit(ask, question)
`,
      { severity: "High" },
    ],
    [
      "a keyword that the logger lacks",
      `
== a.py
def ask(question, user_id, model_name=None, search_config=None):
    return question
== b.py
import logging
from a import ask
def run(question, user_id, search_config, pool):
    pass
+    logging.debug("asked", flush=True)
`,
      { title: "`logging.debug` has no parameter `flush`" },
    ],
    [
      "a value that a message has no place for",
      `
== a.py
def ask(question, user_id, model_name=None, search_config=None):
    return question
== b.py
import logging
from a import ask
def run(question, user_id, search_config, pool):
    pass
+    log = logging.getLogger(__name__)
+    log.error("asked ", question)
`,
      { title: "`log.error` is given 1 value for 0 placeholders" },
    ],
    [
      "too few for a PHP constructor",
      `
== a.php
<?php
class Tax { public function __construct($rate) {} }
+$tax = new Tax();
`,
      { line: 3 },
    ],
    [
      "a swap in JavaScript",
      `
== a.js
function join(userId, groupId) { return [userId, groupId]; }
+export const run = (user, group) => join(group.id, user.id);
`,
      { severity: "Medium" },
    ],
  ],
  safe: [
    [
      "a spare argument for a method of the same object literal, whose declared type may take it",
      `
== a.ts
import type { Button } from "ui";
export function listButton(): Button {
  return {
+    action(context: number) { return this.isActive(1, context); },
    isActive(selection: number) { return selection > 0; },
  };
}
`,
    ],
    [
      "a module that `require` leaves untyped",
      `
== hooks.ts
exports.fire = (name: string, context: object) => [name, context];
== a.ts
const hooks = require("./hooks");
+export const start = () => hooks.fire("start");
`,
    ],
    [
      "a call that fits",
      `
== a.py
def ask(question, user_id, model_name=None, search_config=None):
    return question
== b.py
import logging
from a import ask
def run(question, user_id, search_config, pool):
    pass
+    ask(question, user_id, search_config=search_config)
+    logging.info("%s of %d%%", question, 2, exc_info=True)
`,
    ],
    [
      "a spread",
      `
== a.py
def ask(question, user_id, model_name=None, search_config=None):
    return question
== b.py
import logging
from a import ask
def run(question, user_id, search_config, pool):
    pass
+    ask(*question)
`,
    ],
    [
      "a decorated function",
      `
== a.py
from web import inject
@inject
def ask(question, db):
    return db
+ask(1)
`,
    ],
    [
      "a call that an override takes",
      `
== a.py
class Job:
    def work(self):
        pass
+    def run(self):
+        self.work(1)
class Mail(Job):
    def work(self, count):
        pass
`,
    ],
    [
      "an order that is turned round on purpose",
      `
== a.js
function compare(left, right) { return left - right; }
+export const descending = (left, right) => compare(right, left);
`,
    ],
    [
      "arguments that JavaScript lets go",
      `
== a.js
function join(a, b) { return [a, b]; }
+join(1);
`,
    ],
  ],
});

const tasks = (decorator, parameters) => ({
  "README.md": "x\n",
  "tasks.py": `from celery import shared_task\n\n${decorator}\ndef send(${parameters}):\n    pass\n`,
});
const queue = (args) => ({ "views.py": `from tasks import send\n\ndef f():\n    send.delay(${args})\n` });

changeCases("wrong-arguments", {
  faulty: [
    ["a keyword that a task lacks", tasks("@shared_task", "user, urgent=False"), queue("1, urgnt=True"), { line: 4 }],
  ],
  safe: [
    ["a bound task", tasks("@shared_task(bind=True)", "self, user"), queue("1")],
    ["a task with a second decorator", tasks("@shared_task\n@with_session", "session, user"), queue("1")],
  ],
});

const LOGGER = "class Logger:\n    if FAST:\n        def trace(self, text):\n            pass\n";
const traced = (args) => ({ "a.py": `from log import Logger\nLogger().trace(${args})\n` });
const DEFAULTS = "const auth = { check: () => false };\nexport default auth;\n";
const CHECKED = { "a.ts": 'import auth from "./auth";\nauth.check(1);\n' };

changeCases("wrong-arguments", {
  faulty: [
    ["a method under a condition", { "log.py": LOGGER }, traced("1, 2"), { line: 2 }],
    ["an object's method", { "auth.ts": DEFAULTS }, CHECKED, { line: 2 }],
  ],
  safe: [
    ["a fitting call of a method under a condition", { "log.py": LOGGER }, traced("1")],
    [
      "a default that a plug-in replaces",
      { "auth.ts": `${DEFAULTS}for (const key in plugin) auth[key] = plugin[key];\n` },
      CHECKED,
    ],
    [
      "a class's method named like its instances'",
      { "note.rb": "class Note\n  include Document\n  def where\n  end\nend\n" },
      { "a.rb": "Note.where(id: 1)\n" },
    ],
  ],
});

const SORTS = { "sort.py": 'def sort(rows, order="asc"):\n    return rows, order\n' };
const listing = (body) => ({ "a.py": `from sort import sort\ndef listing(rows, order="asc"):\n    ${body}\n` });

changeCases("wrong-arguments", {
  faulty: [
    [
      "an option that is no longer handed on",
      { ...SORTS, ...listing("return sort(rows, order)") },
      listing("return sort(rows)"),
      { title: "`order` is not handed on to `sort`" },
    ],
  ],
  safe: [
    ["an option that never was", SORTS, listing("return sort(rows)")],
    [
      "an option that is handed on",
      { ...SORTS, ...listing("return sort(rows, order)") },
      listing("return sort(rows, order=order)"),
    ],
    [
      "an option that is given another value",
      { ...SORTS, ...listing("return sort(rows, order)") },
      listing('return sort(rows, order="desc")'),
    ],
    [
      "what a framework hands to every handler",
      { "find.py": "def find(request=None):\n    return request\n" },
      { "a.py": "from find import find\ndef index(request):\n    return find()\n" },
    ],
    ["an option that is used in another way", SORTS, listing("return sort(rows), order")],
  ],
});

const concern = (call) => ({
  "auth.rb": `module Auth\n  class_methods do\n    def check(name, password)\n    end\n  end\n  def own(a)\n  end\n  def run\n    ${call}\n  end\nend\n`,
});
const IDENTIFY = { "b.ts": "export function identify() {}\n" };
const identified = (comments) => ({ "a.ts": `import { identify } from "./b";\n${comments}identify(1);\n` });

changeCases("wrong-arguments", {
  faulty: [
    ["a concern's own method", SORTS, concern("own(1, 2)"), { line: 9 }],
    ["a call under a plain comment", IDENTIFY, identified("// once\n"), { line: 3 }],
  ],
  safe: [
    ["an instance's call named like a concern's class method", SORTS, concern("check(1)")],
    ["a call that the type checker is told to let pass", IDENTIFY, identified("// @ts-ignore\n// for old plug-ins\n")],
  ],
});

const added = (path, head, line, tail = "") => `== ${path}\n${head}\n+${line}\n${tail}`;
const greet = (body) => added("a.js", `function greet(word, user) {\n  ${body}\n}`, 'greet("Hello");');
const signal = (values) =>
  added(
    "a.py",
    "from PyQt5.QtCore import pyqtSignal\nclass Tab:\n    moved = pyqtSignal(int, int)\n    def go(self):",
    `        self.moved.emit(${values})`,
    "        return 1",
  );
const signUp = (values) =>
  added(
    "a.php",
    "<?php\nfunction add($name, $group = 0, $state = '', $city = '') {}\nfunction f($name, $state, $city) {",
    `  add(${values});`,
    "}",
  );
const till = (line) =>
  added("app/till.rb", "class Till\n  def total(rate)\n    rate\n  end\n  def show", `    ${line}`, "  end\nend");
markedCases("wrong-arguments", {
  faulty: [
    ["an argument that JavaScript's function uses at once", greet("return word + user.name;"), { line: 4 }],
    ["too few for one of PHP's functions", added("a.php", "<?php", 'echo str_replace("a", $b);'), { line: 2 }],
    ["too many for one of Python's", added("a.py", "a = 1", 'print(",".join(a, a))'), { line: 2 }],
    [
      "an argument whose line is removed",
      "== a.py\ndef add(a, b):\n    return a + b\nadd(\n-    1,\n    2,\n)",
      { severity: "High" },
    ],
    [
      "a message that is given no value",
      added("a.py", "import logging", 'logging.info("chunk %s is kept")'),
      { line: 2 },
    ],
    ["a signal that lacks a value", signal("1"), { line: 5 }],
    ["two arguments that have moved up", signUp("$name, (string) $state, $city"), { severity: "Medium" }],
    ["a bare word for a method that needs an argument", till("puts total"), { line: 6 }],
  ],
  safe: [
    ["an argument that JavaScript's function can do without", greet("return user ? user.name : word;")],
    [
      "a spread for one of PHP's functions",
      added("a.php", "<?php", "echo str_replace(...$b), array_map(strlen(...), $b);"),
    ],
    ["a namesake of a built-in", added("a.py", "def len(a, b):\n    return a", "len(1, 2)")],
    [
      "an instance's method that is called through `cls`",
      added(
        "a.py",
        "class A:\n    def size(self):\n        return 1\n    @classmethod\n    def of(cls, a):",
        "        cls.size(a)",
        "        return 1",
      ),
    ],
    [
      "a mixin's call that a test has a namesake for",
      `${added("lib/view.rb", "module View\n  def show", "    draw(1, 2)", "  end\nend")}\n== spec/a_spec.rb\ndef draw(a)\nend`,
    ],
    [
      "an id that is the value to record",
      added("a.py", "def note(new_value, user_id=None):\n    pass\nuser_id = 1", "note(user_id)"),
    ],
    [
      "a method of a zope interface",
      added(
        "a.py",
        "from zope.interface import Interface\nclass IView(Interface):\n    def render(page):\n        pass\ndef f(view: IView):",
        "    view.render(1)",
        "    return 1",
      ),
    ],
    ["a file whose types are not checked", added("a.ts", "// @ts-nocheck\nfunction f(a, b) {}", "f(1);")],
    ["a message about a placeholder", added("a.py", "import logging", `logging.info("write '%s' for the name")`)],
    [
      "a named argument that PHP's last parameter gathers",
      added("a.php", "<?php\nfunction send(...$all) {}", "send(id: 1);"),
    ],
    ["a signal with its values", signal("1, 2")],
    ["arguments in their places", signUp("$name, 0, $state, $city")],
    ["a variable that is named like a method", till("total = 1; puts total")],
  ],
});

const CHAT =
  "== api.js\nexport const chat = async ({ query, sessionId = null } = {}) => send(query, sessionId);\nexport async function save(item, chapters, filePath) {\n  await write(filePath, [item, chapters]);\n}\n== a.js\nimport { chat, save } from './api.js';\nexport function ask(state, query, jsonPath, parts) {\n";

markedCases("wrong-arguments", {
  faulty: [
    [
      "a value under a key that is not read",
      `${CHAT}+  return chat({ query, state: state.sessionId });\n}`,
      { title: "`chat` takes `sessionId`, not `state`" },
    ],
    [
      "the same through an exported object",
      `${CHAT.replace("== a.js\nimport { chat, save }", "export default { chat };\n== a.js\nimport api")}+  return api.chat({ query, state: state.sessionId });\n}`,
      { line: 3 },
    ],
    ["a misspelt key", `${CHAT}+  return chat({ query, sessionID: state });\n}`, { line: 3 }],
    [
      "a last argument that has moved up",
      `${CHAT}+  return save(state, jsonPath);\n}`,
      { title: "`jsonPath` is passed as `chapters`" },
    ],
  ],
  safe: [
    ["a key that is only one too many", `${CHAT}+  return chat({ query, state });\n}`],
    ["an argument that is only left out", `${CHAT}+  return save(state, parts);\n}`],
    [
      "a method that is called on its class with every value by name",
      "== a.py\nclass Plan:\n    def of(team, kind):\n        pass\n+Plan.of(team=1, kind=2)",
    ],
    [
      "a built-in function above a method of its name",
      "== a.py\nclass Cache:\n+    kinds = set()\n    def set(self, key, value):\n        pass",
    ],
  ],
});

markedCases("wrong-arguments", {
  faulty: [
    [
      "a keyword for a function that gathers only values",
      "== a.py\ndef get(url, *parts):\n    pass\n+get(1, timeout=2)",
      { line: 3 },
    ],
    [
      "a base's constructor",
      "== a.py\nclass B:\n    def __init__(self, a, b):\n        pass\nclass A(B):\n    def __init__(self):\n        self.x = 1\n+        super().__init__(1)",
      { line: 7 },
    ],
    [
      "a constant that is called",
      '== a.py\nGREETING = "Hello"\n+print(GREETING())',
      { title: "`GREETING` is called, but is a constant" },
    ],
    [
      "a property that is called",
      "== a.py\nclass A:\n    @property\n    def size(self) -> int:\n        return len(self.all)\n    def f(self):\n+        return self.size()\n        pass",
      { line: 6 },
    ],
    [
      "a plain function that is awaited",
      "== a.py\ndef count() -> int:\n    return len(ALL)\nasync def f():\n-    return count()\n+    return await count()",
      { title: "`count` is awaited, but is not async" },
    ],
  ],
  safe: [
    [
      "a plain function that a thread runs",
      "== a.py\nimport asyncio\ndef count() -> int:\n    return 1\nasync def f():\n+    return await asyncio.to_thread(count)\n    pass",
    ],
    [
      "a gathering parameter that is given by name",
      '== A.cs\nclass A {\n  static string Join(string root, int? os, params string[] parts) => root;\n+  static string F(string[] all) => Join(root: "a", os: null, parts: all);\n}',
    ],
    [
      "a record's accessor beside a static namesake",
      "== Place.java\nrecord Place(String mapUrl) {\n  static String mapUrl(int provider) { return null; }\n}\n== A.java\nclass A {\n  String f(Place place) {\n+    return place.mapUrl();\n  }\n}",
    ],
    ["a keyword that the function gathers", "== a.py\ndef get(url, **options):\n    pass\n+get(1, timeout=2)"],
    [
      "a generic type that is made after a cast",
      "== A.cs\nclass Shown<T> { public Shown(T value) {} }\nclass A {\n+  object F(Config.Scope v) => (object)new Shown<Config.Scope>(v);\n}",
    ],
    ["a constant that holds a function", "== a.py\nGREETING = make()\n+print(GREETING())"],
    [
      "a plain function that hands on a future",
      "== a.py\ndef count():\n    return asyncio.to_thread(load)\nasync def f():\n-    return count()\n+    return await count()",
    ],
  ],
});

const notify = (use, other) =>
  `== a.js\nfunction notify(user, order) {\n  if (!user.email) return;\n  send(user, ${use});\n}\n${other};\n+notify(guest);`;

markedCases("wrong-arguments", {
  faulty: [["an argument that every other caller gives", notify("order.id", "notify(owner, last)"), { line: 6 }]],
  safe: [
    ["an argument that another caller leaves out", notify("order.id", "notify(nobody)")],
    ["an argument that the function asks for", notify("order && order.id", "notify(owner, last)")],
  ],
});

const reordered = (args) =>
  `== a.py\n-def clear(team_id, task_id):\n+def clear(task_id, team_id):\n    return team_id, task_id\n== b.py\nfrom a import clear\ndef f(team_id, task_id):\n    return clear(${args})`;

markedCases("wrong-arguments", {
  faulty: [
    [
      "a caller that keeps the old order",
      reordered("team_id, task_id"),
      { file: "a.py", title: "The parameters of `clear` change places, but 1 call is not updated" },
    ],
  ],
  safe: [
    ["a caller that had the new order all along", reordered("task_id, team_id")],
    ["a caller that passes by name", reordered("team_id=team_id, task_id=task_id")],
  ],
});
