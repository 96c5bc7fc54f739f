import { describe, expect, it } from "vitest";
import { lowered } from "../../support/syntax.ts";
import { expectSoundWhenCut } from "../soundness.ts";

const CASES = [
  [
    "namespace A\\B; use A\\C, \\D as E; use function A\\{f, g};",
    "namespace(name=A.B); import(module=A, names=[C]); import(module=D, names=[* as E]); import(module=A, names=[f], modifiers=[function]); import(module=A, names=[g], modifiers=[function])",
  ],
  [
    "#[A(1)] final class K extends \\A\\S implements I { use T; private ?B $a = null; const C = 1; }",
    "class(id=K, flavor=class, bases=[.A.S, I, T], members=[assign(target=a, value=null, declares, type=B, modifiers=[private]), assign(target=C, value=1, declares, modifiers=[const])], modifiers=[final], decorators=[call(callee=A, args=[1])])",
  ],
  [
    "class K { function __construct(private A|B $a, int ...$b) { parent::__construct(); } }",
    "class(id=K, flavor=class, members=[function(id=__construct, parameters=[parameter(target=$a, type=|<A, B>, modifiers=[private, field]), parameter(target=$b, type=[]<int>, gathers=positional)], body={call(callee=super.__construct)}, modifiers=[constructor])])",
  ],
  [
    "$this->a?->b(x: 1); self::$c; static::d(); $e->$f();",
    "call(callee=this.a.b, args=[pair(key=x, value=1)]); this.c; call(callee=this.d); call(callee=index(object=$e, index=$f))",
  ],
  ["new \\A\\B($a);", "call(callee=A.B, args=[$a], form=new)"],
  [
    "$a .= 'b' . \"c $d[k] {$e->f()}\";",
    'assign(target=$a, value=binary(operator=+, left="b", right=template(parts=["c ", index(object=$d, index="k"), " ", call(callee=$e.f)])), operator=+=)',
  ],
  ["$a = <<<X\nb $c\nd\nX;", 'assign(target=$a, value=template(parts=["b ", $c, "\\n", "d"]))'],
  ["`ls $a`;", 'call(callee=`, args=[template(parts=["ls ", $a])])'],
  [
    "echo 1, 2; require_once 'a'; die;",
    'call(callee=echo, args=[1, 2]); call(callee=require_once, args=["a"]); call(callee=die)',
  ],
  [
    "[, $b] = ['k' => $c];",
    "assign(target=collection(items=[other(type=hole), $b]), value=collection(items=[pair(key=k, value=$c)]))",
  ],
  [
    "if ($a) {} elseif ($b ?: $c) {} else {}",
    "if(condition=$a, consequence={}, alternative=if(condition=binary(operator=||, left=$b, right=$c), consequence={}, alternative={}))",
  ],
  ["foreach ($a as $k => $v) {}", "loop(variable=collection(items=[$k, $v]), iterable=$a, body={})"],
  [
    "match ($a) { 1, 2 => 3, default => throw $e };",
    "switch(subject=$a, cases=[case(tests=[1, 2], body=[3]), case(body=[jump(how=throw, value=$e)])])",
  ],
  ["try {} catch (A|B $e) {}", "try(body={}, handlers=[handler(types=[A, B], variable=$e)])"],
  ["?><p><?= $a ?></p>", "call(callee=echo, args=[$a])"],
];

describe("lowering PHP", () => {
  it.each(CASES)("%j", async (code, expected) => {
    expect(await lowered("a.php", `<?php ${code}`)).toBe(expected);
    await expectSoundWhenCut("a.php", `<?php ${code}`);
  });
});
