import { ruleCases } from "../../../support/rule-cases.ts";
import { php, ts } from "../in-function.ts";

ruleCases("loose-equality", {
  faulty: [
    ["==", ...ts("»return input.id == 0;"), { replacement: { text: "return input.id === 0;" } }],
    ["!=", ...php("»return ($given) != null;"), { replacement: { text: "return ($given) !== null;" } }],
  ],
  safe: [
    ["strict operators", ...php("return $given === 1 || $given !== 2;")],
    ["null and typeof", ...ts('return input == null || typeof input == "string";')],
  ],
});
