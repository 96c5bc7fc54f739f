import { SPECIALIST_NAMES, type SpecialistName } from "../report/vocabulary.ts";

export interface ReviewOptions {
  graph: "auto" | "build" | "skip";
  model: "auto" | "off";
  /** A profile's name; null to go by each file's extension. */
  language: string | null;
  specialists: readonly SpecialistName[];
  /** For each specialist, unless `budgetsMs` names it. */
  budgetMs: number;
  budgetsMs: Partial<Record<SpecialistName, number>>;
  deadlineMs: number;
}

export const DEFAULT_OPTIONS: ReviewOptions = {
  graph: "auto",
  model: "auto",
  language: null,
  specialists: SPECIALIST_NAMES,
  budgetMs: 90_000,
  budgetsMs: {},
  deadlineMs: 300_000,
};
