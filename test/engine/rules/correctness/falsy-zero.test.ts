import { editCases } from "../../../support/edit-cases.ts";
import { ruleCases } from "../../../support/rule-cases.ts";
import { php, py, ts } from "../in-function.ts";

ruleCases("falsy-zero", {
  faulty: [
    ["a default priority, as a nit", "a.js", "»send(job.priority || 3);", { severity: "Low" }],

    ["a position", ...ts("»if (input.indexOf('a')) go();")],
    ["a loose comparison", ...php("»return strpos($given, 'a') == false;")],
    [
      "a default",
      ...ts("»return input.temperature || 0.7;"),
      { replacement: { text: "return input.temperature ?? 0.7;" } },
    ],
    ["a hidden value", ...py("»return str(given.priority) if given.priority else 'none'")],
  ],
  safe: [
    ["a strict comparison", ...php("return strpos($given, 'a') === false;")],
    ["a size that cannot be zero", ...ts("return input.pageSize || 20;")],
    ["a default of zero", ...ts("return input.priority || 0;")],
  ],
});

const loosened = (name) => ({ "a.py": `def page(${name}):\n    if ${name}⟦ is not None⟧:\n        use(${name})` });

editCases("falsy-zero", {
  faulty: [["a number that is no longer compared with null", loosened("limit"), { line: 2 }]],
  safe: [["an object", loosened("user")]],
});
