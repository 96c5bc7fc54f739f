import { ruleCases } from "../../../support/rule-cases.ts";

ruleCases("borrowed-container", {
  faulty: [
    ["a Vec", "src/a.rs", "»fn f(ids: &Vec<u8>) {}", { title: "`ids: &Vec<u8>` could take `&[u8]`" }],
    ["a String", "src/a.rs", "»fn f(name: &String) {}"],
  ],
  safe: [
    ["what must grow", "src/a.rs", "fn f(ids: &mut Vec<u8>) {}"],
    ["a trait's signature", "src/a.rs", "impl From<&String> for A { fn from(name: &String) -> A { A } }"],
  ],
});
