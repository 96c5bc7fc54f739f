import { ruleCases } from "../../../support/rule-cases.ts";
import { py } from "../in-function.ts";

ruleCases("bare-except", {
  faulty: [
    [
      "one that keeps a loop from being stopped",
      "a.py",
      "while True:\n    try:\n        poll()\n    »except:\n        wait()",
      { severity: "Medium" },
    ],
    [
      "one around a single step, as a nit",
      "a.py",
      "try:\n    size = measure()\n»except:\n    size = 0",
      { severity: "Low" },
    ],

    ["carrying on", ...py("try:\n    go()\n»except:\n    retry()"), { replacement: { text: "    except Exception:" } }],
  ],
  safe: [
    ["cleaning up", ...py("try:\n    go()\nexcept:\n    undo()\n    raise")],
    ["a named type", ...py("try:\n    go()\nexcept OSError:\n    retry()")],
  ],
});
