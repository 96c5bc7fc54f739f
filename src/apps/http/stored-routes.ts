/** The routes of a stored review: reading it, its gate and decisions, and publishing. */
import { OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import { acknowledgmentSchema, clearingSchema, publishingSchema } from "../../contract/bodies.ts";
import { reviewStoreOf } from "../../service/backend.ts";
import { decide, type Ruling, readGate } from "../../service/decide.ts";
import { forgetReview, lookUp, readTrail, replay, withNewer } from "../../service/history/lookup.ts";
import type { ReviewStore } from "../../service/history/stored-review.ts";
import { publish } from "../../service/publish/publish.ts";
import { type Presentation, readPresentation, refuseUnknown } from "../../service/request-options.ts";
import { Problem } from "../../shared/problem.ts";
import { readFields } from "./body.ts";
import type { AppEnv } from "./caller.ts";
import { answer, body, ID, parameter, query, REPORT, RUNNING, route, STREAM, TOKENS } from "./openapi.ts";
import { formatFor, lastEventOf, outliving, respond, respondRunning } from "./respond.ts";
import { eventStream } from "./streaming.ts";

const RULING = {
  parameters: [ID, parameter("path", "finding", "A finding's id or fingerprint"), ...TOKENS],
  responses: { 200: answer("It is on the audit trail.", "Ruling") },
};

const idOf = (c: Context): string => c.req.param("id") ?? "";
const reviewsOf = (c: Context<AppEnv>): ReviewStore => reviewStoreOf(c.var.backend, c.var.principal.team);

function presentationOf(c: Context): Presentation {
  const fields = [...new URL(c.req.url).searchParams];
  refuseUnknown(fields, ["format", "patches"]);
  return readPresentation(fields);
}

async function answerRuling(c: Context<AppEnv>, ruling: Ruling): Promise<Response> {
  const { backend, principal } = c.var;
  return c.json(await outliving(c, decide(backend, principal, idOf(c), c.req.param("finding") ?? "", ruling)));
}

export const storedRoutes = new OpenAPIHono<AppEnv>()
  .openapi(
    route("get /v1/reviews/{id}", "getReview", "Read a stored review", {
      parameters: [ID, ...query("format")],
      responses: { 200: REPORT, 202: RUNNING },
    }),
    async (c) => {
      const format = formatFor(c, presentationOf(c).format);
      const found = await lookUp(reviewsOf(c), idOf(c));
      if (found instanceof Problem) throw found;
      return found === "running"
        ? respondRunning(c, idOf(c))
        : respond(c, await withNewer(reviewsOf(c), found), format, 200);
    },
  )
  .openapi(
    route("delete /v1/reviews/{id}", "deleteReview", "Forget a review", {
      parameters: [ID],
      responses: { 204: { description: "It is gone." } },
    }),
    async (c) => {
      await forgetReview(reviewsOf(c), idOf(c));
      return c.body(null, 204);
    },
  )
  .openapi(
    route("get /v1/reviews/{id}/events", "getEvents", "Follow or replay a review's events", {
      parameters: [ID, ...query("format", "patches"), parameter("header", "Last-Event-ID", "Resume after this event")],
      responses: { 200: { description: "The events.", content: STREAM } },
    }),
    async (c) => {
      const presentation = presentationOf(c);
      const after = c.req.header("last-event-id") ?? "0";
      if (!/^\d{1,9}$/.test(after))
        throw new Problem("invalid_event_id", "`Last-Event-ID` must be the id of an event of this review.");
      // An unknown id is a 404, which has to be known before the stream starts.
      await lookUp(reviewsOf(c), idOf(c));
      return eventStream(
        c,
        async (send, signal) => {
          const stored = await replay(reviewsOf(c), idOf(c), send, signal);
          send({ event: "report", data: await lastEventOf(c, stored, presentation) });
        },
        Number(after),
      );
    },
  )
  .openapi(
    route("get /v1/reviews/{id}/gate", "getGate", "Ask whether it may ship", {
      parameters: [ID],
      responses: { 200: answer("It may.", "Gate"), 422: answer("It may not.", "Gate") },
    }),
    async (c) => {
      const state = await readGate(c.var.backend, c.var.principal, idOf(c));
      return c.json(state, state.gate === "open" ? 200 : 422);
    },
  )
  .openapi(
    route(
      "post /v1/reviews/{id}/findings/{finding}/clear",
      "clear",
      "Clear a finding, or accept the gaps as `incomplete`",
      { ...RULING, request: body("Clearing") },
    ),
    async (c) => answerRuling(c, { action: "clear", ...(await readFields(c.req.raw, clearingSchema)) }),
  )
  .openapi(
    route("post /v1/reviews/{id}/findings/{finding}/reopen", "reopen", "Take a clearing back", {
      ...RULING,
      request: body("Clearing"),
    }),
    async (c) => answerRuling(c, { action: "reopen", ...(await readFields(c.req.raw, clearingSchema)) }),
  )
  .openapi(
    route("post /v1/reviews/{id}/findings/{finding}/acknowledge", "acknowledge", "Acknowledge an XL effort", {
      ...RULING,
      request: body("Acknowledgment"),
    }),
    async (c) => answerRuling(c, { action: "acknowledge", ...(await readFields(c.req.raw, acknowledgmentSchema)) }),
  )
  .openapi(
    route("get /v1/reviews/{id}/audit", "getAudit", "Read the audit trail", {
      parameters: [ID],
      responses: { 200: answer("Oldest first.", "Audit") },
    }),
    async (c) => c.json(await readTrail(reviewsOf(c), idOf(c))),
  )
  .openapi(
    route(
      "post /v1/reviews/{id}/publish",
      "publish",
      "Post the review to its pull request; a dry run unless confirmed",
      {
        parameters: [ID, ...TOKENS],
        request: body("Publishing", false),
        responses: { 200: answer("What was posted, or would be.", "Publication") },
      },
    ),
    async (c) => {
      const { confirm, as_verdict: asVerdict } = await readFields(c.req.raw, publishingSchema);
      const { backend, principal } = c.var;
      return c.json(await outliving(c, publish(backend, principal, idOf(c), { confirm, asVerdict }, c.req.raw.signal)));
    },
  );
