import type { Specialist } from "../rule.ts";
import { conflictMarker } from "./conflict-marker.ts";
import { swallowedError } from "./swallowed-error.ts";

export const correctness: Specialist = { name: "correctness", rules: [conflictMarker, swallowedError] };
