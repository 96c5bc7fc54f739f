/** The routes that need no key: those that describe the service, and the signed webhook. */
import { OpenAPIHono } from "@hono/zod-openapi";
import * as z from "zod";
import { reportSchema } from "../../contract/report.ts";
import { catalogue } from "../../engine/rules/catalogue.ts";
import { healthOf } from "../../service/backend.ts";
import { startForPush } from "../../service/jobs/webhook.ts";
import { readBytes } from "./body.ts";
import type { AppEnv } from "./caller.ts";
import { answer, body, RUNNING, route } from "./openapi.ts";
import { respondRunning } from "./respond.ts";

export const openRoutes = new OpenAPIHono<AppEnv>()
  .openapi(
    route("get /health", "getHealth", "The state of each dependency", {
      security: [],
      responses: { 200: answer("The state.", "Health") },
    }),
    async (c) => c.json(await healthOf(c.var.backend)),
  )
  .openapi(
    route("get /v1/rules", "getRules", "List the rules", {
      security: [],
      responses: { 200: answer("The rules.", "Rules") },
    }),
    (c) => c.json({ rules: catalogue(c.var.backend.assets) }),
  )
  .openapi(
    route("get /v1/schema", "getSchema", "The report's JSON Schema", {
      security: [],
      responses: { 200: answer("The schema.") },
    }),
    // As input, objects stay open: later versions add fields, and a report must still fit the schema that a user saved.
    (c) => c.json(z.toJSONSchema(reportSchema, { io: "input" })),
  )
  .openapi(
    route("post /v1/github/webhook", "githubWebhook", "Take a signed delivery from GitHub", {
      security: [],
      request: body("Delivery"),
      responses: { 200: { description: "It is ignored." }, 202: RUNNING },
    }),
    async (c) => {
      const { backend } = c.var;
      const event = await backend.platform.eventOf(c.req.raw.headers, (limit) => readBytes(c.req.raw, limit));
      if ("ignored" in event) return c.json({ status: "ignored", reason: event.ignored });
      const id = await startForPush(backend, event.push, event.deliveryId);
      return id
        ? respondRunning(c, id)
        : c.json({ status: "ignored", reason: "This delivery has been taken already." });
    },
  );
