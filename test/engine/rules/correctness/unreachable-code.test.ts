import { expect, test } from "vitest";
import { hunk } from "../../../support/diffs.ts";
import { ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";
import { cs, go, java, php, py, rb, rs, ts } from "../in-function.ts";

ruleCases("unreachable-code", {
  faulty: [
    [
      "a spare return, as a nit",
      "src/a.js",
      "export function f(a) {\n  return a.b;\n  »return a;\n}",
      { severity: "Low" },
    ],

    ["a call after a return", ...ts("return input;\n»log(input);")],
    ["a value below its return", ...ts("return\n»input.total;")],
    ["branches that both leave", ...py("if given:\n    return 1\nelse:\n    raise E()\n»self.save()")],
    ["a statement after continue", ...py("for x in given:\n    continue\n    »use(x)")],
    ["clean-up after a fatal log", ...go('log.Fatal("x")\n»s.Close()\nreturn nil')],
    ["a statement after exit", ...java("System.exit(1);\n»flush();\nreturn null;")],
    ["a statement after a return", ...rs("return Ok(());\n»flush();")],
    ["a statement after a throw", ...cs("throw new E();\n»Log();")],
    ["a statement after exit", ...php("exit;\n»save();")],
    ["a statement after raise", ...rb("raise E\n»given.save")],
  ],
  safe: [
    [
      "a return under a template's condition",
      "views/a.blade.php",
      "<script>\nfunction go() {\n  @if ($done)\n  return;\n  @endif\n  ask();\n}\n</script>",
    ],

    ["a method named like an exit", "a.cpp", "void Job::abort() {}\nvoid Job::fail() {\nabort();\nreport();\n}"],
    ["hoisted declarations", ...ts("return helper();\nfunction helper() {}\ntype T = 1;")],
    ["a break after a return", ...ts("switch (input) { case 1: return 1; break; default: log(); }")],
    ["an empty generator", ...py("return\nyield")],
    ["a label", ...go("goto done\nreturn nil\ndone:\ns.Close()\nreturn nil")],
    ["a condition of the build", ...rs("#[cfg(unix)]\nreturn Ok(());\n#[cfg(windows)]\nother();")],
    ["a condition of the build", ...cs("#if DEBUG\nreturn 1;\n#else\nreturn 2;\n#endif")],
    ["a guard", ...rb("return unless given\ngiven.save")],
  ],
});

test.each([["a.ts", "     return null;\n+  save();\n }"]])(
  "what a hunk may have cut off is not called missing (%s)",
  async (path, text) => {
    const { findings } = await review(hunk(path, text, 20));
    expect(findings.filter(({ rule }) => rule === "unreachable-code")).toEqual([]);
  },
);
