import { describe, expect, it } from "vitest";
import { lowered, outline, parse } from "../../support/syntax.ts";
import { expectSoundWhenCut } from "../soundness.ts";

const DECLARATIONS = [
  ["package p", "namespace(name=p)"],
  [
    'import ("a/go-b/v2"; "gopkg.in/yaml.v3"; x "c"; . "d"; _ "e")',
    "import(module=a/go-b/v2, names=[* as b], modifiers=[implicit]); import(module=gopkg.in/yaml.v3, names=[* as yaml], modifiers=[implicit]); import(module=c, names=[* as x]); import(module=d, wildcard); import(module=e)",
  ],
  [
    "const (\nA Kind = iota\nB\n)",
    "assign(target=A, value=iota, declares, type=Kind, modifiers=[const]); assign(target=B, declares, type=Kind, modifiers=[const])",
  ],
  ["var a, b = f()", "assign(target=collection(items=[a, b]), value=call(callee=f), declares)"],
  [
    "type S[T any] struct { *B; p.C; a, b map[string][]T }",
    "class(id=S, flavor=struct, bases=[B, p.C], generics=[T<any>], members=[assign(target=a, declares, type=map<string, []<T>>), assign(target=b, declares, type=map<string, []<T>>)])",
  ],
  [
    "type I interface { io.Reader; M(a ...int) (int, error) }",
    "class(id=I, flavor=interface, bases=[io.Reader], members=[function(id=M, parameters=[parameter(target=a, type=[]<int>, gathers=positional)], returns=()<int, error>)])",
  ],
  ["type (A B; C = D)", "class(id=A, flavor=alias, bases=[B]); class(id=C, flavor=alias, bases=[D], modifiers=[same])"],
  [
    "func (s *S) M(a, b int) (n int) { return }",
    "function(id=M, receiver=parameter(target=s, type=S), parameters=[parameter(target=a, type=int), parameter(target=b, type=int)], returns=int, body={assign(target=n, declares, type=int, modifiers=[result]); jump(how=return)})",
  ],
];

const STATEMENTS = [
  ["a, b := x, y", "assign(target=collection(items=[a, b]), value=collection(items=[x, y]), declares)"],
  [
    "x := &p.T{a: 1}",
    "assign(target=x, value=unary(operator=&, operand=call(callee=p.T, args=[pair(key=a, value=1)], form=new)), declares)",
  ],
  [
    "x = []T{{a: 1}}",
    "assign(target=x, value=cast(value=collection(items=[call(callee=T, args=[pair(key=a, value=1)], form=new)]), type=[]<T>))",
  ],
  [
    "x = map[K]int{k(): 1}",
    "assign(target=x, value=cast(value=collection(items=[pair(value=other(type=keyed, children=[call(callee=k), 1]))]), type=map<K, int>))",
  ],
  ["for k := range m {}", "loop(variable=collection(items=[k]), iterable=m, body={})"],
  [
    "if x := f(); x {} else {}",
    "if(setup=assign(target=x, value=call(callee=f), declares), condition=x, consequence={}, alternative={})",
  ],
  [
    "switch v := x.(type) { case *A: v.M(); default: }",
    "switch(subject=assign(target=v, value=x, declares, modifiers=[pattern]), cases=[case(tests=[A], body=[assign(target=v, value=v, declares, type=A, modifiers=[pattern]), call(callee=v.M)]), case()])",
  ],
  [
    "switch { case f(x): g() }",
    "switch(cases=[case(tests=[other(type=compared, children=[call(callee=f, args=[x])])], body=[call(callee=g)])])",
  ],
  [
    "select { case v := <-c: }",
    "switch(cases=[case(tests=[assign(target=v, value=unary(operator=<-, operand=c), declares)])])",
  ],
  ["defer f(a...)", "unary(operator=defer, operand=call(callee=f, args=[unary(operator=..., operand=a)]))"],
  ["p.F[T](x)", "call(callee=p.F, args=[x])"],
  ["handlers[i](x)", "call(callee=index(object=handlers, index=i), args=[x])"],
  ["x = []byte(s)", "assign(target=x, value=cast(value=s, type=[]<byte>))"],
];

const inFunction = (code) => `func f() {\n${code}\n}`;

describe("lowering Go", () => {
  it.each(DECLARATIONS)("%j", async (code, expected) => {
    expect(await lowered("a.go", code)).toBe(expected);
    await expectSoundWhenCut("a.go", code);
  });

  it.each(STATEMENTS)("%j", async (code, expected) => {
    const { root, errors } = await parse("a.go", inFunction(code));
    expect(errors).toEqual([]);
    expect(root.statements[0].body.statements.map(outline).join("; ")).toBe(expected);
    await expectSoundWhenCut("a.go", inFunction(code));
  });
});
