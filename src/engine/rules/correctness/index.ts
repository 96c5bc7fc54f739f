import type { Specialist } from "../rule.ts";
import { checkThenInsert } from "./check-then-insert.ts";
import { conflictMarker } from "./conflict-marker.ts";
import { floatingPromise } from "./floating-promise.ts";
import { mutableDefault } from "./mutable-default.ts";
import { resourceLeak } from "./resource-leak.ts";
import { selfComparison } from "./self-comparison.ts";
import { swallowedError } from "./swallowed-error.ts";
import { unreachableCode } from "./unreachable-code.ts";

export const correctness: Specialist = {
  name: "correctness",
  rules: [
    checkThenInsert,
    conflictMarker,
    floatingPromise,
    mutableDefault,
    resourceLeak,
    selfComparison,
    swallowedError,
    unreachableCode,
  ],
};
