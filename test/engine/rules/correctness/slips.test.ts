import { changeCases } from "../../../support/change-cases.ts";
import { ruleCases } from "../../../support/rule-cases.ts";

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

ruleCases("no-effect", {
  faulty: [
    ["a comparison", "a.py", "def f(job):\n»    job.state == 3\n    job.save()"],
    ["a trimmed text", "a.js", "function f(name) {\n»  name.trim();\n  return name;\n}"],
    ["the result of a sort", "a.py", "def f(a):\n    items = [a]\n»    ordered = items.sort()\n    return ordered"],
  ],
  safe: [
    ["a method's last expression", "a.rb", "def f(name)\n  name.strip\nend"],
    ["a probe", "a.py", "def f(name):\n    try:\n        name.lower()\n    except AttributeError:\n        return 1"],
    ["a library's sort", "a.py", "def f(cursor):\n    rows = cursor.sort()\n    return rows"],
  ],
});

ruleCases("broken-format", {
  faulty: [
    ["too few values", "a.py", 'def f(a):\n»    return "%s and %s" % (a,)'],
    ["too many values", "a.py", 'def f(a):\n»    return "{}".format(a, a)'],
    ["sprintf", "a.php", "<?php\n»$text = sprintf('%s of %d', $a);"],
    ["a lost f", "a.py", 'def f(name):\n»    raise ValueError("no {name}")'],
    ["quotes for backticks", "a.js", "function f(name) {\n»  throw new Error('no $" + "{name}');\n}"],
  ],
  safe: [
    [
      "escapes and numbered places",
      "a.py",
      'def f(a):\n    return "%d%%" % (a,), "{0} {0}".format(a), "{{}} {}".format(a)',
    ],
    ["spread values", "a.php", "<?php\n$text = sprintf('%s of %d', ...$a);"],
    ["a template for later", "a.py", 'def f(name):\n    return render("hello {name}")'],
  ],
});

const pet = (body, mark = "") =>
  `class Pet:\n    ${mark}\n    def tame(self):\n        return True\n    def pat(self):\n${body}`;

ruleCases("misused-name", {
  faulty: [
    ["a constant that is assigned", "a.js", "export function f() {\n  const n = 1;\n»  n = 2;\n}"],
    ["an indexed function", "a.py", "def cut(a):\n    return a\ndef f(a):\n»    return cut[a]"],
    ["a second definition", "a.py", "def drop(a):\n    return a\n»def drop(a, b):\n    return b"],
    ["a method as a condition", "a.py", pet("»        if self.tame:\n            return 1")],
    ["a method with no self", "a.py", pet("        return self.age()\n»    def age():\n        return 1")],
  ],
  safe: [
    ["a variable that hides a constant", "a.js", "const n = 1;\nexport function f() {\n  let n = 1;\n  n = 2;\n}"],
    [
      "a pattern's default",
      "a.js",
      "export function f(o) {\n  const { a = 1, b: c = 2 } = o;\n  const [d = 3] = o;\n}",
    ],
    ["a property", "a.py", pet("        if self.tame:\n            return 1", "@property")],
    [
      "a definition that an alias keeps",
      "a.rb",
      "class A\n  def run; 1; end\n  alias old run\n  def run; old; end\nend",
    ],
    ["a class's and an instance's method", "a.rb", "class A\n  def self.run; 1; end\n  def run; 2; end\nend"],
  ],
});
