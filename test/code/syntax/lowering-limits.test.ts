import { describe, expect, it } from "vitest";
import { parse } from "../../support/syntax.ts";

describe("chains that are flat in the grammar", () => {
  it.each([
    ["a.py", `if a: f()\n${"elif a: f()\n".repeat(5000)}`],
    ["a.php", `<?php if ($a) f();${" elseif ($a) f();".repeat(5000)}`],
    ["a.rs", `m! { f()${".f()".repeat(4999)} }`],
  ])("keep their calls in %s without overflowing the stack", async (path, text) => {
    expect((await parse(path, text)).all("call").length).toBeGreaterThan(4980);
  });
});

describe("a method call on a later line", () => {
  it.each([
    ["a.go", "func f() { a.\nb[T](\n1) }"],
    ["A.java", "class K { int x = a\n.b(\n1); }"],
    ["a.rs", "fn f() { a\n.b::<\nT>(1); }"],
    ["A.cs", "a\n?.b<\nT>(1);"],
    ["a.php", "<?php $a\n->b(\n1);"],
    ["a.rb", "a\n.b(\n1)"],
  ])("has a callee that ends with its name in %s", async (path, text) => {
    const source = await parse(path, text);
    expect(source.all("call").map(({ callee }) => callee.end)).toEqual([text.indexOf("b") + 1]);
  });
});
