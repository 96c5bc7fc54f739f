import type { Specialist } from "../rule.ts";
import { complexFunction } from "./complex-function.ts";
import { deadCode } from "./dead-code.ts";
import { longFunction } from "./long-function.ts";
import { reinventedHelper } from "./reinvented-helper.ts";
import { surprisingCoupling } from "./surprising-coupling.ts";

export const pattern: Specialist = {
  name: "pattern",
  rules: [complexFunction, deadCode, longFunction, reinventedHelper, surprisingCoupling],
};
