import { ruleCases } from "../../../support/rule-cases.ts";
import { rs } from "../in-function.ts";

ruleCases("unexplained-unsafe", {
  faulty: [
    ["a block", ...rs("»let byte = unsafe { *given.ptr };\nOk(())")],
    ["an impl", "src/a.rs", "»unsafe impl Send for A {}"],
  ],
  safe: [
    [
      "a long comment",
      ...rs("// SAFETY: the pointer\n// is valid\n// and aligned.\nlet byte = unsafe { *given.ptr };\nOk(())"),
    ],
    [
      "a comment above the statement",
      ...rs("// SAFETY: it is valid.\nuse_all(\n1,\n2,\nunsafe { *given.ptr },\n);\nOk(())"),
    ],
  ],
});
