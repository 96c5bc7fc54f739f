import { OpenAPIHono } from "@hono/zod-openapi";
import type { Hono } from "hono";
import { connect } from "../../adapters/connect.ts";
import type { Backend } from "../../service/backend.ts";
import { readSettings } from "../../service/settings.ts";
import type { Assets } from "../../shared/assets.ts";
import { Problem } from "../../shared/problem.ts";
import { answerMcp } from "../mcp/route.ts";
import { slackRoute } from "../slack/route.ts";
import { type AppEnv, checkOrigin, requireKey } from "./caller.ts";
import { doctorRoute } from "./doctor-route.ts";
import { historyRoutes } from "./history-routes.ts";
import { openRoutes } from "./open-routes.ts";
import { answer, openApiDocument, route } from "./openapi.ts";
import { page } from "./page.ts";
import { problemResponse } from "./respond.ts";
import { reviewRoute } from "./review-route.ts";
import { storedRoutes } from "./stored-routes.ts";
import { finishUpload } from "./upload.ts";

export interface Host {
  /** For a host that has a backend of its own. */
  connect?(): Backend;
  /** Takes one line of JSON for each review. By default nothing is logged. */
  log?: Backend["log"];
}

/** The service. Its settings are the second argument of `fetch`, read at the first request. */
export function createApp(assets: Assets, host: Host = {}): Hono<AppEnv> {
  let backend: Backend | undefined;
  const app = new OpenAPIHono<AppEnv>();
  app.use(
    finishUpload,
    async (c, next) => {
      backend ??= host.connect?.() ?? connect(readSettings(c.env), assets, host.log);
      c.set("backend", backend);
      c.header("x-content-type-options", "nosniff");
      await next();
    },
    checkOrigin,
  );
  for (const path of ["/v1/reviews/*", "/v1/feedback/*", "/v1/graph", "/v1/blobs/*", "/v1/doctor", "/mcp"])
    app.use(path, requireKey);
  for (const routes of [page, historyRoutes, reviewRoute, storedRoutes, doctorRoute, openRoutes, slackRoute])
    app.route("/", routes);
  app.all("/mcp", (c) => answerMcp(c, (request) => app.fetch(request, c.env)));
  app.openapi(
    route("get /openapi.json", "getOpenApi", "This document", {
      security: [],
      responses: { 200: answer("The document.") },
    }),
    (c) => c.json(openApiDocument(app, new URL(c.req.url).origin)),
  );
  const noRoute = new Problem("not_found", "There is no such route. Ask for a review with `POST /v1/reviews`.", 404);
  return app
    .notFound((c) => problemResponse(c, noRoute))
    .onError((error, c) =>
      problemResponse(c, c.req.raw.signal.aborted ? new Problem("client_left", "The client left.") : error),
    );
}
