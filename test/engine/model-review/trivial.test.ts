import { expect, it } from "vitest";
import { reasonToSkip } from "../../../src/engine/model-review/trivial.ts";
import { diskAssets } from "../../../src/entry/disk-assets.ts";
import { makeRepository } from "../../support/git.ts";
import { budget, change, ingested } from "./ingested.ts";

async function reason(submission, ms?) {
  const read = await ingested(submission);
  return reasonToSkip(read.files, read, diskAssets, budget(ms));
}
/** `«old|new»` marks what changes. */
const edit = (path, text) =>
  change(
    { [path]: `${text.replace(/«(.*?)\|.*?»/gs, "$1")}\n` },
    { [path]: `${text.replace(/«.*?\|(.*?)»/gs, "$1")}\n` },
  );
const bump = () => edit("a.ts", 'export const VERSION = "«1|2»";');

it.each([
  ["a.ts", 'export const VERSION = "1.«0|1»";'],
  ["a.js", "function f() {\n  g(); // «teh|the» rest\n}"],
  ["a.py", '__version__ = "«1|2»"'],
  ["a.go", 'package a\n\nconst Version = "«1|2»"'],
  ["A.java", "class A {\n  static final int SIZE = «1|2»;\n}"],
  ["a.rs", "pub const SIZE: u8 = «1|2»;"],
  ["A.cs", "class A {\n  public const int Size = «1|2»;\n}"],
  ["a.php", "<?php\nclass A {\n  const VERSION = '«1|2»';\n}"],
  ["a.rb", 'module A\n  VERSION = "«1|2»"\nend'],
  ["README.md", "Read «teh|the» guide."],
  ["site.yml", "auth:\n  on: true\npage:\n  size: «1|2»"],
  ["package.json", '{\n  "version": "1.0.«0|1»",\n  "dependencies": {\n    "a": "^«1|2».0.0"\n  }\n}'],
])("skips %s: %j", async (path, text) => {
  expect(await reason(edit(path, text))).toMatch(/changed lines in 1 file.*no call, branch or operator.*no claim/);
});

it.each([
  ["a.ts", "const SIZE = «1|f()»;"],
  ["a.ts", "const SIZE = 2 * «1|2»;"],
  ["a.ts", "const ADMIN_ID = «1|2»;"],
  ["a.ts", "«|// @ts-ignore\n»f();"],
  ["a.js", "function f() {\n  const SIZE = «1|2»;\n}"],
  ["a.js", "«|/*\n»f();\n«|*/\n»g();"],
  ["a.js", "x = `a\n«|\n»b`;"],
  ["a.js", "// «Old|Calls loadUser first»\nf();"],
  ["a.py", "if a:\n    SIZE = «1|2»"],
  ["a.py", "f()«|  # noqa»"],
  ["a.go", "package a\nfunc f() {\n«\tg()\n|»}"],
  ["A.java", "class A {\n  int size = «1|2»;\n}"],
  ["a.rs", "fn f() -> u8 {\n  «1|2»\n}"],
  ["A.cs", "class A {\n  int F() => «1|2»;\n}"],
  ["a.php", "<?php\n«|// »f();"],
  ["a.rb", "SIZE = «1|2» if a"],
  ["a.scala", "const val SIZE = «1|2»"],
  ["src/billing/a.ts", "const SIZE = «1|2»;"],
  ["db/migrations/a.py", "SIZE = «1|2»"],
  [".github/workflows/a.yml", "name: «a|b»"],
  ["Dockerfile", "FROM a:«1|2»"],
  ["a.sh", "A=«1|2»"],
  ["a.sql", "select «1|2»;"],
  ["a.tf", "size = «1|2»"],
  ["web.yml", "apiVersion: v1\nport: «1|2»"],
  ["grant.json", '{\n  "Effect": "«Deny|Allow»"\n}'],
  ["site.yml", "auth:\n  a: 1\n  b: 1\n  c: 1\n  d: 1\n  on: «true|false»"],
  [".golangci.yml", "linters:\n  exclusions:\n    - «a|b»"],
  ["site.toml", "[payment]\nsize = «1|2»"],
  ["package.json", '{\n  "dependencies": {\n«|    "b": "1.0.0",\n»    "a": "1.0.0"\n  }\n}'],
  ["package.json", '{\n  "scripts": {\n    "test": "«a|b»"\n  }\n}'],
  ["requirements.txt", "a==1«|\nb==1»"],
  ["README.md", "Call `«a|b»` first."],
  ["README.md", "```\nmake «a|b»\n```"],
])("reads %s: %j", async (path, text) => {
  expect(await reason(edit(path, text))).toBeNull();
});

it("stops at 20 lines", async () => {
  const added = (count) => edit("README.md", `«|${"More.\n".repeat(count)}»End.`);
  expect(await reason(added(20))).toContain("20 changed lines in 1 file");
  expect(await reason(added(21))).toBeNull();
});

it("from hunks alone, skips a constant only where it is known to be in no function", async () => {
  expect(await reason({ diff: bump().diff })).not.toBeNull();
  const inner = edit("a.py", `def f():\n${"    g()\n".repeat(5)}    SIZE = «1|2»`);
  expect(await reason({ diff: inner.diff })).toBeNull();
});

it.each([
  [{ title: "Release 2" }, true],
  [{ title: "Prevent the crash" }, false],
  [{ description: "Nothing else changes." }, false],
])("weighs the claim in %j", async (intent, isSkipped) => {
  expect((await reason({ ...bump(), ...intent })) !== null).toBe(isSkipped);
});

it.each([
  ["Release 2\n\nSigned-off-by: test <test@example.com>", true],
  ["Make it faster", false],
  ["Release 2\n\nOld clients keep going.", false],
])("weighs the commit message %j", async (message, isSkipped) => {
  const repository = makeRepository({ "a.py": "SIZE = 1\n" });
  repository.commit({ "a.py": "SIZE = 2\n" }, message);
  expect((await reason({ diff: repository.git("format-patch", "-1", "--stdout") })) !== null).toBe(isSkipped);
});

it("does not skip what it had no time to check", async () => {
  expect(await reason(bump(), 0)).toBeNull();
});
