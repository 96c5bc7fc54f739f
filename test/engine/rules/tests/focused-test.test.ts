import { ruleCases } from "../../../support/rule-cases.ts";

ruleCases("focused-test", {
  faulty: [
    [
      "only",
      "a.test.ts",
      '»it.only("adds", () => {\nexpect(1).toBe(1);\n});',
      { severity: "High", replacement: { text: 'it("adds", () => {' } },
    ],
    ["a table", "a.test.ts", '»test.only.each([1])("adds", (n) => {});'],
    [
      "a prefix",
      "a.spec.js",
      '»fdescribe("sums", () => {});',
      { replacement: { text: 'describe("sums", () => {});' } },
    ],
    ["an option", "a.test.js", '»test("adds", { only: true }, () => {});'],
    ["a mark", "test_a.py", "»@pytest.mark.only\ndef test_a():\n    assert a"],
    ["Ginkgo", "a_test.go", 'package a\n»var _ = FDescribe("sums", func() {})'],
    ["Pest", "tests/ATest.php", "<?php\nit('adds', function () {\n»})->only();"],
    ["metadata", "spec/a_spec.rb", 'describe A do\n»it "adds", :focus do\nend\nend'],
  ],
  safe: [
    [
      "other uses of the words",
      "a.test.ts",
      'it("is it.only", () => { model.fit(rows); fit(rows, 2); query.only("id"); });',
    ],
    ["a field called focus", "spec/a_spec.rb", 'it "adds" do\nbuild(:input, focus: true)\nend'],
  ],
});
