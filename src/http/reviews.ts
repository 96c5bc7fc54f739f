import { type Context, Hono } from "hono";
import { accepts } from "hono/accepts";
import { Problem } from "../core/problem.ts";
import { FORMAT_NAMES, FORMATS, type FormatName } from "../render/formats.ts";
import type { Report } from "../report/schema.ts";
import { review } from "../review/pipeline.ts";
import { findReview, forgetReview, RETENTION_DAYS, type Shelf } from "../review/stored-review.ts";
import { requireKey } from "./auth.ts";
import { type AppEnv, servicesFor } from "./backend.ts";
import { eventStream } from "./event-stream.ts";
import { conditionsMet } from "./fail-on.ts";
import { notSupported, readFormat, refuseUnknown } from "./options.ts";
import { readReviewRequest } from "./review-request.ts";

const EVENT_STREAM = "text/event-stream";
const RESERVED_TYPES = ["application/sarif+json", "application/pdf"];

function acceptedType(c: Context): string {
  const supports = [...FORMAT_NAMES.map((name) => FORMATS[name].mediaType), EVENT_STREAM, ...RESERVED_TYPES];
  const type = accepts(c, { header: "Accept", supports, default: FORMATS.markdown.mediaType });
  if (RESERVED_TYPES.includes(type)) throw notSupported(`Accept: ${type}`);
  return type;
}

function respond(c: Context<AppEnv>, report: Report, asked: FormatName | undefined, status: 200 | 422): Response {
  const type = asked ? FORMATS[asked].mediaType : acceptedType(c);
  const format = Object.values(FORMATS).find(({ mediaType }) => mediaType === type) ?? FORMATS.markdown;
  if (report.stored !== "no") c.header("location", `/v1/reviews/${report.id}`);
  return c.body(format.render(report, c.var.backend.assets), status, {
    "content-type": `${format.mediaType}; charset=utf-8`,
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
    const streams = acceptedType(c) === EVENT_STREAM;
    const { submission, options } = await readReviewRequest(c.req.raw);
    const services = servicesFor(c.var.backend, c.var.team);
    if (!streams) {
      const report = await review(submission, options, services, { signal: c.req.raw.signal });
      return respond(c, report, options.format, conditionsMet(options.failOn, report.overall).length > 0 ? 422 : 200);
    }
    return eventStream(c, async (send, signal) => {
      const report = await review(submission, options, services, { signal, emit: send });
      const format = options.format ?? "markdown";
      const rendered = format === "json" ? undefined : FORMATS[format].render(report, services.assets);
      // The status went out before the review began, so `fail_on` is answered here.
      const failed = options.failOn.length > 0 ? conditionsMet(options.failOn, report.overall) : undefined;
      send({ event: "report", data: { report, rendered, failed } });
    });
  })
  .get("/:id", async (c) => {
    const query = [...new URL(c.req.url).searchParams];
    refuseUnknown(query, ["format"]);
    const report = await findReview(shelfOf(c), c.req.param("id"));
    if (!report) throw notFound();
    return respond(c, report, readFormat(query), 200);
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
