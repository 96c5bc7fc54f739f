/** Reading and forgetting a review. */

import { type Context, Hono } from "hono";
import { reviewStoreOf } from "../../service/backend.ts";
import { readJournal } from "../../service/history/journal.ts";
import { lookUp, notFound } from "../../service/history/lookup.ts";
import { findReview, forgetReview } from "../../service/history/stored-review.ts";
import { type Presentation, readPresentation, refuseUnknown } from "../../service/request-options.ts";
import { Problem } from "../../shared/problem.ts";
import { pause } from "../../shared/time-limit.ts";
import type { AppEnv } from "./env.ts";
import { eventStream, type Send } from "./event-stream.ts";
import { formatFor, lastEventOf, respond, respondRunning } from "./respond.ts";

const POLL_MS = 500;

function presentationOf(c: Context): Presentation {
  const query = [...new URL(c.req.url).searchParams];
  refuseUnknown(query, ["format", "patches"]);
  return readPresentation(query);
}

/** Sends every event from the first, following a run until it ends. */
async function replay(c: Context<AppEnv>, id: string, send: Send, signal: AbortSignal): Promise<void> {
  const reviews = reviewStoreOf(c.var.backend, c.var.principal.team);
  let sent = 0;
  let run = await readJournal(reviews.records, id);
  for (; run; run = await readJournal(reviews.records, id)) {
    for (const event of run.events.slice(sent)) send(event);
    sent = run.events.length;
    if (run.state !== "running") break;
    await pause(POLL_MS, signal);
    signal.throwIfAborted();
  }
  const stored = await findReview(reviews, id);
  if (!stored) throw run?.state instanceof Problem ? run.state : notFound();
  if (!run) for (const data of stored.report.findings) send({ event: "finding", data });
  send({ event: "report", data: await lastEventOf(c, stored, presentationOf(c)) });
}

export const storedReviews = new Hono<AppEnv>()
  .get("/:id", async (c) => {
    const format = formatFor(c, presentationOf(c).format);
    const found = await lookUp(reviewStoreOf(c.var.backend, c.var.principal.team), c.req.param("id"));
    if (found instanceof Problem) throw found;
    return found === "running" ? respondRunning(c, c.req.param("id")) : respond(c, found, format, 200);
  })
  .get("/:id/events", async (c) => {
    presentationOf(c);
    const after = c.req.header("last-event-id") ?? "0";
    if (!/^\d{1,9}$/.test(after))
      throw new Problem("invalid_event_id", "`Last-Event-ID` must be the id of an event of this review.");
    await lookUp(reviewStoreOf(c.var.backend, c.var.principal.team), c.req.param("id"));
    return eventStream(c, (send, signal) => replay(c, c.req.param("id"), send, signal), Number(after));
  })
  .delete("/:id", async (c) => {
    const reviews = reviewStoreOf(c.var.backend, c.var.principal.team);
    if ((await lookUp(reviews, c.req.param("id"))) === "running")
      throw new Problem(
        "review_running",
        "The review is still running, and would be saved again. Delete it when it has finished.",
        409,
      );
    await forgetReview(reviews, c.req.param("id"));
    return c.body(null, 204);
  });
