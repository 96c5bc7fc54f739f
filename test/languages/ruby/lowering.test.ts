import { describe, expect, it } from "vitest";
import { lowered } from "../../support/syntax.ts";
import { expectSoundWhenCut } from "../soundness.ts";

const CASES = [
  ['require "a"; require_relative "b"', "import(module=a); import(module=b, modifiers=[relative])"],
  [
    "class A::K < S\n include M\n def initialize(a, b: 1, &c); end\n private\n def d; end\nend",
    "class(id=A.K, flavor=class, bases=[S, M], members=[function(id=initialize, parameters=[parameter(target=a), parameter(target=b, fallback=1, optional, modifiers=[keyword-only]), parameter(target=c, optional, modifiers=[block])], body={}, modifiers=[constructor]), function(id=d, body={}, modifiers=[private])])",
  ],
  [
    "class K\n class << self\n def a; end\n end\n def self.b; end\n def c; end\n protected :c\nend",
    "class(id=K, flavor=class, members=[function(id=a, body={}, modifiers=[static]), function(id=b, body={}, modifiers=[static]), function(id=c, body={}, modifiers=[protected])])",
  ],
  [
    "class K < Struct.new(:a); end",
    'class(id=K, flavor=class, bases=[Struct], members=[call(callee=Struct.new, args=["a"])])',
  ],
  [
    "@a = A::B.new; self.b ||= c.d",
    "assign(target=this.@a, value=call(callee=A.B.new)); assign(target=this.b, value=call(callee=c.d), operator=||=)",
  ],
  [
    "a.each(b: 1) { |x| x << 1 }",
    "call(callee=a.each, args=[pair(key=b, value=1), function(parameters=[parameter(target=x)], body={binary(operator=<<, left=x, right=1)}, modifiers=[block])])",
  ],
  [
    "f(<<~A, <<~B).g\n a #{b}\nA\n c\nB",
    'call(callee=call(callee=f, args=[template(parts=["\\n a ", b, "\\n"]), "\\n c\\n"]).g)',
  ],
  ["f(<<~A,\n a\nA\n 2)", 'call(callee=f, args=["\\n a\\n", 2])'],
  [
    "def f\n a\nrescue A, B => e\n raise\nensure\n b\nend",
    "function(id=f, body={try(body={a}, handlers=[handler(types=[A, B], variable=e, body=[jump(how=throw)])], finalizer={b})})",
  ],
  ["x = a rescue nil", "assign(target=x, value=try(body=a, handlers=[handler(body=[nil])]))"],
  [
    'raise A, "b" unless c',
    'if(condition=unary(operator=!, operand=c), consequence=jump(how=throw, value=collection(items=[A, "b"])))',
  ],
  [
    "if a then 1 elsif b then 2 else 3 end",
    "if(condition=a, consequence={1}, alternative=if(condition=b, consequence={2}, alternative={3}))",
  ],
  [
    "case a when 1, f(b) then 2 else 3 end",
    "switch(subject=a, cases=[case(tests=[1, other(type=compared, children=[call(callee=f, args=[b])])], body=[2]), case(body=[3])])",
  ],
  [
    "case a\nin [x] if x then 1\nend",
    "switch(subject=a, cases=[case(tests=[collection(items=[x]), other(type=guard, children=[x])], body=[1])])",
  ],
  ["`ls #{a}`", 'call(callee=`, args=[template(parts=["ls ", a])])'],
];

describe("lowering Ruby", () => {
  it.each(CASES)("%j", async (code, expected) => {
    expect(await lowered("a.rb", code)).toBe(expected);
    await expectSoundWhenCut("a.rb", code);
  });
});
