import { expect, test } from "vitest";
import { parse } from "../support/syntax.ts";
import { reviewsAs } from "./reviews.ts";

const csharp = (member) => ["a.cs", `class A {\n  ${member}\n}`];

test.each([
  ["a.go", 'package a\nvar a, b, c, d = new(f(1)), new(42), new("a"), new(T{A: 1})'],
  ["a.go", "package a\nvar a, b, c, d = new(map[string]int), new([]byte), new(struct{}), new(*p.T[int])"],
  ["a.py", "lazy import json\nlazy from os import path"],
  ["a.php", "<?php\nclass A { function __construct(public private(set) int $a) { (void) f(); } }"],
  csharp("void F(params IReadOnlyList<Guid> ids) { a?.B.C += 2; }"),
  ["a.cs", "#:package A@2\nF(1);"],
  ["a.ts", "const m = await original<typeof import('./m')>();"],
  ["a.ts", "const A = styled(B)<{ $open?: boolean; on: () => void }>`color: red;`;"],
  ["a.ts", "const rows = await sql<Row[]>`select 1`;"],
  [
    "a.ts",
    "export type * from './a';\nimport defer * as b from './b';\nexport { c } from './c' with { type: 'json' };",
  ],
  ["a.ts", "interface A<in out T, out U> {\n  a: import('./m').Y[]\n  in_reply_to?: T\n}"],
  ["de.ts", '<?xml version="1.0"?>\n<!DOCTYPE TS>\n<TS version="2.1">\n<source>Open</source>\n</TS>'],
  ["a.vue", '<script src="./a.js" />\n<style scoped src="./a.css" />'],
  ["a.swift", "func f() {\n  if #available(iOS 26.0, *), ready { g() }\n}"],
  ["a.html.erb", "<%= render 'a', title: %>\n<%= f.label :name, 'b' %>"],
])("%s parses: %s", async (path, code) => {
  expect((await parse(path, `${code}\n`)).errors).toEqual([]);
});

reviewsAs("src/a.ts", [
  ["unknown-name", "export function f(load) {\n  const result = load<typeof import('node:fs')>();\n  return reslt;\n}"],
  ["", "export let rows: import('node:fs').Stats[] = [];"],
  ["xss", "document.body.innerHTML = `a<b[${location.hash}]>`;"],
]);
