import { ruleCases } from "../../../support/rule-cases.ts";
import { rb } from "../in-function.ts";

ruleCases("rescue-exception", {
  faulty: [
    [
      "carrying on",
      ...rb("go\n»rescue Exception => e\nlog(e)"),
      { replacement: { text: "rescue StandardError => e" } },
    ],
  ],
  safe: [
    ["cleaning up", ...rb("go\nrescue Exception\nundo\nraise")],
    ["a bare rescue", ...rb("go\nrescue => e\nlog(e)")],
  ],
});
