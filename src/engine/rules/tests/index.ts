export { focusedTest } from "./focused-test.ts";
export { skippedTest } from "./skipped-test.ts";
export { staleContract } from "./stale-contract.ts";
export { testWithoutAssertion } from "./test-without-assertion.ts";
export { untestedChange } from "./untested-change.ts";
export { weakenedAssertion } from "./weakened-assertion.ts";
