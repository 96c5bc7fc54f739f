import type { Specialist } from "../rule.ts";
import { complexFunction } from "./complex-function.ts";
import { deadCode } from "./dead-code.ts";
import { deepNesting } from "./deep-nesting.ts";
import { duplicateBlock } from "./duplicate-block.ts";
import { longFunction } from "./long-function.ts";
import { magicNumber } from "./magic-number.ts";
import { parameterSprawl } from "./parameter-sprawl.ts";
import { reinventedHelper } from "./reinvented-helper.ts";
import { surprisingCoupling } from "./surprising-coupling.ts";
import { unusedParameter } from "./unused-parameter.ts";

export const pattern: Specialist = {
  name: "pattern",
  rules: [
    complexFunction,
    deadCode,
    deepNesting,
    duplicateBlock,
    longFunction,
    magicNumber,
    parameterSprawl,
    reinventedHelper,
    surprisingCoupling,
    unusedParameter,
  ],
};
