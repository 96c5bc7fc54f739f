import type { Specialist } from "../rule.ts";

export const convention: Specialist = { name: "convention", rules: [] };
