import type { Context } from "hono";
import { Problem, type ProblemStatus } from "../core/problem.ts";

const TITLES: Record<ProblemStatus, string> = {
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  405: "Method Not Allowed",
  413: "Content Too Large",
  500: "Internal Server Error",
  501: "Not Implemented",
  503: "Service Unavailable",
};

/** RFC 9457. */
export interface ProblemBody {
  type: "about:blank";
  title: string;
  status: ProblemStatus;
  code: string;
  detail: string;
}

export function problemBody(error: unknown): ProblemBody {
  if (error instanceof Problem) {
    return {
      type: "about:blank",
      title: TITLES[error.status],
      status: error.status,
      code: error.code,
      detail: error.message,
    };
  }
  console.error("Unexpected failure:", error);
  return problemBody(
    new Problem(
      "internal_error",
      "The review failed through a fault of the service, and nothing was approved. Its log has the cause.",
      500,
    ),
  );
}

export function problemResponse(c: Context, error: unknown): Response {
  const body = problemBody(error);
  if (body.status === 401) c.header("www-authenticate", "Bearer");
  return c.body(`${JSON.stringify(body)}\n`, body.status, { "content-type": "application/problem+json" });
}
