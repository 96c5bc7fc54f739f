import type { Specialist } from "../rule.ts";

export const tests: Specialist = { name: "tests", rules: [] };
