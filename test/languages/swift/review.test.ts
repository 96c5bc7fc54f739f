import { expect, test } from "vitest";
import { lowered } from "../../support/syntax.ts";
import { reviewsAs, reviewsHunksAs } from "../reviews.ts";
import { expectSoundWhenCut } from "../soundness.ts";

test.each([
  ["a + b.c(d: nil)", "binary(operator=+, left=a, right=call(callee=b.c, args=[pair(key=d, value=nil)]))"],
  ['f(#"a"b"#, "c \\(d)")', 'call(callee=f, args=["a\\"b", template(parts=["c ", d])])'],
  [
    "guard let a = b else { return }",
    "if(condition=unary(operator=!, operand=assign(target=a, value=b, declares, modifiers=[pattern])), consequence={jump(how=return)})",
  ],
  [
    "struct A: B { var c: Int { 1 } }",
    "class(id=A, flavor=struct, bases=[B], members=[function(id=c, returns=Int, body={1}, modifiers=[get])])",
  ],
])("%s", async (code, expected) => {
  expect(await lowered("a.swift", code)).toBe(expected);
  await expectSoundWhenCut("a.swift", code);
});

reviewsAs("Sources/A.swift", [
  [
    "command-injection",
    `func a(name: String) {\n  let p = Process()\n  p.executableURL = URL(fileURLWithPath: "/bin/sh")\n  p.arguments = ["-c", "tar xf \\(name)"]\n}\n`,
  ],
  [
    "",
    `func a(name: String) {\n  let p = Process()\n  p.launchPath = "/usr/bin/tar"\n  p.arguments = ["-c", name]\n}\n`,
  ],
  ["swallowed-error", "func a() {\n  do {\n    try save()\n  } catch {\n  }\n}"],
  ["", "func a() {\n  do {\n    try save()\n  } catch is CancellationError {\n  }\n}"],
  ["self-comparison", "func same(lhs: A, rhs: A) -> Bool {\n  return lhs.id == lhs.id\n}"],
  ["unreachable-code", "func a() -> Int {\n  return 1\n  save()\n}"],
  ["", "func a() -> Int {\n#if os(iOS)\n  return 1\n#else\n  return 2\n#endif\n}"],
  ["weak-crypto", "func hashPassword(password: String) -> Digest {\n  Insecure.MD5.hash(data: Data(password.utf8))\n}"],
  ["weak-crypto", "func digest(of password: String) -> Digest {\n  Insecure.MD5.hash(data: Data(password.utf8))\n}"],
  ["tls-verification-off", "func a(t: SecTrust) {\n  done(.useCredential, URLCredential(trust: t))\n}"],
  [
    "",
    "func a(t: SecTrust) {\n  guard SecTrustEvaluateWithError(t, nil) else { return }\n  done(.useCredential, URLCredential(trust: t))\n}",
  ],
  ["blocking-in-async", "func a() async {\n  Thread.sleep(forTimeInterval: 1)\n}"],
  [
    "sql-injection",
    `func a(req: Request) {\n  guard let q = req.parameters.get("q") else { return }\n  sqlite3_exec(db, "DELETE FROM a WHERE b = '\\(q)'", nil, nil, nil)\n}`,
  ],
]);

reviewsHunksAs("Sources/A.swift", [
  [
    "swallowed-error",
    "         do {\n             try save()\n+        } catch {\n+        }\n     }\n \n     func next(\n         a: Int,",
  ],
  ["", "         case .a:\n+            b()\n         default:\n             c()\n         }"],
]);
