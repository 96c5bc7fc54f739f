import { describe, expect, it } from "vitest";
import { lowered } from "../../support/syntax.ts";
import { expectSoundWhenCut } from "../soundness.ts";

const CASES = [
  ['const { a: b } = require("m");', "import(module=m, names=[a as b], modifiers=[require])"],
  [
    "function f(a = 1, ...b) { return new A.B(a); }",
    "function(id=f, parameters=[parameter(target=a, fallback=1, optional), parameter(target=b, gathers=positional)], body={jump(how=return, value=call(callee=A.B, args=[a], form=new))})",
  ],
  [
    "class K { static #a = 1; }",
    "class(id=K, flavor=class, members=[assign(target=#a, value=1, declares, modifiers=[static, private])])",
  ],
  ["sql`a ${b}`;", 'call(callee=sql, args=[template(parts=["a ", b])], form=tagged)'],
];

describe("lowering JavaScript", () => {
  it.each(CASES)("%j", async (code, expected) => {
    expect(await lowered("a.js", code)).toBe(expected);
    await expectSoundWhenCut("a.js", code);
  });
});
