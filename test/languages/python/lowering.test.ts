import { describe, expect, it } from "vitest";
import { lowered, parse } from "../../support/syntax.ts";
import { expectSoundWhenCut } from "../soundness.ts";

const CASES = [
  [
    "import a.b\nfrom .c import d as e",
    "import(module=a.b, names=[* as a], modifiers=[root]); import(module=.c, names=[d as e])",
  ],
  [
    "@a.b(1)\nclass K(S):\n  def __init__(self, a: list[T] = None, *, b): return",
    "class(id=K, flavor=class, bases=[S], members=[function(id=__init__, parameters=[parameter(target=self), parameter(target=a, type=list<T>, fallback=None, optional), parameter(target=b, modifiers=[keyword-only])], body={jump(how=return)}, modifiers=[constructor])], decorators=[call(callee=a.b, args=[1])])",
  ],
  ['x = f"a {b}" "c"', 'assign(target=x, value=template(parts=["a ", b, "c"]))'],
  [
    "x = {k(): a[b, c()]}",
    "assign(target=x, value=collection(items=[pair(value=other(type=keyed, children=[call(callee=k), index(object=a, index=collection(items=[b, call(callee=c)]))]))]))",
  ],
  [
    "x = [f(a) for a in b if a]",
    "assign(target=x, value=loop(variable=a, iterable=b, body=if(condition=a, consequence=call(callee=f, args=[a]))))",
  ],
  [
    "if a: 1\nelif b is not None: 2\nelse: 3",
    "if(condition=a, consequence={1}, alternative=if(condition=binary(operator=!=, left=b, right=None), consequence={2}, alternative={3}))",
  ],
  ["with f() as a: 1", "try(resources=[assign(target=a, value=call(callee=f))], body={1})"],
  [
    "try: 1\nexcept (A, B) as e: raise",
    "try(body={1}, handlers=[handler(types=[A, B], variable=e, body=[jump(how=throw)])])",
  ],
];

describe("lowering Python", () => {
  it.each(CASES)("%j", async (code, expected) => {
    expect(await lowered("a.py", code)).toBe(expected);
    await expectSoundWhenCut("a.py", code);
  });
});

it.each([
  "class Box[T = int, *Ts = *tuple[int, str]]: pass",
  "def f[T: (int, str) = str, **P = [int]](a=1): pass",
  "type Pair[\n    T = dict[str, int],\n] = tuple[T, T]",
])("reads the defaults of type parameters in %s", async (code) => {
  expect((await parse("a.py", code)).errors).toEqual([]);
});
