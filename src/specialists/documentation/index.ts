import type { Specialist } from "../rule.ts";
import { staleDoc } from "./stale-doc.ts";

export const documentation: Specialist = { name: "documentation", rules: [staleDoc] };
