import { expect, test } from "vitest";
import { hunk } from "../../../support/diffs.ts";
import { linesReported, ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";
import { py, ts } from "../in-function.ts";

ruleCases("naming", {
  faulty: [
    ["a function", "a.ts", "»function load_user() {}", { suggested_fix: "Rename it to `loadUser`." }],
    ["a variable", ...py("»userCount = 1\nuserCount = 2"), { suggested_fix: "Rename it to `user_count`." }],
    ["a constant", "a.go", "package a\n»const MAX_SIZE = 1", { suggested_fix: "Rename it to `MaxSize`." }],
    ["a type", "A.java", "»class order_line {}"],
    ["a function", "src/a.rs", "»fn loadUser() {}"],
    ["a method", "A.cs", "class A {\n»public void loadUser() {}\n}"],
    ["a method", "a.php", "<?php\nclass A {\n»function load_user() {}\n}"],
    ["a method", "a.rb", "»def isReady?\n  true\nend", { suggested_fix: "Rename it to `is_ready?`." }],
  ],
  safe: [
    ["components and constants", "a.tsx", "const MAX_SIZE = 1;\nfunction UserCard() {}\nconst _private$ = 1;"],
    ["names from outside data", ...ts("const { user_id } = input;\nconst created_at = now();\nsave({ created_at });")],
    ["a library's hook", "a.py", "class A(QWidget):\n    def paintEvent(self): pass"],
    ["an operator", "a.rb", "def <=>(other)\n  0\nend"],
    ["an event handler", "A.cs", "class A { void save_Click() {} }"],
  ],
});

test("a file keeps its own style", async () => {
  const report = await review(hunk("a.js", " function load_user() {}\n+function load_team() {}"));
  expect(linesReported(report, "naming")).toEqual([]);
});
