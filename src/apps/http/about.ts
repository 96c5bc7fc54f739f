import { Hono } from "hono";
import * as z from "zod";
import { reportSchema } from "../../contract/report.ts";
import { catalogue } from "../../engine/rules/catalogue.ts";
import type { AppEnv } from "./env.ts";
import { openApiDocument } from "./openapi.ts";

/** The routes that describe the service. They need no key. */
export const about = new Hono<AppEnv>()
  .get("/health", async (c) => {
    const { store, model, settings, githubToken } = c.var.backend;
    const storeHealth = await store.health();
    const access = settings.API_KEYS.length > 0 ? "keys" : settings.ALLOW_ANONYMOUS ? "anonymous" : "closed";
    return c.json({
      status: storeHealth.status === "ok" && access !== "closed" ? "ok" : "degraded",
      store: storeHealth,
      model: { configured: model !== null, name: model?.name ?? null },
      github: {
        credentials: githubToken ? (settings.GITHUB_APP_ID ? "app" : "token") : "none",
        webhook: settings.GITHUB_WEBHOOK_SECRET !== undefined,
      },
      linear: { configured: settings.LINEAR_API_KEY !== undefined },
      access,
    });
  })
  // As input, objects stay open: later versions add fields, and a report must still fit the schema that a user saved.
  .get("/v1/schema", (c) => c.json(z.toJSONSchema(reportSchema, { io: "input" })))
  .get("/openapi.json", (c) => c.json(openApiDocument(new URL(c.req.url).origin)))
  .get("/v1/rules", (c) => c.json({ rules: catalogue(c.var.backend.assets) }));
