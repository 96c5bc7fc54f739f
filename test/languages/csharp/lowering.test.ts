import { describe, expect, it } from "vitest";
import { lowered, outline, parse } from "../../support/syntax.ts";
import { expectSoundWhenCut } from "../soundness.ts";

const DECLARATIONS = [
  [
    "global using A.B; using static A.C; using X = A.D<int>;",
    "import(module=A.B, wildcard, modifiers=[global]); import(module=A.C, wildcard, modifiers=[static]); import(module=A, names=[D as X])",
  ],
  ["namespace A.B;", "namespace(name=A.B)"],
  [
    "[A(X = 1)] public class K<T>(int a) : S<T>(a), I where T : B {}",
    "class(id=K, flavor=class, bases=[S<T>, I], generics=[T<B>], members=[function(id=K, parameters=[parameter(target=a, type=int, modifiers=[field])], body={call(callee=super, args=[a])}, modifiers=[public, constructor])], modifiers=[public], decorators=[call(callee=A, args=[pair(key=X, value=1)])])",
  ],
  [
    "class K { public T P { get => G(); private set; } = new(); }",
    "class(id=K, flavor=class, members=[assign(target=P, value=call(callee=T, form=new), declares, type=T, modifiers=[public]), function(id=P, returns=T, body=call(callee=G), modifiers=[public, get])])",
  ],
  [
    "class K { K(int a = 1, params T[] r) : this(a) {} }",
    "class(id=K, flavor=class, members=[function(id=K, parameters=[parameter(target=a, type=int, fallback=1, optional), parameter(target=r, type=[]<T>, gathers=positional)], body={call(callee=this, args=[a])}, modifiers=[constructor])])",
  ],
  [
    "static class K { static T? M(this A a) => G(); }",
    "class(id=K, flavor=class, members=[function(id=M, parameters=[parameter(target=a, type=A, modifiers=[this])], returns=T, body=call(callee=G), modifiers=[static])], modifiers=[static])",
  ],
];

const STATEMENTS = [
  [
    "var x = new A.T<int>(1) { B = 2 };",
    "assign(target=x, value=call(callee=A.T, args=[1, collection(items=[pair(key=B, value=2)])], form=new), declares)",
  ],
  [
    "a?.B<T>(this, n: 1, out var o);",
    "call(callee=a.B, args=[this, pair(key=n, value=1), assign(target=o, declares, modifiers=[pattern])])",
  ],
  ["base.M(this[0]);", "call(callee=super.M, args=[index(object=this, index=0)])"],
  [
    "if (x is not T t || y is null) {}",
    "if(condition=binary(operator=||, left=unary(operator=!, operand=assign(target=t, value=x, declares, type=T, modifiers=[pattern])), right=binary(operator===, left=y, right=null)), consequence={})",
  ],
  ["foreach (T t in ts) {}", "loop(variable=assign(target=t, declares, type=T), iterable=ts, body={})"],
  [
    "y = x switch { T t when t.Ok => 1, _ => 2 };",
    "assign(target=y, value=switch(subject=x, cases=[case(tests=[assign(target=t, declares, type=T, modifiers=[pattern]), other(type=guard, children=[t.Ok])], body=[1]), case(body=[2])]))",
  ],
  ["using (var r = G()) {}", "try(resources=[assign(target=r, value=call(callee=G), declares)], body={})"],
  [
    "try {} catch (E e) when (G()) {}",
    "try(body={}, handlers=[handler(types=[E], variable=e, filter=call(callee=G))])",
  ],
  ['x = $"a {b,1:c}" + @"d";', 'assign(target=x, value=binary(operator=+, left=template(parts=["a ", b]), right="d"))'],
  [
    "x = new { A = 1, b.C };",
    "assign(target=x, value=collection(items=[pair(key=A, value=1), pair(key=C, value=b.C)]))",
  ],
  [
    "x = from a in b select a.C();",
    "assign(target=x, value=loop(head=[assign(target=a, value=index(object=b), declares)], body=other(type=select_clause, children=[call(callee=a.C)])))",
  ],
  ["#if A\nG();\n#else\nH();\n#endif", "call(callee=G); call(callee=H)"],
];

const inFunction = (code) => `class K { void F() {\n${code}\n} }`;

describe("lowering C#", () => {
  it.each(DECLARATIONS)("%j", async (code, expected) => {
    expect(await lowered("A.cs", code)).toBe(expected);
    await expectSoundWhenCut("A.cs", code);
  });

  it.each(STATEMENTS)("%j", async (code, expected) => {
    const { root, errors } = await parse("A.cs", inFunction(code));
    expect(errors).toEqual([]);
    expect(root.statements[0].members[0].body.statements.map(outline).join("; ")).toBe(expected);
    await expectSoundWhenCut("A.cs", inFunction(code));
  });
});

it.each([
  "var a = b\n#if NET8\n  .C()\n#else\n  .D()\n#endif\n  .E();",
  "F(a,\n#if NET8\n  b\n#else\n  c\n#endif\n);",
  "var a = new[] {\n#if DEBUG\n  1,\n#endif\n  2 };",
  "#if A\nif (a) {\n#else\nif (b) {\n#endif\n}",
])("reads an #if that cuts through %s", async (code) => {
  expect((await parse("a.cs", `class A { void F() {\n${code}\n} }`)).errors).toEqual([]);
});
