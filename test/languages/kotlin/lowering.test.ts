import { expect, test } from "vitest";
import { lowered, parse } from "../../support/syntax.ts";
import { expectSoundWhenCut } from "../soundness.ts";

const CASES = [
  ["!a.b()", "unary(operator=!, operand=call(callee=a.b))"],
  ["a.f<B>(c)", "call(callee=a.f, args=[c])"],
  ['"a $b.c ${d} \\$e"', 'template(parts=["a ", b, ".c ", d, " \\\\$e"])'],
  ['$$"${a} $$b"', 'template(parts=["${a} ", b])'],
  [
    "f(a = 1) { it }",
    "call(callee=f, args=[pair(key=a, value=1), function(parameters=[parameter(target=it)], body={it}, modifiers=[trailing])])",
  ],
  ['@A("b")\nclass C', 'class(id=C, flavor=class, decorators=[call(callee=A, args=["b"])])'],
  [
    "class A { companion object { val b = 1 } }",
    "class(id=A, flavor=class, members=[assign(target=b, value=1, declares, modifiers=[static])])",
  ],
  [
    "val A.b get() = 1",
    "function(id=b, receiver=parameter(target=this, type=A, modifiers=[this]), body=1, modifiers=[get])",
  ],
];

test.each(CASES)("%s", async (code, expected) => {
  expect(await lowered("a.kt", code)).toBe(expected);
  await expectSoundWhenCut("a.kt", code);
});

test.each([
  "when (a) {\n  is B if c -> 1\n}",
  "@A(b = [])\nannotation class C",
  'val a = """^"b"$"""',
  "fun a(in1: B) {\n  in1.c()\n  open(d)\n  set = 1\n}",
  "context(a: B) fun c() {}",
  'fun Route.a() {\n  val b = B()\n  get("/c") { d() }\n  val e = 1\n  set(e, b)\n}',
  "class A {\n  val a: Flow<B>\n    field = make(1)\n}",
  "fun a(b: Map<\n  @C(d = E)\n  F,\n  @G @H\n  I,\n>) {}",
])("%s parses", async (code) => {
  expect((await parse("a.kt", code)).errors).toEqual([]);
});
