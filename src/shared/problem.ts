import { logFailure } from "./log.ts";

export const PROBLEM_STATUSES = [400, 401, 403, 404, 405, 408, 409, 413, 429, 500, 501, 502, 503] as const;
export type ProblemStatus = (typeof PROBLEM_STATUSES)[number];

/** A failure that the caller can act on. `code` is stable; the message names the cause and the cure. */
export class Problem extends Error {
  readonly code: string;
  readonly status: ProblemStatus;
  readonly retryAfterSeconds: number | undefined;

  constructor(code: string, detail: string, status: ProblemStatus = 400, retryAfterSeconds?: number) {
    super(detail);
    this.name = "Problem";
    this.code = code;
    this.status = status;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

/** Any other error is a fault of the service. It is logged, and its text is not shown. */
export function asProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  logFailure("request", error);
  const detail = "The review failed through a fault of the service, and nothing was approved. Its log has the cause.";
  return new Problem("internal_error", detail, 500);
}
