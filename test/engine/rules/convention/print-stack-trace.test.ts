import { ruleCases } from "../../../support/rule-cases.ts";
import { java } from "../in-function.ts";

ruleCases("print-stack-trace", {
  faulty: [["a handler", ...java("try { go(); } catch (IOException e) {\n»e.printStackTrace();\n}\nreturn null;")]],
  safe: [["a chosen writer", ...java("failure.printStackTrace(writer);\nreturn null;")]],
});
