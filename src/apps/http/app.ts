import { Hono } from "hono";
import { type Backend, connect } from "../../service/backend.ts";
import { inProcessRunner } from "../../service/jobs/run.ts";
import type { Runner } from "../../service/jobs/start.ts";
import { readSettings } from "../../service/settings.ts";
import type { Assets } from "../../shared/assets.ts";
import { Problem } from "../../shared/problem.ts";
import { slack } from "../slack/route.ts";
import { about } from "./about.ts";
import { requireKey } from "./auth.ts";
import type { AppEnv } from "./env.ts";
import { gate } from "./gate.ts";
import { checkOrigin } from "./origins.ts";
import { page } from "./page.ts";
import { problemResponse } from "./problem.ts";
import { reviewRoutes } from "./reviews.ts";
import { storedReviews } from "./stored-reviews.ts";
import { webhook } from "./webhook.ts";

export interface Host {
  /** What runs reviews that outlive their request. By default, this process. */
  runner?: Runner;
  /** For a host that has a backend of its own. */
  connect?(): Backend;
  /** Takes one line of JSON for each review. By default nothing is logged. */
  log?: Backend["log"];
}

/** The service. Its settings are the second argument of `fetch`, read at the first request. */
export function createApp(assets: Assets, host: Host = {}): Hono<AppEnv> {
  let backend: Backend | undefined;
  return new Hono<AppEnv>()
    .use(async (c, next) => {
      backend ??= host.connect?.() ?? connect(readSettings(c.env), assets, host.log);
      c.set("backend", backend);
      c.set("runner", host.runner ?? inProcessRunner);
      c.header("x-content-type-options", "nosniff");
      await next();
    })
    .use(checkOrigin)
    .route("/", page)
    .route("/", about)
    .route("/v1/github/webhook", webhook)
    .route("/v1/slack/command", slack)
    .use("/v1/reviews/*", requireKey)
    .route("/v1/reviews", reviewRoutes)
    .route("/v1/reviews", storedReviews)
    .route("/v1/reviews", gate)
    .notFound((c) =>
      problemResponse(
        c,
        new Problem("not_found", "There is no such route. Ask for a review with `POST /v1/reviews`.", 404),
      ),
    )
    .onError((error, c) =>
      problemResponse(c, c.req.raw.signal.aborted ? new Problem("client_left", "The client left.") : error),
    );
}
