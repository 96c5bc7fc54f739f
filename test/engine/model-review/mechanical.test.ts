import { describe, expect, it } from "vitest";
import { classifyMechanical } from "../../../src/engine/model-review/mechanical.ts";
import { diskAssets } from "../../../src/entry/disk-assets.ts";
import { makeRepository } from "../../support/git.ts";
import { budget, change, ingested } from "./ingested.ts";

async function classed(submission, ms?) {
  const found = await classifyMechanical(await ingested(submission), diskAssets, budget(ms));
  return Object.fromEntries([...found].map(([{ path }, { kind, isChecked }]) => [path, isChecked ? kind : `${kind}?`]));
}
const edit = (path, before, after) => change({ [path]: `${before}\n` }, { [path]: `${after}\n` });
const replaced = (text, from, to) => text.replace(new RegExp(`\\b${from}\\b`, "g"), to);

describe("formatting", () => {
  it.each([
    ["a.ts", "const a = f('x',1)\nconst g = x => x", 'const a = f(\n  "x",\n  1,\n);\nconst g = (x) => x;'],
    [
      "a.ts",
      "type A = 'a' | 'b'\ninterface B { a: 1, b: 2 }",
      'type A =\n  | "a"\n  | "b";\ninterface B {\n  a: 1;\n  b: 2;\n}',
    ],
    ["a.js", "function f() { return a && b || c }", "function f() {\n  return (\n    (a && b) || c\n  );\n}"],
    ["a.js", "// one two\n// three\nf('it\\'s')", '// one\n// two three\nf("it\'s");'],
    ["a.tsx", "const a = <p>one two</p>", "const a = (\n  <p>\n    one\n    two\n  </p>\n);"],
    [
      "a.py",
      "from a import b, c\ndef f(x):\n  return g('a',f'{x}')",
      'from a import (\n    b,\n    c,\n)\ndef f(x):\n    return g(\n        "a",\n        f"{x}",\n    )',
    ],
    ["a.py", "x = a + \\\n  b", "x = (\n    a\n    + b\n)"],
    ["a.go", "package a\nfunc f( ) { g(1,2); h() }", "package a\n\nfunc f() {\n\tg(\n\t\t1,\n\t\t2,\n\t)\n\th()\n}"],
    ["A.java", "class A { int f(){return (1+2);} }", "class A {\n  int f() {\n    return 1 + 2;\n  }\n}"],
    [
      "a.rs",
      "fn f(a:u8)->u8{match a{1=>g(a),_=>0}}",
      "fn f(a: u8) -> u8 {\n    match a {\n        1 => g(a),\n        _ => 0,\n    }\n}",
    ],
    ["A.cs", "class A { int F(){return 1;} }", "class A\n{\n    int F()\n    {\n        return 1;\n    }\n}"],
    ["a.php", '<?php\n$a=["x",1];', "<?php\n\n$a = [\n    'x',\n    1,\n];"],
    ["a.rb", "def f(a)\n    g( 'x',a );\nend", 'def f(a)\n  g("x", a)\nend'],
    ["a.js", "f();\r\ng();\r", "f();\ng();"],
    ["a.md", "One two\nthree.\n\n```\na  b\n```", "One\ntwo three.\n\n```\na  b\n```"],
    ["a.json", '{"a":[1,2]}', '{\n  "a": [1, 2]\n}'],
  ])("%s: %j", async (path, before, after) => {
    expect(await classed(edit(path, before, after))).toEqual({ [path]: "formatting" });
  });

  it.each([
    ["a.js", "function f() { return g(); }", "function f() { return\ng(); }"],
    ["a.js", "function f() { return /* a */ g(); }", "function f() { return /* a\n*/ g(); }"],
    ["a.js", "function* f() { yield g(); }", "function* f() { yield\ng(); }"],
    ["a.js", "a();\n[1].map(f);", "a()\n[1].map(f);"],
    ["a.js", "x = (a + b) * c;", "x = a + b * c;"],
    ["a.js", "x = (a?.b).c;", "x = a?.b.c;"],
    ["a.js", "x = [a,];", "x = [a,,];"],
    ["a.js", "if (a) f();", "if (a); f();"],
    ["a.js", "for (;a;) f();", "for (a;;) f();"],
    ["a.js", "x = `a b`;", "x = `a  b`;"],
    ["a.js", "x = / a/;", "x = /a/;"],
    ["a.js", "if (a) f();", "if (!a) f();"],
    ["a.js", "// a\nf();", "// a f();"],
    ["a.ts", "f(); // a\ng();", "f(); // b\ng();"],
    ["a.ts", "f(a;", "f( a;"],
    ["a.tsx", "x = <p><b /> <i /></p>;", "x = <p><b />\n<i /></p>;"],
    ["a.py", "if a:\n    f()\n    g()", "if a:\n    f()\ng()"],
    ["a.py", "f()\ng()", "f()\n  g()"],
    ["a.py", "x = (a,)", "x = (a)"],
    ["a.py", "(a,) = x", "(a) = x"],
    ["a.py", "x[a,]", "x[a]"],
    ["a.py", "x = (a +\n  b)", "x = a +\n  b"],
    ["a.py", "x = ['a', 'b']", "x = ['a' 'b']"],
    ["a.py", "x = f'{a=}'", "x = f'{a = }'"],
    ["a.py", "x = '''a\n b'''", "x = '''a\nb'''"],
    ["a.go", "//go:build x\npackage a", "// go:build x\npackage a"],
    ["a.go", "package a\nvar x = `a b`", "package a\nvar x = `a\nb`"],
    ["a.go", "package a\nvar x = 'a'", 'package a\nvar x = "a"'],
    ["A.java", 'class A { String s = """\n a\n b"""; }', 'class A { String s = """\n a\n  b"""; }'],
    ["a.rs", "fn f() { g() }", "fn f() { g(); }"],
    ["a.rs", "fn f() { (a.b)(); }", "fn f() { a.b(); }"],
    ["a.rs", "fn f() { let (a,) = b; }", "fn f() { let (a) = b; }"],
    ["a.rs", 'fn f() { g(r" a"); }', 'fn f() { g(r"a"); }'],
    ["A.cs", 'class A { string s = $"{a} {b}"; }', 'class A { string s = $"{a}{b}"; }'],
    ["a.php", "<?php\necho '$a';", '<?php\necho "$a";'],
    ["a.php", "<?php\n$a = ($b and $c);", "<?php\n$a = $b and $c;"],
    ["a.php", "<?php\n$a = <<<T\n a\nT;", "<?php\n$a = <<<T\n  a\nT;"],
    ["a.php", "<?php\nf();", "\n<?php\nf();"],
    ["a.rb", "x = '#{a}'", 'x = "#{a}"'],
    ["a.rb", "x = <<T\n a\nT", "x = <<T\n  a\nT"],
    ["a.rb", "f -1", "f - 1"],
    ["a.yml", "a:\n  b: 1", "a:\nb: 1"],
    ["Makefile", "a:\n\tb", "a:\n  b"],
    ["robots.txt", "a\nb", "a b"],
    ["a.md", "```\na\n b\n```", "```\na\nb\n```"],
    ["a.md", "- a\n- b", "- a - b"],
    ["a.json", '{"a":"b c"}', '{"a":"bc"}'],
  ])("not %s: %j to %j", async (path, before, after) => {
    expect(await classed(edit(path, before, after))).toEqual({});
  });

  it("is unchecked when only hunks came", async () => {
    expect(await classed({ diff: edit("a.ts", "f( 1 )", "f(1);").diff })).toEqual({ "a.ts": "formatting?" });
  });

  it("does not trust a Python hunk's new depth", async () => {
    const repository = makeRepository({ "a.py": "def f():\n    if a:\n        g()\n        h()\n" });
    repository.commit({ "a.py": "def f():\n    if a:\n        g()\n    h()\n" });
    expect(await classed({ diff: repository.git("diff", "-U0", "HEAD~1") })).toEqual({});
  });
});

