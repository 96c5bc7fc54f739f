import type { Specialist } from "../rule.ts";
import { complexFunction } from "./complex-function.ts";
import { longFunction } from "./long-function.ts";

export const pattern: Specialist = { name: "pattern", rules: [complexFunction, longFunction] };
