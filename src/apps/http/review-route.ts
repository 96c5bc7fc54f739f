/** Asking for a review, and the three ways to answer: plainly, with events, or later. */
import { OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import { offerSchema } from "../../contract/bodies.ts";
import { conditionsMet } from "../../contract/fail-on.ts";
import { graphQuerySchema } from "../../contract/impact.ts";
import type { Review } from "../../contract/report.ts";
import { keepsReviews } from "../../service/backend.ts";
import { footprintOfRequest } from "../../service/footprint.ts";
import { startReview } from "../../service/jobs/start.ts";
import { CONTENT_FIELDS, type RequestBody } from "../../service/request.ts";
import { readOptions } from "../../service/request-options.ts";
import { type Admitted, admit, runGraphQuery, runReview, streamReview } from "../../service/review.ts";
import { BlobStore } from "../../service/uploads/blob-store.ts";
import { completed, footprintOfList, MAX_LIST_BYTES, readBlobList } from "../../service/uploads/partial-archive.ts";
import { jsonObject, parseFields } from "../../shared/fields.ts";
import { Problem } from "../../shared/problem.ts";
import { decodeText } from "../../shared/text.ts";
import { readBytes } from "./body.ts";
import type { AppEnv } from "./caller.ts";
import { answer, body, parameter, query, REPORT, RUNNING, reviewBody, route, STREAM, TOKENS } from "./openapi.ts";
import {
  acceptedType,
  addressOf,
  EVENT_STREAM,
  formatFor,
  headersOf,
  lastEventOf,
  outliving,
  respond,
  respondRunning,
} from "./respond.ts";
import { readReviewBody } from "./review-body.ts";
import { answerSlowly, eventStream } from "./streaming.ts";

function bodyOf(c: Context<AppEnv>, reserve: (bytes: number) => Promise<void>): Promise<RequestBody> {
  const { backend, principal } = c.var;
  return readReviewBody(c.req.raw, backend.limits.memoryBytes, async (uploaded, blobs) => {
    const store = await BlobStore.open(backend, principal);
    const list = await readBlobList(blobs);
    await reserve(footprintOfList(list));
    return completed(uploaded, list, store);
  });
}

async function answerPlainly(c: Context<AppEnv>, admitted: Admitted): Promise<Response> {
  const { options } = admitted.request;
  const format = formatFor(c, options.format);
  const { backend } = c.var;
  const work = (signal: AbortSignal, onRead?: () => void): Promise<Review> =>
    outliving(c, runReview(backend, admitted, { signal, onRead }));
  // With `fail_on` the status depends on the result, so nothing can be sent before it.
  const canStartEarly =
    format.mayStartBlank && backend.model !== null && options.model !== "off" && options.failOn.length === 0;
  const outcome = canStartEarly
    ? await answerSlowly(c, headersOf(format), work, async (done) => String(await format.render(done, backend.assets)))
    : await work(c.req.raw.signal);
  if (outcome instanceof Response) return outcome;
  return respond(c, outcome, format, conditionsMet(options.failOn, outcome.report).length > 0 ? 422 : 200);
}

function answerWithEvents(c: Context<AppEnv>, admitted: Admitted): Response {
  const { options } = admitted.request;
  const id = crypto.randomUUID();
  if (keepsReviews(c.var.backend)) c.header("location", addressOf(id));
  return eventStream(c, async (emit, signal) => {
    const done = await outliving(c, streamReview(c.var.backend, admitted, { id, signal, emit }));
    // The status went out before the review began, so `fail_on` is answered here.
    const failed = options.failOn.length > 0 ? conditionsMet(options.failOn, done.report) : undefined;
    emit({ event: "report", data: { ...(await lastEventOf(c, done, options)), failed } });
  });
}

export const reviewRoute = new OpenAPIHono<AppEnv>();

reviewRoute.openapi(
  route("post /v1/reviews", "review", "Review a diff, files or a pull request", {
    parameters: [...query(), ...TOKENS, parameter("header", "Prefer", "`respond-async` for a 202")],
    request: reviewBody(),
    responses: {
      200: { ...REPORT, content: { ...REPORT.content, ...STREAM } },
      202: RUNNING,
      422: { ...REPORT, description: "A `fail_on` condition was met." },
    },
  }),
  async (c) => {
    const { backend, principal } = c.var;
    const { headers, signal } = c.req.raw;
    const isForLater = /\brespond-async\b/i.test(headers.get("prefer") ?? "");
    // A mistyped option is refused before the upload takes any room.
    const { deadlineMs } = readOptions([...new URL(c.req.url).searchParams], CONTENT_FIELDS);
    const admitted = await admit(backend, principal, {
      bytes: footprintOfRequest(headers),
      isForLater,
      deadlineMs,
      signal,
      read: (reserve) => bodyOf(c, reserve),
    });
    if (!isForLater)
      return acceptedType(c) === EVENT_STREAM ? answerWithEvents(c, admitted) : answerPlainly(c, admitted);
    const id = await startReview(backend, admitted);
    c.header("preference-applied", "respond-async");
    return respondRunning(c, id);
  },
);

reviewRoute.openapi(
  route("post /v1/graph", "askGraph", "Ask for a symbol's callers, reach and tests, or for those of a change", {
    parameters: [
      parameter("query", "symbol", "A name, or `Type.method`. Without it, all that the change alters"),
      parameter("query", "file", "The file that defines it, if several do"),
      ...TOKENS,
    ],
    request: reviewBody(),
    responses: { 200: answer("The symbols.", "GraphAnswer") },
  }),
  async (c) => {
    const { backend, principal } = c.var;
    const { headers, signal } = c.req.raw;
    const asked = parseFields(Object.entries(c.req.query()), graphQuerySchema);
    async function read(reserve: (bytes: number) => Promise<void>): Promise<RequestBody> {
      const body = await bodyOf(c, reserve);
      return { ...body, fields: body.fields.filter(([name]) => !(name in graphQuerySchema.shape)) };
    }
    const { deadlineMs } = readOptions([], []);
    const admitted = await admit(backend, principal, {
      bytes: footprintOfRequest(headers),
      isForLater: false,
      deadlineMs,
      signal,
      read,
    });
    return c.json(await runGraphQuery(backend, admitted, asked, signal));
  },
);

reviewRoute.openapi(
  route("post /v1/blobs/missing", "findMissingBlobs", "Ask which of a repository's files have to be uploaded", {
    request: body("Offer"),
    responses: { 200: answer("The ids that the server does not have for your team.", "Missing") },
  }),
  async (c) => {
    const store = await BlobStore.open(c.var.backend, c.var.principal);
    const offer = jsonObject(decodeText(await readBytes(c.req.raw, MAX_LIST_BYTES)), "The body");
    return c.json({ missing: await store.missing(parseFields(Object.entries(offer), offerSchema).ids) });
  },
);

reviewRoute.all("/v1/reviews", (c) => {
  c.header("allow", "GET, POST");
  throw new Problem(
    "method_not_allowed",
    "Ask for a review with POST: `git diff | curl --data-binary @- <this address>`.",
    405,
  );
});
