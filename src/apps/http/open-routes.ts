/** The routes that need no key: those that describe the service, and the signed webhook. */
import { OpenAPIHono } from "@hono/zod-openapi";
import * as z from "zod";
import { reportSchema } from "../../contract/report.ts";
import { HOST_NAMES, HOSTS } from "../../contract/vocabulary.ts";
import { catalogue } from "../../engine/rules/catalogue.ts";
import { healthOf } from "../../service/backend.ts";
import { startFollowUp, startForPush, TAKEN_ALREADY } from "../../service/jobs/webhook.ts";
import { platformOf } from "../../service/ports.ts";
import { readBytes } from "./body.ts";
import type { AppEnv } from "./caller.ts";
import { answer, RUNNING, route } from "./openapi.ts";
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
  );

for (const host of HOST_NAMES)
  openRoutes.openapi(
    route(`post /v1/${host}/webhook`, `${host}Webhook`, `Take a delivery from ${HOSTS[host].title}`, {
      security: [],
      request: { body: answer("The event, as the host sends it.") },
      responses: { 200: { description: "It is ignored, or taken without a review." }, 202: RUNNING },
    }),
    async (c) => {
      const { backend } = c.var;
      const { raw } = c.req;
      const event = await platformOf(backend, { host }).eventOf(raw.headers, (limit) => readBytes(raw, limit));
      if ("ignored" in event) return c.json({ status: "ignored", reason: event.ignored });
      if ("followUp" in event) {
        const reason = await startFollowUp(backend, event.followUp);
        return c.json(reason ? { status: "ignored", reason } : { status: "taken" });
      }
      const id = await startForPush(backend, event.push, event.deliveryId);
      return id ? respondRunning(c, id) : c.json({ status: "ignored", reason: TAKEN_ALREADY });
    },
  );
