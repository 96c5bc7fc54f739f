import { expect, test } from "vitest";
import { hunk } from "../../../support/diffs.ts";
import { linesReported, ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";
import { go, java, py, rb, rs, ts } from "../in-function.ts";

ruleCases("todo-without-ticket", {
  faulty: [
    ["a line comment", ...ts("»// TODO: handle refunds"), { title: "`TODO: handle refunds` names no ticket" }],
    ["a trailing comment", ...py("»go()  # FIXME breaks on UTF-16")],
    ["a line of a block", ...java("/*\n» * TODO(sam): cache this\n */\nreturn null;")],
    ["a Rust comment", ...rs("»// TODO retry\n// TODO(#12) log\nOk(())")],
  ],
  safe: [
    ["tickets", ...ts("// TODO(SHOP-12): refunds\n// FIXME: see #40")],
    ["a link on the next line", ...rb("# TODO: drop this after\n# https://example.com/issues/4\ngo")],
    ["strings and prose", ...go('// Builds the TODO list.\nreturn errors.New("TODO")')],
  ],
});

test("a note that only moves is not new", async () => {
  const report = await review(hunk("a.js", "-// TODO: refunds\n go();\n+  // TODO: refunds"));
  expect(linesReported(report, "todo-without-ticket")).toEqual([]);
});
