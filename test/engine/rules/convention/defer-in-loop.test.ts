import { ruleCases } from "../../../support/rule-cases.ts";
import { go } from "../in-function.ts";

ruleCases("defer-in-loop", {
  faulty: [["a file for each pass", ...go("for _, f := range s.files {\n»defer f.Close()\n}\nreturn nil")]],
  safe: [
    ["a closure", ...go("for _, f := range s.files {\nfunc() { defer f.Close() }()\n}\nreturn nil")],
    ["the last pass", ...go("for {\nif s.ok() {\ndefer s.Close()\nreturn nil\n}\n}")],
  ],
});
