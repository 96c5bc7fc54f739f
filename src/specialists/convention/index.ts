import type { Specialist } from "../rule.ts";
import { notInSubquery } from "./not-in-subquery.ts";
import { nullComparison } from "./null-comparison.ts";
import { selectStar } from "./select-star.ts";
import { unboundedWrite } from "./unbounded-write.ts";

export const convention: Specialist = {
  name: "convention",
  rules: [notInSubquery, nullComparison, selectStar, unboundedWrite],
};
