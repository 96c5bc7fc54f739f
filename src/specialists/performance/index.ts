import type { Specialist } from "../rule.ts";

export const performance: Specialist = { name: "performance", rules: [] };
