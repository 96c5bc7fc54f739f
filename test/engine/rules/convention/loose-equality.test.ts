import { expect, test } from "vitest";
import { newFile } from "../../../support/diffs.ts";
import { ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";
import { php, ts } from "../in-function.ts";

ruleCases("loose-equality", {
  faulty: [
    ["==", ...ts("»return input.id == 0;"), { replacement: { text: "return input.id === 0;" } }],
    ["!=", ...php("»return ($given) != null;"), { replacement: { text: "return ($given) !== null;" } }],
  ],
  safe: [
    ["a comparison with a word", ...ts('return input.kind == "note";')],

    ["strict operators", ...php("return $given === 1 || $given !== 2;")],
    ["null and typeof", ...ts('return input == null || typeof input == "string";')],
  ],
});

test("a comparison with a word is raised where the project bans the operator", async () => {
  const { findings } = await review({ diff: newFile("a.js", 'go(kind == "note");'), conventions: "Never use `==`." });
  expect(findings).toMatchObject([{ rule: "loose-equality" }]);
});
