export const MASK = "[masked]";

export interface Secret {
  /** The index of its first line. */
  index: number;
  lastIndex: number;
  /** The exact texts to mask. None spans lines. */
  values: string[];
  /** Where its one value starts in the line, if that is known and the value may be an ordinary word. */
  start?: number;
  /** What is only `possible` is masked, and is no finding. */
  certainty: "recognised" | "likely" | "possible";
  /** Fits into a sentence: "a GitHub token". */
  kind: string;
  /** The variable or key that it is assigned to. */
  name: string | null;
}

/** A secret within one line. */
export interface SecretMatch {
  start: number;
  value: string;
  certainty: Secret["certainty"];
  kind: string;
  name: string | null;
}

export function toMask(index: number, value: string): Secret {
  return { index, lastIndex: index, values: [value], certainty: "possible", kind: "a credential", name: null };
}
