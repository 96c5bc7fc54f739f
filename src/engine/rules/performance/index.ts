export { blockingInAsync } from "./blocking-in-async.ts";
export { missingTimeout } from "./missing-timeout.ts";
export { queryInLoop } from "./query-in-loop.ts";
export { unboundedRead } from "./unbounded-read.ts";
