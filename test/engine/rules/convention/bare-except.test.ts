import { ruleCases } from "../../../support/rule-cases.ts";
import { py } from "../in-function.ts";

ruleCases("bare-except", {
  faulty: [
    ["carrying on", ...py("try:\n    go()\n»except:\n    retry()"), { replacement: { text: "    except Exception:" } }],
  ],
  safe: [
    ["cleaning up", ...py("try:\n    go()\nexcept:\n    undo()\n    raise")],
    ["a named type", ...py("try:\n    go()\nexcept OSError:\n    retry()")],
  ],
});
