import { ruleCases } from "../../../support/rule-cases.ts";

ruleCases("skipped-test", {
  faulty: [
    ["skip", "a.test.ts", '»it.skip("adds", () => {});\n»xdescribe("sums", () => {});'],
    ["a reason with no ticket", "test_a.py", '»@pytest.mark.skip(reason="flaky")\ndef test_a():\n    assert a'],
    ["a bare skip", "a_test.go", 'package a\nfunc TestA(t *testing.T) {\n»t.Skip("broken")\n}'],
    ["an annotation", "SumTest.java", "class ATest {\n»@Disabled\n@Test void a() {}\n}"],
    ["a test in a source file", "src/a.rs", "#[test]\n»#[ignore]\nfn a() {}"],
    ["an option", "SumTests.cs", 'class ATests {\n»[Fact(Skip = "later")]\nvoid A() {}\n}'],
    ["a call", "SumTest.php", "<?php\nclass ATest { function testA() {\n»$this->markTestSkipped();\n} }"],
    ["a bare word", "spec/a_spec.rb", 'it "adds" do\n»skip\ngo\nend'],
  ],
  safe: [
    ["a condition", "a.test.ts", 'test("a", () => { test.skip(isMac, "no"); });\nit.skipIf(ci)("b", () => {});'],
    ["a ticket", "a.test.ts", '// Broken until SHOP-12.\nit.skip("adds", () => {});'],
    [
      "a condition",
      "test_a.py",
      '@pytest.mark.skipif(WIN, reason="paths")\ndef test_a():\n    if not db:\n        pytest.skip("no db")',
    ],
    ["a condition", "a_test.go", "package a\nfunc TestA(t *testing.T) {\nif testing.Short() {\nt.Skip()\n}\n}"],
    ["an iterator's skip", "src/a.rs", "#[test]\n#[cfg_attr(miri, ignore)]\nfn a() { v.iter().skip(1); }"],
    ["a condition", "spec/a_spec.rb", 'it "adds" do\nskip "no db" unless db\nend'],
  ],
});
