import type { Context } from "hono";
import type { ProblemBody } from "../../contract/answers.ts";
import { asProblem, Problem, type ProblemStatus } from "../../shared/problem.ts";

const TITLES: Record<ProblemStatus, string> = {
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  405: "Method Not Allowed",
  408: "Request Timeout",
  409: "Conflict",
  413: "Content Too Large",
  429: "Too Many Requests",
  500: "Internal Server Error",
  501: "Not Implemented",
  502: "Bad Gateway",
  503: "Service Unavailable",
};

export function problemBody(error: unknown): ProblemBody {
  const { status, code, message } = asProblem(error);
  return { type: "about:blank", title: TITLES[status], status, code, detail: message };
}

export function problemResponse(c: Context, error: unknown): Response {
  const body = problemBody(error);
  if (error instanceof Problem && error.retryAfterSeconds) c.header("retry-after", String(error.retryAfterSeconds));
  if (body.status === 401) c.header("www-authenticate", "Bearer");
  return c.body(`${JSON.stringify(body)}\n`, body.status, { "content-type": "application/problem+json" });
}
