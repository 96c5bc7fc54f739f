import type { Finding } from "../../contract/report.ts";
import {
  atMost,
  isAtLeast,
  type Priority,
  SEVERITIES,
  type Severity,
  type SpecialistName,
} from "../../contract/vocabulary.ts";
import { namesCriticalFlow } from "../../shared/paths.ts";
import type { Candidate } from "../candidate.ts";

export const WEIGHTS: Record<Severity, number> = { Critical: 100, High: 60, Medium: 30, Low: 10, Info: 1 };
const LABELS: Record<Severity, Finding["label"]> = {
  Critical: "blocking",
  High: "important",
  Medium: "suggestion",
  Low: "nit",
  Info: "learning",
};
const PRIORITIES: Record<Severity, Priority> = { Critical: "P1", High: "P2", Medium: "P3", Low: "P4", Info: "P4" };
const MAY_RISE: readonly SpecialistName[] = ["security", "risk", "correctness"];

/** What is known about the code that a finding is in. */
export interface Surroundings {
  /** How many functions reach it, directly or not. */
  radius: number;
  isBridge: boolean;
  isUntested: boolean;
  /** The project's own linter would catch the finding. */
  isLinted: boolean;
}

export const NOTHING_KNOWN: Surroundings = { radius: 0, isBridge: false, isUntested: false, isLinted: false };

export interface Calibrated extends Candidate {
  score: number;
  priority: Priority;
  label: Finding["label"];
  /** Why the severity is not the one that was claimed. */
  revision: string | null;
}

function modifiersOf(
  { file, symbol, confidence, reports = [] }: Candidate,
  around: Surroundings,
): Array<[reason: string, factor: number]> {
  const all: Array<[applies: boolean, reason: string, factor: number]> = [
    [!reports.includes("critical-flow") && namesCriticalFlow(`${file} ${symbol}`), "in a critical flow", 1.5],
    [
      !reports.includes("reach") && around.radius >= 20,
      `reached by ${around.radius} functions`,
      around.radius >= 50 ? 1.4 : 1.2,
    ],
    [!reports.includes("reach") && around.isBridge, "on a bridge between parts of the code", 1.3],
    [!reports.includes("untested") && around.isUntested, "untested", 1.2],
    [confidence >= 90, "high confidence", 1.1],
    [confidence <= 50, "low confidence", 0.7],
    [around.isLinted, "the project's linter would catch it", 0.5],
  ];
  return all.filter(([applies]) => applies).map(([, reason, factor]) => [reason, factor]);
}

function shifted(severity: Severity, levels: number): Severity {
  return SEVERITIES[SEVERITIES.indexOf(severity) - levels] ?? severity;
}

/** Whatever its surroundings, a candidate for which this is false bears on neither the decision nor the gate. */
export function mayDecide({ severity, specialist, confidence, priority, decision }: Candidate): boolean {
  const highest = confidence >= 90 && MAY_RISE.includes(specialist) ? shifted(severity, 1) : severity;
  return isAtLeast(highest, "High") || priority === "P1" || decision !== undefined;
}

export function calibrate(candidate: Candidate, around: Surroundings): Calibrated {
  const { specialist, certainty, confidence, evidenceTier } = candidate;
  const isUngrounded = evidenceTier === "self-assessment" || evidenceTier === "unit";
  const cap: Severity = isUngrounded ? "Low" : certainty === "uncertain" ? "High" : "Critical";
  const claimed = atMost(candidate.severity, cap);
  const modifiers = modifiersOf(candidate, around);
  // Rounded, so that 0.7 and 1.6 are met when the factors multiply to them on paper.
  const exact = modifiers.reduce((total, [, factor]) => total * factor, 1);
  const product = Math.min(2, Math.max(0.5, Math.round(exact * 1000) / 1000));

  const falls = product <= 0.7 && certainty !== "proven";
  const rises = product >= 1.6 && confidence >= 90 && MAY_RISE.includes(specialist) && claimed !== "Info";
  const severity = atMost(shifted(claimed, Number(rises) - Number(falls)), cap);
  const causes = [
    ...(claimed === candidate.severity ? [] : [isUngrounded ? "the verifier did not uphold it" : "it is not proven"]),
    ...(severity === claimed ? [] : modifiers.map(([reason]) => reason)),
  ];
  return {
    ...candidate,
    severity,
    score: Math.round(WEIGHTS[claimed] * product * 10) / 10,
    priority:
      (candidate.decision ? "P1" : candidate.priority) ??
      (severity === "High" && specialist === "security" ? "P1" : PRIORITIES[severity]),
    label: candidate.decision ? "BLOCKED" : LABELS[severity],
    revision: severity === candidate.severity ? null : `${candidate.severity} became ${severity}: ${causes.join(", ")}`,
  };
}
