import { Problem } from "../../shared/problem.ts";

/** A fault that the user can put right, so it is shown without a stack. */
export function refusal(detail: string): Problem {
  return new Problem("command_refused", detail);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
