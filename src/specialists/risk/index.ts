import type { Specialist } from "../rule.ts";

export const risk: Specialist = { name: "risk", rules: [] };
