import { expect, test } from "vitest";
import { hunk } from "../../../support/diffs.ts";
import { ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";

ruleCases("test-without-assertion", {
  faulty: [
    ["no matcher", "a.test.ts", '»it("adds", () => {\nexpect(add(1, 2));\n});'],
    ["a bare comparison", "test_a.py", "»def test_adds():\n    add(1, 2) == 3"],
    ["a log", "a_test.go", "package a\n»func TestAdd(t *testing.T) {\nt.Log(Add(1, 2))\n}"],
    [
      "a stub",
      "SumTest.java",
      "class ATest {\n@Test\n»void adds() { when(m.a()).thenReturn(1); sums.verifyTotal(1); }\n}",
    ],
    [
      "a print",
      "src/a.rs",
      '#[cfg(test)]\nmod tests {\n#[test]\n»fn adds() { let n = add(1).unwrap(); println!("{n}"); }\n}',
    ],
    ["a call", "SumTests.cs", "class ATests {\n[Fact]\n»public void Adds() { var n = Sums.Add(1); }\n}"],
    ["a call", "SumTest.php", "<?php\nclass ATest {\n»public function testAdds() { add(1); }\n}"],
    ["a stub", "spec/a_spec.rb", '»it "adds" do\nallow(m).to receive(:a)\nadd(1)\nend'],
  ],
  safe: [
    ["a helper", "a.test.ts", 'const same = (a, b) => expect(a).toBe(b);\nit("adds", () => { same(add(1), 1); });'],
    ["a request's own checks", "a.test.js", 'it("serves", () => request(app).get("/").expect(200));'],
    [
      "an expected error",
      "test_a.py",
      "def test_a():\n    with pytest.raises(E):\n        add()\ndef test_b(m):\n    m.assert_called_once()",
    ],
    ["a helper that is given t", "a_test.go", "package a\nfunc TestAdd(t *testing.T) {\ngolden(t, Add(1))\n}"],
    [
      "mocks and expected errors",
      "SumTest.java",
      "class ATest {\n@Test void a() { verify(m).a(); }\n@Test(expected = E.class) void b() { add(); }\n}",
    ],
    ["a panic", "src/a.rs", "#[test]\n#[should_panic]\nfn adds() { add(1); }"],
    [
      "a mock",
      "SumTests.cs",
      "class ATests {\n[Fact] void A() { m.Verify(x => x.A()); }\n[Fact] void B() { n.Should().Be(1); }\n}",
    ],
    [
      "an expected error",
      "SumTest.php",
      "<?php\nclass ATest { function testA() { $this->expectException(E::class); add(); } }",
    ],
    [
      "a name that says so",
      "spec/a_spec.rb",
      'it "does not raise" do\nadd(1)\nend\nit("adds") { expect { add }.to change(A, :n) }',
    ],
  ],
});

test.each([
  ["test_a.py", "+def test_a():\n+    n = add(1)"],
  ["a.test.ts", '+it("adds", () => {\n   add(1);'],
])("what a hunk may have cut off is not called missing (%s)", async (path, text) => {
  const { findings } = await review(hunk(path, text, 20));
  expect(findings.filter(({ rule }) => rule === "test-without-assertion")).toEqual([]);
});
