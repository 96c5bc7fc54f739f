import type { Specialist } from "../rule.ts";

export const documentation: Specialist = { name: "documentation", rules: [] };
