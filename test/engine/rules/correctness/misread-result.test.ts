import { expect } from "vitest";
import { markedCases } from "../../../support/marked-changes.ts";

markedCases("misread-result", {
  faulty: [
    [
      "a tuple that grows under its caller",
      `
== a.py
def split(text):
-    return text, 1
+    return text, 1, 2
== b.py
from a import split
head, count = split("a")
`,
      { file: "a.py", severity: "High", evidence: [{ line: 1 }, { file: "b.py", line: 2 }] },
    ],
    [
      "a value that becomes a tuple",
      `
== a.py
def load(text):
-    return text
+    return text, 1
== b.py
from a import load
name = load("a").strip()
`,
      { file: "a.py" },
    ],
    [
      "a key that is renamed under its caller",
      `
== a.js
-export const load = () => ({ rows: 1, total: 2 });
+export const load = () => ({ rows: 1, count: 2 });
== b.js
import { load } from "./a.js";
export const { rows, total } = load();
`,
      { file: "a.js" },
    ],
    [
      "a key that the result lacks",
      `
== net.js
async function call(url) { return { body: url, response: 1 }; }
exports.post = async (url) => call(url);
== a.js
const net = require("./net");
+exports.send = async () => {
+  const response = await net.post("a");
+  return response.status;
+};
`,
      { line: 3, detail: "`post` gives only `body` and `response`." },
    ],
    [
      "too few names in Go",
      `
== a.go
package a
func has() (bool, error) { return true, nil }
+func use() bool {
+	ok := has()
+	return ok
+}
`,
      { line: 4 },
    ],
  ],
  safe: [
    [
      "keys that exist",
      `
== net.js
async function call(url) { return { body: url, response: 1 }; }
exports.post = async (url) => call(url);
== a.js
const net = require("./net");
+exports.send = async () => (await net.post("a")).body;
`,
    ],
    [
      "a promise",
      `
== net.js
async function call(url) { return { body: url, response: 1 }; }
exports.post = async (url) => call(url);
== a.js
const net = require("./net");
+exports.send = () => net.post("a").then(String);
`,
    ],
    [
      "a result that is added to",
      `
== a.py
def load():
    return {"a": 1}
+def use():
+    row = load()
+    row["b"] = 2
+    return row["b"]
`,
    ],
    [
      "results of several shapes",
      `
== a.py
def load(x):
    if x:
        return x
    return x, 1
+a, b, c = load(1)
`,
    ],
    [
      "a caller that follows",
      `
== a.py
def split(text):
-    return text, 1
+    return text, 1, 2
-a, b = split("a")
+a, b, c = split("a")
`,
    ],
  ],
});

const fetching = (step) =>
  `== a.rb\ndef load_page(all)\n  all.each do |one|\n    ${step}\n  end\n  { error: 1 }\nend\ndef show\n+  load_page([])[:body]\nend`;
markedCases("misread-result", {
  faulty: [["a key that a block's value has, but no result", fetching("{ body: one }"), { line: 8 }]],
  safe: [["a result that a block returns", fetching("return { body: one }")]],
});

markedCases("misread-result", {
  faulty: [
    [
      "a result that is never returned",
      "== a.js\nfunction build(a) {\n  const made = { a };\n  made.b = 1;\n}\nexport function f() {\n+  return build(1).b;\n}",
      { detail: expect.stringContaining("no result") },
    ],
    [
      "a plain procedure that is awaited",
      "== a.py\ndef note(a):\n    print(a)\nasync def f():\n+    await note(1)\n    pass",
      { line: 4 },
    ],
  ],
  safe: [
    [
      "a result that is asked for first",
      "== a.js\nfunction hook(a) {\n  log(a);\n}\nexport function f() {\n+  const out = hook(1);\n+  return [out && out.b, hook(2)?.b];\n}",
    ],
    [
      "a method that stands for its overrides",
      "== a.py\nclass A:\n    def load(self):\n        raise NotImplementedError\n    def f(self):\n+        return self.load().name\n        pass",
    ],
    [
      "a procedure that is awaited where any value may be",
      "== a.js\nfunction note(a) {\n  log(a);\n}\nexport async function f() {\n+  await note(1);\n}",
    ],
  ],
});
