import { describe, expect, it } from "vitest";
import { lowered, outline, parse } from "../../support/syntax.ts";
import { expectSoundWhenCut } from "../soundness.ts";

const DECLARATIONS = [
  [
    "pub use crate::a::{self, b as c, d::*};",
    "import(module=crate, names=[a], modifiers=[export]); import(module=crate.a, names=[b as c], modifiers=[export]); import(module=crate.a.d, wildcard, modifiers=[export])",
  ],
  [
    "#[cfg(test)] mod tests {} pub(crate) mod m;",
    "namespace(name=tests, modifiers=[test]); namespace(name=m, modifiers=[pub(crate)])",
  ],
  [
    "#[derive(A)] pub struct S<T: A>(pub T) where T: B;",
    "class(id=S, flavor=struct, generics=[T<A, B>], members=[assign(target=0, declares, type=T, modifiers=[pub])], modifiers=[pub], decorators=[call(callee=derive, args=[A])])",
  ],
  [
    "enum E { A, B(X) }",
    "class(id=E, flavor=enum, members=[assign(target=A, declares, modifiers=[variant]), assign(target=B, declares, type=()<X>, modifiers=[variant])])",
  ],
  [
    "impl<T> a::Tr for S<T> { pub async fn f(&self, a: &impl A) -> Box<dyn B> {} }",
    "class(id=S, flavor=impl, bases=[a.Tr], generics=[T], members=[function(id=f, receiver=parameter(target=this, type=Self, modifiers=[&]), parameters=[parameter(target=a, type=A)], returns=Box<B>, body={}, modifiers=[pub, async])])",
  ],
  ["impl S { getters!(a, b); }", "class(id=S, flavor=impl, members=[call(callee=getters!, args=[a, b])])"],
  [
    "macro_rules! m { ($a:expr) => { f($a) }; }",
    "function(id=m!, parameters=[parameter(target=_, gathers=positional)], body={call(callee=f, args=[$a])}, modifiers=[macro])",
  ],
];

const STATEMENTS = [
  [
    "let x: T = a::b::<U>(self.y).await?;",
    "assign(target=x, value=unary(operator=?, operand=unary(operator=await, operand=call(callee=a.b, args=[this.y]))), declares, type=T)",
  ],
  [
    "let Some(x) = y else { return };",
    "assign(target=call(callee=Some, args=[x]), value=y, declares); if(condition=other(type=mismatch), consequence={jump(how=return)})",
  ],
  [
    "if let (_, Ok(x)) = y {}",
    "if(condition=assign(target=collection(items=[other(type=hole), call(callee=Ok, args=[x])]), value=y, declares, modifiers=[pattern]), consequence={})",
  ],
  [
    "match x { A::B | None => 1, S { a, .. } if g(a) => 2, n => 3, _ => 4 }",
    "switch(subject=x, cases=[case(tests=[A.B, None], body=[1]), case(tests=[call(callee=S, args=[pair(key=a, value=a)], form=new), other(type=guard, children=[call(callee=g, args=[a])])], body=[2]), case(tests=[assign(target=n, declares, modifiers=[pattern])], body=[3]), case(body=[4])])",
  ],
  [
    "S { a, b: 1, ..c };",
    "call(callee=S, args=[pair(key=a, value=a), pair(key=b, value=1), unary(operator=..., operand=c)], form=new)",
  ],
  [
    'format!("{a} {}", b.c(), a = 1 + 2);',
    'call(callee=format!, args=["{a} {}", call(callee=b.c), pair(key=a, value=binary(operator=+, left=1, right=2))])',
  ],
  ["vec![g(); n];", "call(callee=vec!, args=[call(callee=g), n])"],
  [
    "sqlx::query!(r#\"a ]\"#, ']', vec![x]);",
    'call(callee=sqlx.query!, args=["a ]", "]", call(callee=vec!, args=[x])])',
  ],
  ["if !(a) {}", "if(condition=unary(operator=!, operand=a), consequence={})"],
  ["matches!(a.b(), Some(_));", "call(callee=matches!, args=[call(callee=a.b), call(callee=Some)])"],
  [
    'json!({ "a": b::c::<T>(1).d(), "e": T::default() });',
    'call(callee=json!, args=[other(type=tokens, children=[other(type=tokens, children=["a", call(callee=call(callee=b.c, args=[1]).d)]), other(type=tokens, children=["e", call(callee=T.default)])])])',
  ],
  [
    'info!(%a, b = ?c.d(), "e");',
    'call(callee=info!, args=[a, other(type=tokens, children=[b, call(callee=c.d)]), "e"])',
  ],
];

const inFunction = (code) => `fn f() {\n${code}\n}`;

describe("lowering Rust", () => {
  it.each(DECLARATIONS)("%j", async (code, expected) => {
    expect(await lowered("a.rs", code)).toBe(expected);
    await expectSoundWhenCut("a.rs", code);
  });

  it.each(STATEMENTS)("%j", async (code, expected) => {
    const { root, errors } = await parse("a.rs", inFunction(code));
    expect(errors).toEqual([]);
    expect(root.statements[0].body.statements.map(outline).join("; ")).toBe(expected);
    await expectSoundWhenCut("a.rs", inFunction(code));
  });
});
