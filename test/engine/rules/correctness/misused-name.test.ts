import { ruleCases } from "../../../support/rule-cases.ts";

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

ruleCases("misused-name", {
  faulty: [
    ["a constant read too early", "a.js", "function f(a) {\n  »g(total);\n  const total = a.sum();\n}"],
    [
      "a variable in its own value",
      "a.js",
      "const path = require('path');\nfunction f(a) {\n  »let path = path.join(a);\n}",
    ],
  ],
  safe: [
    ["a constant that a callback reads later", "a.js", "function f() {\n  const timer = every(() => stop(timer));\n}"],
    [
      "an outer variable beside a block's",
      "a.js",
      "function f(a) {\n  g(a);\n  { const a = 1; }\n  for (const b of a) g(b);\n  const b = 2;\n}",
    ],
  ],
});

ruleCases("misused-name", {
  faulty: [
    ["a built-in function in a sum", "a.py", "def f(total):\n    mins = total // 60\n    return total - »min * 60"],
  ],
  safe: [["a variable of that name", "a.py", "def f(total):\n    min = total // 60\n    return total - min * 60"]],
});

ruleCases("misused-name", {
  faulty: [
    ["a member of a var that has no value yet", "a.js", "function f() {\n  g(»el.style);\n  var el = make();\n}"],
  ],
  safe: [["a var that is tested first", "a.js", "function f() {\n  g(el && el.style);\n  var el = make();\n}"]],
});

ruleCases("misused-name", {
  faulty: [
    ["a module that is called", "a.py", 'import glob\n»files = glob("*")\n'],
    ["a module that is taken for its function", "a.mjs", 'import exec from "child_process";\n»exec("ls");\n'],
  ],
  safe: [["a function of its module's name", "a.py", 'from glob import glob\nfiles = glob("*")\n']],
});

const cart = (line) => `class Cart {\n  add(item) {}\n  fill(items) {\n${line}\n  }\n}\n`;
const maker = (line) => `<?php\nclass Cart {\n  static function make() {\n${line}\n  }\n}\n`;
ruleCases("misused-name", {
  faulty: [
    ["`this` in a plain callback", "a.js", cart("»    items.forEach(function (item) { this.add(item); });")],
    ["`$this` in a static method", "a.php", maker("»    return $this->size;")],
  ],
  safe: [
    [
      "a callback that is handed its object",
      "a.js",
      cart("    items.forEach(function (item) { this.add(item); }, this);"),
    ],
    ["a callback that is bound", "a.js", cart("    items.forEach(function (item) { this.add(item); }.bind(this));")],
    ["a library's object in its callback", "a.js", cart("    items.map(function () { return this.value; });")],
    ["the class in a static method", "a.php", maker("    return static::$size + self::count();")],
  ],
});

ruleCases("misused-name", {
  faulty: [
    [
      "a function in place of a variable",
      "a.py",
      "def media_info():\n    pass\ndef scrape(path):\n    mediainfo = read(path)\n    »if not media_info:\n        return\n    use(mediainfo)",
      { title: "The function `media_info` is tested in place of `mediainfo`" },
    ],
    ["a method in a text", "a.py", 'def pair(a, b):\n    »return f"{a.upper()}/{b.upper}"'],
    ["a type in a text", "a.py", 'def check(arg):\n    »raise ValueError(f"{str!r} is invalid")'],
  ],
  safe: [
    [
      "a ref that the markup reads and sets",
      "A.vue",
      '<template>\n<p :class="{ closed: !open }" @click="open = true" />\n</template>\n<script setup>\nconst open = ref(false);\n</script>',
    ],
    ["a bound in a text", "a.py", 'def show(span):\n    return f"{span.lower} to {span.upper}"'],
    ["a variable with a type's name", "a.py", 'def show(list):\n    return f"{list}"'],
  ],
});

ruleCases("misused-name", {
  faulty: [
    [
      "a method that is indexed",
      "a.py",
      "class A(B):\n    def f(self, key):\n        self.get_rate(1)\n        »return self.get_rate[key]",
    ],
    [
      "an error after its handler",
      "a.py",
      "def f():\n    e = IOError()\n    for _ in range(5):\n        try:\n            return load()\n        except IOError as e:\n            sleep(1)\n    »raise e",
    ],
    [
      "a route's value under another name",
      "a.py",
      '»@router.get("/items/{id}")\ndef item(item_id: int):\n    return item_id',
      { title: "The path gives `id`, and its handler takes `item_id`" },
    ],
    ["the same with a converter", "a.py", '»@app.route("/users/<int:user_id>")\ndef user(id):\n    return id'],
    [
      "a callback that reaches for the object that it was given to",
      "a.js",
      "class A extends B {\n  wait() {\n    return this.browser.waitUntil(function () {\n      »return this.browser.isReady();\n    });\n  }\n}",
    ],
  ],
  safe: [
    [
      "an error's name that is bound again",
      "a.py",
      "def f(all):\n    try:\n        load()\n    except IOError as e:\n        log(e)\n    try:\n        save()\n    except IOError as e:\n        log(e)\n    return [show(e) for e in all]",
    ],
    [
      "a route's value that a dependency takes",
      "a.py",
      '@router.get("/items/{item_id}")\ndef item(item: Item = Depends(find), page_id: int = 1):\n    return item',
    ],
    [
      "a route's value that a decorator converts",
      "a.py",
      '@app.route("/users/<int:user_id>")\n@with_id\ndef user(id):\n    return id',
    ],
  ],
});
