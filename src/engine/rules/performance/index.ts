import type { Specialist } from "../rule.ts";
import { blockingInAsync } from "./blocking-in-async.ts";
import { missingTimeout } from "./missing-timeout.ts";
import { queryInLoop } from "./query-in-loop.ts";
import { unboundedRead } from "./unbounded-read.ts";

export const performance: Specialist = {
  name: "performance",
  rules: [blockingInAsync, missingTimeout, queryInLoop, unboundedRead],
};
