import type { Evidence, Finding, Replacement } from "../contract/report.ts";
import type {
  Effort,
  EvidenceTier,
  LeanTag,
  MetrCategory,
  Priority,
  Severity,
  SpecialistName,
} from "../contract/vocabulary.ts";

/**
 * How far calibration may move a severity. What is `proven`, such as a traced injection, never falls. What is
 * `uncertain`, such as a value of unknown origin, never reaches Critical.
 */
export type Certainty = "proven" | "ordinary" | "uncertain";

/** A fact that calibration weighs findings by, and so must not count again for the finding that reports it. */
export type OwnFact = "critical-flow" | "reach" | "untested";

export interface Decision {
  /** What has to be decided, and why a review cannot. */
  why: string;
  /** As they are understood, in no order of merit. */
  options: string[];
}

/** Where somebody else has raised the same thing on the pull request. */
export type Discussion = NonNullable<Finding["discussed"]>;

export interface Verification {
  result: "upheld" | "refuted" | "unsettled" | "unverified";
  /** The verifier's, or why there is none. */
  reason: string;
  /** The severity before the verifier saw it. */
  claimed: Severity;
}

/** The other tool that a result comes from. */
export interface ToolCredit {
  name: string;
  /** The tool's own id. */
  rule: string;
  /** Our rule for the same fault. */
  kin: string | undefined;
  /** Such as `CWE-89`. */
  weaknesses: readonly string[];
}

/** What a specialist claims, before synthesis has checked, merged and weighed it. */
export interface Candidate {
  specialist: SpecialistName;
  rule: string;
  origin: Finding["origin"];
  file: string;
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
  reports?: readonly OwnFact[];
  /** The project's own linter would catch it. */
  isLinted?: boolean;
  secretCheck?: number;
  /** Unmasked, and so never shown or stored. See `seals.ts`. */
  basis?: readonly string[];
  /** Why it is not true, or not this change's fault. Triage then drops it. */
  excuse?: string;
  metr: MetrCategory;
  cleanCode?: string;
  lean?: LeanTag;
  check?: string;
  decision?: Decision;
  replacement?: Replacement;
  discussed?: Discussion;
  /** The candidate that it repeats, as the verifier or the rule sees it. */
  sameAs?: Candidate;
  joinedBy?: string;
  tool?: ToolCredit;
  /** The rest is for a model's claim. */
  verification?: Verification;
  isEdgeCase?: boolean;
}
