import { SPECIALIST_NAMES } from "../../contract/vocabulary.ts";
import { byText } from "../../shared/collections.ts";
import * as convention from "./convention/index.ts";
import * as correctness from "./correctness/index.ts";
import * as documentation from "./documentation/index.ts";
import * as pattern from "./pattern/index.ts";
import * as performance from "./performance/index.ts";
import * as risk from "./risk/index.ts";
import type { Rule, Specialist } from "./rule.ts";
import * as security from "./security/index.ts";
import * as tests from "./tests/index.ts";

/** Each folder's `index.ts` exports its rules and nothing else. */
const FOLDERS = { risk, security, pattern, tests, convention, performance, documentation, correctness };

export const SPECIALISTS: readonly Specialist[] = SPECIALIST_NAMES.map((name) => ({
  name,
  rules: Object.values<Rule>(FOLDERS[name]).sort((a, b) => byText(a.id, b.id)),
}));

export const RULES: readonly Rule[] = SPECIALISTS.flatMap(({ rules }) => rules);
