import { SPECIALIST_NAMES, type SpecialistName } from "../report/vocabulary.ts";

export interface ReviewOptions {
  graph: "auto" | "build" | "skip";
  model: "auto" | "off";
  specialists: readonly SpecialistName[];
  /** For each specialist, unless `budgetsMs` names it. */
  budgetMs: number;
  budgetsMs: Partial<Record<SpecialistName, number>>;
  deadlineMs: number;
}

export const DEFAULT_OPTIONS: ReviewOptions = {
  graph: "auto",
  model: "auto",
  specialists: SPECIALIST_NAMES,
  budgetMs: 90_000,
  budgetsMs: {},
  deadlineMs: 300_000,
};
