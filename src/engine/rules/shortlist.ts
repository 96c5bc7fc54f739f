import { type Gap, gap } from "../../contract/gaps.ts";
import { SEVERITIES } from "../../contract/vocabulary.ts";
import { plural, tally } from "../../shared/wording.ts";
import type { Candidate } from "../candidate.ts";

export const MAX_CANDIDATES = 2000;

/** One specialist's candidates. Past the limit it keeps the weightiest, so that their memory is bounded. */
export class Shortlist {
  readonly #mayDecide: (candidate: Candidate) => boolean;
  readonly #leftOut = new Map<string, number>();
  #kept: Candidate[] = [];
  #lostWeighty = false;

  constructor(mayDecide: (candidate: Candidate) => boolean) {
    this.#mayDecide = mayDecide;
  }

  add(candidate: Candidate): void {
    if (this.#kept.push(candidate) >= 2 * MAX_CANDIDATES) this.#cut();
  }

  /** The candidates in the order in which they came. */
  close(): { candidates: Candidate[]; gaps: Gap[] } {
    this.#cut();
    if (this.#leftOut.size === 0) return { candidates: this.#kept, gaps: [] };
    const text = `Not weighed, past the ${plural(MAX_CANDIDATES, "most severe hit")} of one specialist's rules: ${tally(this.#leftOut)}.`;
    return { candidates: this.#kept, gaps: [{ ...gap("report-cut", text), unfinished: this.#lostWeighty }] };
  }

  #cut(): void {
    if (this.#kept.length <= MAX_CANDIDATES) return;
    const rankOf = (one: Candidate): number =>
      SEVERITIES.indexOf(one.severity) + SEVERITIES.length * (one.excuse ? 2 : Number(!this.#mayDecide(one)));
    const surplus = new Set(this.#kept.toSorted((a, b) => rankOf(a) - rankOf(b)).slice(MAX_CANDIDATES));
    for (const one of surplus) {
      this.#leftOut.set(one.rule, (this.#leftOut.get(one.rule) ?? 0) + 1);
      this.#lostWeighty ||= !one.excuse && this.#mayDecide(one);
    }
    this.#kept = this.#kept.filter((one) => !surplus.has(one));
  }
}
