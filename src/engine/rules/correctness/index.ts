export { checkThenInsert } from "./check-then-insert.ts";
export { conflictMarker } from "./conflict-marker.ts";
export { floatingPromise } from "./floating-promise.ts";
export { mutableDefault } from "./mutable-default.ts";
export { resourceLeak } from "./resource-leak.ts";
export { selfComparison } from "./self-comparison.ts";
export { swallowedError } from "./swallowed-error.ts";
export { unreachableCode } from "./unreachable-code.ts";
