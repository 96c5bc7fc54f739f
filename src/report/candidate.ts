import type { Evidence, Finding } from "./schema.ts";
import type { Effort, EvidenceTier, Priority, Severity, SpecialistName } from "./vocabulary.ts";

/**
 * How far calibration may move a severity. What is `proven`, such as a traced injection, never falls. What is
 * `uncertain`, such as a value of unknown origin, never reaches Critical.
 */
export type Certainty = "proven" | "ordinary" | "uncertain";

/** What a specialist claims, before synthesis has checked, merged and weighed it. */
export interface Candidate {
  specialist: SpecialistName;
  rule: string;
  origin: Finding["origin"];
  file: string;
  /** For a model's claim this is only a hint: anchoring sets it from the quote. */
  line: number;
  endLine: number;
  /** The enclosing types and functions, joined by dots; empty outside any. */
  symbol: string;
  title: string;
  detail: string;
  fix: string;
  source: string;
  severity: Severity;
  confidence: number;
  certainty: Certainty;
  effort: Effort;
  /** Set only where it does not follow from the severity. */
  priority?: Priority;
  evidenceTier: EvidenceTier;
  evidence: Evidence[];
}
