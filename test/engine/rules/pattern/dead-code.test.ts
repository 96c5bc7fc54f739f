import { changeCases } from "../../../support/change-cases.ts";

const GO = {
  "a.go": "package a\n\nfunc Run() int {\n\treturn helper()\n}\n",
  "b.go": "package a\n\nfunc helper() int { return 1 }\n",
};
const OTHER = { "README.md": "Hello\n" };

changeCases("dead-code", {
  faulty: [
    [
      "a private function that is never used",
      OTHER,
      { "a.ts": "export const a = 1;\nfunction spare() {}\n" },
      { line: 2, severity: "Low", lean_tag: "delete", clean_code_id: "F4" },
    ],
    [
      "a function that loses its last call",
      GO,
      { "a.go": GO["a.go"].replace("helper()", "2") },
      { file: "a.go", line: 4, title: "`helper` loses its last use" },
    ],
    [
      "a guard, without the tag that says to delete it",
      OTHER,
      { "a.py": "def _validate_order():\n    pass\n" },
      { line: 1 },
    ],
  ],
  safe: [
    ["an export", OTHER, { "a.ts": "export function spare() {}\n" }],
    ["a function that is passed as a value", OTHER, { "a.ts": "function step() {}\nexport const steps = [step];\n" }],
    [
      "a method that is named by a symbol",
      OTHER,
      { "a.rb": "class A\n  before_save :tidy\n  private\n  def tidy; end\nend\n" },
    ],
    ["a function that a template names", { "page.html": "{{ _total() }}\n" }, { "a.py": "def _total():\n    pass\n" }],
    ["a named callback", OTHER, { "a.ts": "export const a = 1;\nsetTimeout(function tick() {});\n" }],
    ["a decorated function", OTHER, { "a.py": "@register\ndef _hook():\n    pass\n" }],
  ],
});
