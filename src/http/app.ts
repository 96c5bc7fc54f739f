import { Hono } from "hono";
import type { Assets } from "../core/assets.ts";
import { Problem } from "../core/problem.ts";
import { about } from "./about.ts";
import { type AppEnv, type Backend, connect } from "./backend.ts";
import { checkOrigin } from "./origins.ts";
import { problemResponse } from "./problem.ts";
import { reviews } from "./reviews.ts";
import { readSettings } from "./settings.ts";

/** The service. Its settings are the second argument of `fetch`, read at the first request. */
export function createApp(assets: Assets): Hono<AppEnv> {
  let backend: Backend | undefined;
  return new Hono<AppEnv>()
    .use(async (c, next) => {
      backend ??= connect(readSettings(c.env), assets);
      c.set("backend", backend);
      c.header("x-content-type-options", "nosniff");
      await next();
    })
    .use(checkOrigin)
    .route("/", about)
    .route("/v1/reviews", reviews)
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
