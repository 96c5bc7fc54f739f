import type { Specialist } from "../rule.ts";
import { focusedTest } from "./focused-test.ts";
import { skippedTest } from "./skipped-test.ts";
import { staleContract } from "./stale-contract.ts";
import { testWithoutAssertion } from "./test-without-assertion.ts";
import { untestedChange } from "./untested-change.ts";

export const tests: Specialist = {
  name: "tests",
  rules: [focusedTest, skippedTest, staleContract, testWithoutAssertion, untestedChange],
};
