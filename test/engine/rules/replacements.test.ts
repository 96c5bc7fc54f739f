import { expect, test } from "vitest";
import { newFile } from "../../support/diffs.ts";
import { findingsOf } from "../../support/repository.ts";
import { review } from "../../support/service.ts";

const js = (body) => ["var-declaration", "a.js", `export function f(a) {\n${body}\n}\n`];
const tar = (call) => ["path-traversal", "a.py", `import tarfile\ndef f(p):\n    t = tarfile.open(p)\n    ${call}\n`];
const py = (imports, body) => ["blocking-in-async", "a.py", `${imports}\nasync def f(m):\n    ${body}\n`];
const cs = (body) => ["blocking-in-async", "A.cs", `class A {\nasync Task F() {\n${body}\n}\n}\n`];

const loose = (code, path = "a.js") => ["loose-equality", path, code];

test.each([
  [...loose('<?php\ngo($_GET["kind"] == "cron");', "a.php"), 'go($_GET["kind"] === "cron");'],
  [...loose("const size = field.value;\ngo(size == 0);"), undefined],
  [...loose("go(req.params.id == user.id);"), undefined],
  [...loose('go(level == "1");'), undefined],
  [...loose("go(a == b);", "a.min.js"), undefined],
  ["leftover-debugger", "a.py", "a()\nimport pdb; pdb.set_trace()\n", ""],
  [
    "floating-promise",
    "a.js",
    "async function g() {}\nexport async function* f() {\ng().then(h);\nyield 1;\n}\n",
    undefined,
  ],
  [...js("var b = a.b;\nreturn b + 1;"), "const b = a.b;"],
  [...js("var b = 0;\nb++;\nreturn b;"), "let b = 0;"],
  [...js("var b = 0;\n[b] = a;\nreturn b;"), "let b = 0;"],
  [...js("if (a) {\nvar b = 1;\n}\nreturn b;"), undefined],
  [...js("if (a) var b = 1;"), undefined],
  [...js("go(b);\nvar b = 1;"), undefined],
  [...js("var a = 1;\nreturn a;"), undefined],
  [...js("var b = 1;\nvar b = 2;\nreturn b;"), undefined],
  [...js("g();\nvar b = 1;\nfunction g() { return b; }"), undefined],
  ["var-declaration", "a.js", "var shared = 1;\n", undefined],
  [...tar("t.extractall()"), '    t.extractall(filter="data")'],
  [...tar('t.extractall("out",)'), '    t.extractall("out", filter="data",)'],
  [...py("import asyncio\nimport time", "time.sleep(1)"), "    await asyncio.sleep(1)"],
  [...py("import time", "time.sleep(1)"), undefined],
  [...py("import asyncio\nimport time", "with m.lock:\n        time.sleep(1)"), undefined],
  [...cs("Thread.Sleep(5);"), "await Task.Delay(5);"],
  [...cs("lock (this) {\nThread.Sleep(5);\n}"), undefined],
])("%s in %s, case %#", async (rule, path, code, text) => {
  const [finding] = findingsOf(await review(newFile(path, code)), rule);
  expect(finding.replacement?.text).toBe(text);
});
