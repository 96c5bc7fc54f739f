import { ruleCases } from "../../../support/rule-cases.ts";
import { ts } from "../in-function.ts";

ruleCases("var-declaration", {
  faulty: [
    ["a declaration", "a.js", "»var total = 0;"],
    ["a loop", ...ts("»for (var key in input) go(key);")],
  ],
  safe: [
    ["let and const", "a.js", "let a = 0;\nconst b = 1;"],
    ["a global's declaration", "a.ts", "declare global {\nvar cache: Cache;\n}"],
  ],
});
