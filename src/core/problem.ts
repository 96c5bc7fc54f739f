export type ProblemStatus = 400 | 401 | 403 | 404 | 405 | 413 | 500 | 501 | 503;

/** A failure that the caller can act on. `code` is stable; the message names the cause and the cure. */
export class Problem extends Error {
  readonly code: string;
  readonly status: ProblemStatus;

  constructor(code: string, detail: string, status: ProblemStatus = 400) {
    super(detail);
    this.name = "Problem";
    this.code = code;
    this.status = status;
  }
}
