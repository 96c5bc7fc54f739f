import type { Context } from "hono";
import { accepts } from "hono/accepts";
import type { LastEvent, ProblemBody, Running } from "../../contract/answers.ts";
import type { Review } from "../../contract/report.ts";
import type { FormatName } from "../../contract/vocabulary.ts";
import { FORMATS, type Format } from "../../render/formats.ts";
import type { Presentation } from "../../service/request-options.ts";
import { asProblem, Problem, type ProblemStatus } from "../../shared/problem.ts";
import type { AppEnv } from "./caller.ts";

export const EVENT_STREAM = "text/event-stream";
const NEGOTIATED = Object.values(FORMATS).filter(({ isNegotiated }) => isNegotiated);
/** A report holds other people's text, and may be opened in a browser at the service's own address. */
const INERT = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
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

export function acceptedType(c: Context): string {
  const supports = [...NEGOTIATED.map(({ mediaType }) => mediaType), EVENT_STREAM];
  return accepts(c, { header: "Accept", supports, default: FORMATS.markdown.mediaType });
}

export function formatFor(c: Context, asked: FormatName | undefined): Format {
  const type = acceptedType(c);
  return asked ? FORMATS[asked] : (NEGOTIATED.find(({ mediaType }) => mediaType === type) ?? FORMATS.markdown);
}

export function headersOf({ mediaType, isBinary }: Format): Record<string, string> {
  return isBinary
    ? { "content-type": mediaType }
    : { "content-type": `${mediaType}; charset=utf-8`, "content-security-policy": INERT };
}

export function addressOf(id: string): string {
  return `/v1/reviews/${id}`;
}

export async function respond(
  c: Context<AppEnv>,
  review: Review,
  format: Format,
  status: 200 | 422,
): Promise<Response> {
  if (review.report.stored !== "no") c.header("location", addressOf(review.report.id));
  const body = await format.render(review, c.var.backend.assets);
  return c.newResponse(body, status, headersOf(format));
}

export async function lastEventOf(
  c: Context<AppEnv>,
  review: Review,
  { format, hasPatches }: Presentation,
): Promise<LastEvent> {
  const rendered = format === "json" ? undefined : await formatFor(c, format).render(review, c.var.backend.assets);
  return {
    report: review.report,
    rendered: typeof rendered === "string" ? rendered : undefined,
    patches: hasPatches ? review.patches : undefined,
  };
}

export function respondRunning(c: Context<AppEnv>, id: string): Response {
  const running: Running = {
    id,
    status: "running",
    events: `${addressOf(id)}/events`,
    durable: c.var.backend.store.durable,
  };
  return c.json(running, 202, { location: addressOf(id), "retry-after": "2" });
}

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

/** A deployed Worker stops when its client leaves, unless it has been told of work that must end tidily. */
export function outliving<T>(c: Context, work: Promise<T>): Promise<T> {
  try {
    c.executionCtx.waitUntil(work.catch(() => undefined));
  } catch {
    // Hono throws where there is no such context, and there the work goes on by itself.
  }
  return work;
}
