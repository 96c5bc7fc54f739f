/** Asking for a review. */

import { type Context, Hono } from "hono";
import { readTarget } from "../../adapters/platforms/github/target.ts";
import { conditionsMet } from "../../contract/fail-on.ts";
import type { Review } from "../../contract/report.ts";
import { checkAccess } from "../../service/access.ts";
import type { MemoryLease } from "../../service/admission.ts";
import { servicesFor } from "../../service/backend.ts";
import type { ReviewRequest } from "../../service/fetch-submission.ts";
import { footprintOfRequest, UNKNOWN_FOOTPRINT } from "../../service/footprint.ts";
import { Journal } from "../../service/history/journal.ts";
import { startJob } from "../../service/jobs/start.ts";
import { checkRate } from "../../service/quota.ts";
import type { RequestOptions } from "../../service/request-options.ts";
import { runReview } from "../../service/review.ts";
import { Problem } from "../../shared/problem.ts";
import type { AppEnv } from "./env.ts";
import { eventStream } from "./event-stream.ts";
import { outliving } from "./outlive.ts";
import {
  acceptedType,
  addressOf,
  EVENT_STREAM,
  formatFor,
  headersOf,
  lastEventOf,
  respond,
  respondRunning,
} from "./respond.ts";
import { readReviewRequest } from "./review-request.ts";
import { answerSlowly } from "./slow-answer.ts";

const QUEUE_MS = 10_000;

type Asked = ReviewRequest & { options: RequestOptions };

async function readOrder(c: Context<AppEnv>): Promise<Asked> {
  const { backend, principal } = c.var;
  const { submission: sent, options } = await readReviewRequest(c.req.raw);
  const target = options.pr === null ? null : readTarget(options.pr, options.repo, backend.settings.GITHUB_API_URL);
  if (target && "repo" in target && !sent.diff) checkAccess(backend, principal, target.repo);
  return { principal, sent, target, options };
}

async function answerPlainly(c: Context<AppEnv>, order: Asked, lease: MemoryLease): Promise<Response> {
  const { options } = order;
  const format = formatFor(c, options.format);
  const { backend } = c.var;
  const work = (signal: AbortSignal, onRead?: () => void): Promise<Review> =>
    outliving(c, runReview(order, backend, { lease, signal, onRead }));
  // With `fail_on` the status depends on the result, so nothing can be sent before it.
  const canStartEarly =
    format.mayStartBlank && backend.model !== null && options.model !== "off" && options.failOn.length === 0;
  const answer = canStartEarly
    ? await answerSlowly(c, headersOf(format), work, async (done) => String(await format.render(done, backend.assets)))
    : await work(c.req.raw.signal);
  if (answer instanceof Response) return answer;
  return respond(c, answer, format, conditionsMet(options.failOn, answer.report.overall).length > 0 ? 422 : 200);
}

function answerWithEvents(c: Context<AppEnv>, order: Asked, lease: MemoryLease): Response {
  const { options } = order;
  const { backend } = c.var;
  const { reviews } = servicesFor(backend, order.principal.team);
  const id = crypto.randomUUID();
  const journal = reviews && new Journal(id, () => reviews.records);
  if (reviews) c.header("location", addressOf(id));
  return eventStream(c, async (send, signal) => {
    const emit: typeof send = (event) => {
      journal?.add(event);
      send(event);
    };
    const done = await outliving(c, runReview(order, backend, { id, lease, signal, emit }));
    // Without its events, a stored review is replayed from its findings.
    if (done.report.stored !== "no") await journal?.write("done").catch(() => undefined);
    // The status went out before the review began, so `fail_on` is answered here.
    const failed = options.failOn.length > 0 ? conditionsMet(options.failOn, done.report.overall) : undefined;
    send({ event: "report", data: { ...(await lastEventOf(c, done, options)), failed } });
  });
}

async function answerLater(c: Context<AppEnv>, order: Asked, lease: MemoryLease): Promise<Response> {
  // A 202 would pass for a gate that had been passed.
  if (order.options.failOn.length > 0)
    throw new Problem(
      "conflicting_option",
      "`fail_on` needs the result, which `Prefer: respond-async` does not wait for. Ask the review's `/gate` instead.",
    );
  const id = crypto.randomUUID();
  const { backend, runner } = c.var;
  // A job in this process holds what was sent, and so keeps the request's room.
  const keepsRoom = !runner.storesJobs && Object.values(order.sent).some((value) => value !== null);
  if (!keepsRoom) lease.release();
  await startJob({ id, order, lease: keepsRoom ? lease : undefined }, backend, runner);
  c.header("preference-applied", "respond-async");
  return respondRunning(c, id);
}

export const reviewRoutes = new Hono<AppEnv>()
  .post("/", async (c) => {
    const isAsync = /\brespond-async\b/i.test(c.req.header("prefer") ?? "");
    const answer = isAsync ? answerLater : acceptedType(c) === EVENT_STREAM ? answerWithEvents : answerPlainly;
    const { backend, principal } = c.var;
    await checkRate(backend, principal);
    // Before the body is read, because reading it is what takes the memory.
    const enter = (bytes: number): Promise<MemoryLease> => backend.admission.enter(bytes, QUEUE_MS, c.req.raw.signal);
    const footprint = footprintOfRequest(c.req.raw.headers);
    let lease = await enter(footprint);
    try {
      const order = await readOrder(c);
      // A short request can name a large pull request. One that runs later waits for its room then.
      if (order.target && footprint < UNKNOWN_FOOTPRINT && !isAsync) {
        lease.release();
        lease = await enter(UNKNOWN_FOOTPRINT);
      }
      return await answer(c, order, lease);
    } catch (error) {
      lease.release();
      throw error;
    }
  })
  .all("/", (c) => {
    c.header("allow", "POST");
    throw new Problem(
      "method_not_allowed",
      "Ask for a review with POST: `git diff | curl --data-binary @- <this address>`.",
      405,
    );
  });
