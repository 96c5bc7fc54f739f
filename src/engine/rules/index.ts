import { convention } from "./convention/index.ts";
import { correctness } from "./correctness/index.ts";
import { documentation } from "./documentation/index.ts";
import { pattern } from "./pattern/index.ts";
import { performance } from "./performance/index.ts";
import { risk } from "./risk/index.ts";
import type { Rule, Specialist } from "./rule.ts";
import { security } from "./security/index.ts";
import { tests } from "./tests/index.ts";

export const SPECIALISTS: readonly Specialist[] = [
  risk,
  security,
  pattern,
  tests,
  convention,
  performance,
  documentation,
  correctness,
];

export const RULES: readonly Rule[] = SPECIALISTS.flatMap(({ rules }) => rules);
