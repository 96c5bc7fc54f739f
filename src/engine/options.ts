import { SPECIALIST_NAMES } from "../contract/vocabulary.ts";
import type { ReadingOptions } from "./model-review/read-change.ts";

export interface ReviewOptions extends ReadingOptions {
  graph: "auto" | "build" | "skip";
  model: "auto" | "off";
  /** A profile's name; null to go by each file's extension. */
  language: string | null;
  /** Reviews with the same one share their decisions. */
  changeId: string | null;
}

export const DEFAULT_OPTIONS: ReviewOptions = {
  graph: "auto",
  model: "auto",
  language: null,
  changeId: null,
  specialists: SPECIALIST_NAMES,
  depth: "standard",
  audience: null,
  maxCostUsd: 2,
  verify: true,
  budgetMs: 90_000,
  budgetsMs: {},
  deadlineMs: 300_000,
};
