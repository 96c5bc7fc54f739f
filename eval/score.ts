import type { Judgement } from "./judge.ts";

/** A ratio is null where there is nothing to divide by. */
export interface Score {
  findings: number;
  /** Findings that match a label, and labels that a finding matches. */
  matching: number;
  labelsMatched: number;
  precision: number | null;
  recall: number | null;
  f1: number | null;
  /** Findings that match a rejected label. */
  rejected: number;
  /** Findings that match nothing, and that the judge holds to be true and worth a comment. */
  worthwhile: number;
}

/** Pools the findings of all pull requests, one judgement each, against the number of their labels. */
export function score(judgements: readonly Judgement[], labelCount: number): Score {
  const matching = judgements.filter(({ labels }) => labels.length > 0).length;
  const labelsMatched = new Set(judgements.flatMap(({ labels }) => labels)).size;
  const precision = judgements.length === 0 ? null : matching / judgements.length;
  const recall = labelCount === 0 ? null : labelsMatched / labelCount;
  return {
    findings: judgements.length,
    matching,
    labelsMatched,
    precision,
    recall,
    f1: precision === null || recall === null ? null : matching && (2 * precision * recall) / (precision + recall),
    rejected: judgements.filter(({ rejected }) => rejected.length > 0).length,
    worthwhile: judgements.filter((one) => one.isWorthwhile && one.labels.length + one.rejected.length === 0).length,
  };
}
