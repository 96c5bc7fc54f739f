import { type Context, Hono } from "hono";
import { accepts } from "hono/accepts";
import { Problem } from "../core/problem.ts";
import { FORMAT_NAMES, FORMATS, type Format, type FormatName } from "../render/formats.ts";
import type { Report } from "../report/schema.ts";
import { review, type Services } from "../review/pipeline.ts";
import { findReview, forgetReview, RETENTION_DAYS, type Shelf } from "../review/stored-review.ts";
import { requireKey } from "./auth.ts";
import { type AppEnv, servicesFor } from "./backend.ts";
import { eventStream } from "./event-stream.ts";
import { conditionsMet } from "./fail-on.ts";
import { notSupported, readFormat, refuseUnknown } from "./options.ts";
import { type ReviewRequest, readReviewRequest } from "./review-request.ts";
import { answerSlowly } from "./slow-answer.ts";

const EVENT_STREAM = "text/event-stream";
const RESERVED_TYPES = ["application/sarif+json", "application/pdf"];

function acceptedType(c: Context): string {
  const supports = [...FORMAT_NAMES.map((name) => FORMATS[name].mediaType), EVENT_STREAM, ...RESERVED_TYPES];
  const type = accepts(c, { header: "Accept", supports, default: FORMATS.markdown.mediaType });
  if (RESERVED_TYPES.includes(type)) throw notSupported(`Accept: ${type}`);
  return type;
}

function formatFor(c: Context, asked: FormatName | undefined): Format {
  const type = acceptedType(c);
  return asked
    ? FORMATS[asked]
    : (Object.values(FORMATS).find(({ mediaType }) => mediaType === type) ?? FORMATS.markdown);
}

function contentType({ mediaType }: Format): string {
  return `${mediaType}; charset=utf-8`;
}

function respond(c: Context<AppEnv>, report: Report, format: Format, status: 200 | 422): Response {
  if (report.stored !== "no") c.header("location", `/v1/reviews/${report.id}`);
  return c.body(format.render(report, c.var.backend.assets), status, { "content-type": contentType(format) });
}

async function answerPlainly(
  c: Context<AppEnv>,
  { submission, options }: ReviewRequest,
  services: Services,
): Promise<Response> {
  const format = formatFor(c, options.format);
  const work = (signal: AbortSignal): Promise<Report> => review(submission, options, services, { signal });
  // With `fail_on` the status depends on the result, so nothing can be sent before it.
  const canStartEarly = services.model !== null && options.model !== "off" && options.failOn.length === 0;
  const answer = canStartEarly
    ? await answerSlowly(c, contentType(format), work, (report) => format.render(report, services.assets))
    : await work(c.req.raw.signal);
  if (answer instanceof Response) return answer;
  return respond(c, answer, format, conditionsMet(options.failOn, answer.overall).length > 0 ? 422 : 200);
}

function answerWithEvents(c: Context<AppEnv>, { submission, options }: ReviewRequest, services: Services): Response {
  return eventStream(c, async (send, signal) => {
    const report = await review(submission, options, services, { signal, emit: send });
    const rendered =
      options.format === "json" ? undefined : formatFor(c, options.format).render(report, services.assets);
    // The status went out before the review began, so `fail_on` is answered here.
    const failed = options.failOn.length > 0 ? conditionsMet(options.failOn, report.overall) : undefined;
    send({ event: "report", data: { report, rendered, failed } });
  });
}

function shelfOf(c: Context<AppEnv>): Shelf {
  const { shelf } = servicesFor(c.var.backend, c.var.team);
  if (shelf) return shelf;
  throw new Problem(
    "store_required",
    "This server keeps no reviews. Its operator must set UPSTASH_REDIS_REST_URL and UPSTASH_REDIS_REST_TOKEN.",
    501,
  );
}

function notFound(): Problem {
  return new Problem(
    "review_not_found",
    `Your team has no review with this id. Reviews are kept for at most ${RETENTION_DAYS} days.`,
    404,
  );
}

export const reviews = new Hono<AppEnv>()
  .use(requireKey)
  .post("/", async (c) => {
    const answer = acceptedType(c) === EVENT_STREAM ? answerWithEvents : answerPlainly;
    const { submission, options } = await readReviewRequest(c.req.raw);
    const maxCostUsd = Math.min(options.maxCostUsd, c.var.backend.settings.MAX_COST_USD);
    return answer(c, { submission, options: { ...options, maxCostUsd } }, servicesFor(c.var.backend, c.var.team));
  })
  .get("/:id", async (c) => {
    const query = [...new URL(c.req.url).searchParams];
    refuseUnknown(query, ["format"]);
    const report = await findReview(shelfOf(c), c.req.param("id"));
    if (!report) throw notFound();
    return respond(c, report, formatFor(c, readFormat(query)), 200);
  })
  .delete("/:id", async (c) => {
    if (!(await forgetReview(shelfOf(c), c.req.param("id")))) throw notFound();
    return c.body(null, 204);
  })
  .all("/", (c) => {
    c.header("allow", "POST");
    throw new Problem(
      "method_not_allowed",
      "Ask for a review with POST: `git diff | curl --data-binary @- <this address>`.",
      405,
    );
  });
