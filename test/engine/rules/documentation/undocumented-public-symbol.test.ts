import { ruleCases } from "../../../support/rule-cases.ts";

ruleCases("undocumented-public-symbol", {
  faulty: [
    [
      "a function",
      "a.ts",
      "/** A. */\nexport function a() {}\n/** B. */\nexport const b = () => 1;\n»export function c() {}",
    ],
    ["a function", "a.py", 'def a():\n    """A."""\ndef b():\n    """B."""\n»def c():\n    pass'],
    ["an exported name", "a.go", "package a\n// A is one.\ntype A int\n»func B() {}"],
    [
      "a method",
      "A.java",
      "public class A {\n/** A. */\n@Deprecated\npublic void a() {}\n/** B. */\npublic void b() {}\n»public void c() {}\n}",
    ],
    ["what the crate demands", "src/lib.rs", "#![deny(missing_docs)]\n»pub fn a() {}"],
    ["a type", "src/a.rs", "/// A.\n#[derive(Debug)]\npub struct A;\n/// B.\npub struct B;\n»pub struct C;"],
    [
      "a method",
      "A.cs",
      "public class A {\n/// A.\npublic void B() {}\n/// B.\npublic void C() {}\n»public void D() {}\n}",
    ],
    ["a function", "a.php", "<?php\n/** A. */\nfunction a() {}\n/** B. */\nfunction b() {}\n»function c() {}"],
    ["a method", "a.rb", "# A.\ndef a; end\n# B.\ndef b; end\n»def c; end"],
  ],
  safe: [
    ["a file with no documentation", "a.ts", "export function a() {}\nexport function b() {}"],
    ["a private function", "a.go", "package a\n// A is one.\ntype A int\nfunc b() {}"],
    [
      "an override and an overload",
      "A.java",
      "public class A {\n/** A. */\npublic void a() {}\n/** B. */\npublic void b() {}\npublic void b(int c) {}\n@Override\npublic void run() {}\n}",
    ],
  ],
});
