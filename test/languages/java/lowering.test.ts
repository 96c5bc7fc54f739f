import { describe, expect, it } from "vitest";
import { lowered, outline, parse } from "../../support/syntax.ts";
import { expectSoundWhenCut } from "../soundness.ts";

const DECLARATIONS = [
  ["package a.b;", "namespace(name=a.b)"],
  [
    "import a.b.C; import static a.C.d; import a.*;",
    "import(module=a.b, names=[C]); import(module=a.C, names=[d], modifiers=[static]); import(module=a, wildcard)",
  ],
  [
    "@A(x = 1) public class K<T extends B> extends S<T> implements I {}",
    "class(id=K, flavor=class, bases=[S<T>, I], generics=[T<B>], modifiers=[public], decorators=[call(callee=A, args=[pair(key=x, value=1)])])",
  ],
  [
    "class K { private int a = 1, b[]; }",
    "class(id=K, flavor=class, members=[assign(target=a, value=1, declares, type=int, modifiers=[private]), assign(target=b, declares, type=[]<int>, modifiers=[private])])",
  ],
  [
    "class K { K(@P String... r) throws E { super(1); } }",
    "class(id=K, flavor=class, members=[function(id=K, parameters=[parameter(target=r, type=[]<String>, gathers=positional, decorators=[P])], body={call(callee=super, args=[1])}, modifiers=[constructor], decorators=[other(type=throws, children=[E])])])",
  ],
  [
    "record R(int a) {}",
    "class(id=R, flavor=class, members=[function(id=R, parameters=[parameter(target=a, type=int, modifiers=[field])], modifiers=[public, constructor])])",
  ],
  [
    "enum E { A(1) }",
    "class(id=E, flavor=enum, members=[assign(target=A, value=call(callee=E, args=[1], form=new), declares, type=E, modifiers=[public, static, final])])",
  ],
];

const STATEMENTS = [
  [
    "var x = new a.T<>(1) { void g() {} };",
    "assign(target=x, value=call(callee=a.T, args=[1, class(flavor=class, bases=[a.T], members=[function(id=g, returns=void, body={})])], form=new), declares)",
  ],
  ["a.<T>g(B::h, B::new);", "call(callee=a.g, args=[B.h, B.new])"],
  [
    "if (x instanceof T t) {}",
    "if(condition=assign(target=t, value=x, declares, type=T, modifiers=[pattern]), consequence={})",
  ],
  ["for (T t : ts) {}", "loop(variable=assign(target=t, declares, type=T), iterable=ts, body={})"],
  [
    "y = switch (x) { case T t when t.ok() -> 1; default -> 2; };",
    "assign(target=y, value=switch(subject=x, cases=[case(tests=[assign(target=t, declares, type=T, modifiers=[pattern]), other(type=guard, children=[call(callee=t.ok)])], body=[1]), case(body=[2])]))",
  ],
  [
    "try (var r = g()) {} catch (A | B e) {} finally {}",
    "try(resources=[assign(target=r, value=call(callee=g), declares)], body={}, handlers=[handler(types=[A, B], variable=e)], finalizer={})",
  ],
  ['x = new String[] {"a"};', 'assign(target=x, value=cast(value=collection(items=["a"]), type=[]<String>))'],
  ["g((a, b) -> a);", "call(callee=g, args=[function(parameters=[parameter(target=a), parameter(target=b)], body=a)])"],
];

const inFunction = (code) => `class K { void f() {\n${code}\n} }`;

describe("lowering Java", () => {
  it.each(DECLARATIONS)("%j", async (code, expected) => {
    expect(await lowered("A.java", code)).toBe(expected);
    await expectSoundWhenCut("A.java", code);
  });

  it.each(STATEMENTS)("%j", async (code, expected) => {
    const { root, errors } = await parse("A.java", inFunction(code));
    expect(errors).toEqual([]);
    expect(root.statements[0].members[0].body.statements.map(outline).join("; ")).toBe(expected);
    await expectSoundWhenCut("A.java", inFunction(code));
  });
});
