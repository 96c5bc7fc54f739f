import type { Check } from "../../contract/diagnosis.ts";
import { Problem } from "../../shared/problem.ts";

export type Outcome = Omit<Check, "name">;

export const ok = (detail: string): Outcome => ({ state: "ok", detail, advice: null });
export const failed = (detail: string, advice: string | null): Outcome => ({ state: "failed", detail, advice });
export const skipped = (detail: string, advice: string): Outcome => ({ state: "skipped", detail, advice });

/** Runs one trial. `adviceOn` is asked about the `Problem` that it throws. */
export async function check(
  name: string,
  trial: () => Promise<Outcome>,
  adviceOn: (problem: Problem) => string | null,
): Promise<Check> {
  try {
    return { name, ...(await trial()) };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { name, ...failed(error.message, adviceOn(error)) };
  }
}
