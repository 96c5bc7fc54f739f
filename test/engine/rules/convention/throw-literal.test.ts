import { ruleCases } from "../../../support/rule-cases.ts";
import { ts } from "../in-function.ts";

ruleCases("throw-literal", {
  faulty: [["a string", ...ts('»throw "no " + input;'), { replacement: { text: 'throw new Error("no " + input);' } }]],
  safe: [["errors", ...ts('if (input) throw input;\nthrow new Error("no");')]],
});
