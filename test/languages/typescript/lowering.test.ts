import { describe, expect, it } from "vitest";
import { lowered } from "../../support/syntax.ts";
import { expectSoundWhenCut } from "../soundness.ts";

const CASES = [
  [
    'import a, { b as c } from "m"; export * from "n";',
    "import(module=m, names=[default as a, b as c]); import(module=n, wildcard, modifiers=[export])",
  ],
  [
    "export class K<T extends A> extends S implements I { constructor(private a: A) {} @D m?(): T[] {} }",
    "class(id=K, flavor=class, bases=[S, I], generics=[T<A>], members=[function(id=constructor, parameters=[parameter(target=a, type=A, modifiers=[private, field])], body={}, modifiers=[constructor]), function(id=m, returns=[]<T>, body={}, modifiers=[?], decorators=[D])], modifiers=[export])",
  ],
  [
    "enum E { A, B = 1 }",
    "class(id=E, flavor=enum, members=[assign(target=A, declares), assign(target=B, value=1, declares)])",
  ],
  [
    "interface I { (a: A): B }",
    "class(id=I, flavor=interface, members=[function(parameters=[parameter(target=a, type=A)], returns=B)])",
  ],
  [
    "const [, b] = await f<T>();",
    "assign(target=collection(items=[other(type=hole), b]), value=unary(operator=await, operand=call(callee=f)), declares, modifiers=[const])",
  ],
  [
    "x = { [k()]: 1, a, ...b };",
    "assign(target=x, value=collection(items=[pair(value=other(type=keyed, children=[call(callee=k), 1])), pair(key=a, value=a), unary(operator=..., operand=b)]))",
  ],
  [
    "x = a?.b(`c ${d}`) as T;",
    'assign(target=x, value=cast(value=call(callee=a.b, args=[template(parts=["c ", d])]), type=T))',
  ],
  [
    "for (const a of b) try {} catch (e) {}",
    "loop(variable=a, iterable=b, body=try(body={}, handlers=[handler(variable=e)]))",
  ],
  [
    "switch (a) { case 1: break; default: throw e; }",
    "switch(subject=a, cases=[case(tests=[1], body=[jump(how=break)]), case(body=[jump(how=throw, value=e)])])",
  ],
];

describe("lowering TypeScript", () => {
  it.each(CASES)("%j", async (code, expected) => {
    expect(await lowered("a.ts", code)).toBe(expected);
    await expectSoundWhenCut("a.ts", code);
  });
});