describe("renames", () => {
  const programs = {
    "a.ts": "// sum adds\nfunction sum(first: number) { const total = first; return total; }\nsum(1);",
    "a.js": "function sum(first) { const total = first; return `${total}`; }\nsum(1);",
    "a.py": "def sum(first):\n    total = first\n    return total\nsum(1)",
    "a.go": "package a\nfunc sum(first int) int { total := first; return total }\nvar x = sum(1)",
    "A.java": "class A { int sum(int first) { int total = first; return total; } int x = sum(1); }",
    "a.rs": "fn sum(first: u8) -> u8 { let total = first; total }\nfn g() { sum(1); }",
    "A.cs": "class A { int sum(int first) { var total = first; return total; } int G() => this.sum(1); }",
    "a.php": "<?php\nfunction sum($first) { $total = $first; return $total; }\nsum(1);",
    "a.rb": "def sum(first)\n  total = first\n  total\nend\nsum(1)",
  };
  const cases = Object.entries(programs).flatMap(([path, text]) =>
    ["sum", "first", "total"].map((name) => [path, name, text]),
  );
  it.each(cases)("%s: %s", async (path, name, text) => {
    expect(await classed(edit(path, text, replaced(text, name, "fresh")))).toEqual({ [path]: "rename" });
  });

  it.each([
    ["a.py", "x = min(a, b)", "min", "max"],
    ["a.py", "def test_x():\n    f()", "test_x", "x"],
    ["a.py", "def test_x(client):\n    f(client)", "client", "guest"],
    ["a.py", "DEBUG = True", "DEBUG", "TRACE"],
    ["a.py", "def f():\n    min = 1\ndef g():\n    return min(1, 2)", "min", "max"],
    ["a.js", "function min() {}\nmin(Math.min(1, 2));", "min", "max"],
    ["a.js", "function f(id) { return { id }; }", "id", "key"],
    ["a.js", "function f(id) { return { id: id }; }", "id", "key"],
    ["a.js", "function f(id) { return row.id + id; }", "id", "key"],
    ["a.js", "function f() { onload = g; }", "onload", "onerror"],
    ["a.js", "function f(a, b) { return a; }", "a", "b"],
    ["a.ts", "class A { constructor(private id: number) {} }", "id", "key"],
    ["a.go", "package a\ntype T struct { Id int }", "Id", "Key"],
    ["A.java", "class A { void close() {} }", "close", "shut"],
    ["A.java", "class A extends B { void run() { run(); } }", "run", "go"],
    ["a.rs", "fn f(id: u8) -> T { T { id } }", "id", "key"],
    ["A.cs", "class A { object F(int id) => new { id }; }", "id", "key"],
    ["a.php", "<?php\nfunction f() { return $_GET['a']; }", "_GET", "_POST"],
    ["a.rb", "def f(id:)\n  id\nend", "id", "key"],
  ])("not %s: %j", async (path, text, from, to) => {
    expect(await classed(edit(path, text, replaced(text, from, to)))).toEqual({});
  });

  const library = { "sums.ts": "export function sum() {}\n", "use.ts": 'import { sum } from "./sums";\nsum();\n' };
  const renamed = (files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, replaced(text, "sum", "add")]));

  it("follows a declaration into the files that can reach it", async () => {
    const files = { ...library, "other.py": "sum(a)\n", "far.ts": "sum();\n" };
    expect(await classed(change(files, renamed(files)))).toEqual({ "sums.ts": "rename", "use.ts": "rename" });
  });

  it("leaves a declaration to be read while a file still uses the old name", async () => {
    const found = await classed(change({ ...library, "old.ts": library["use.ts"] }, renamed(library)));
    expect(found).toEqual({ "use.ts": "rename" });
  });

  it("needs the whole files", async () => {
    expect(await classed({ diff: change(library, renamed(library)).diff })).toEqual({});
  });
});

describe("moves", () => {
  it("classes a change of mode, and not a new empty file", async () => {
    const repository = makeRepository({ "run.sh": "true\n" });
    repository.write({ "empty.py": "" });
    repository.git("add", "--all");
    repository.git("update-index", "--chmod=+x", "run.sh");
    expect(await classed({ diff: repository.git("diff", "--cached") })).toEqual({ "run.sh": "move" });
  });

  it("keeps what it knows when the budget is spent", async () => {
    const submission = change(
      { "a.ts": "f( 1 )\n", "b.ts": "g();\n" },
      { "a.ts": "f(1)\n", "b.ts": null, "c.ts": "g();\n" },
    );
    expect(await classed(submission)).toEqual({ "a.ts": "formatting", "c.ts": "move" });
    expect(await classed(submission, 0)).toEqual({ "c.ts": "move" });
  });
});
