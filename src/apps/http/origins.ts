import type { MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { Problem } from "../../shared/problem.ts";
import type { AppEnv } from "./env.ts";

/** CORS alone only hides the answer: any page could still start a review, and spend on it. So others are refused. */
export const checkOrigin: MiddlewareHandler<AppEnv> = (c, next) => {
  const origin = c.req.header("origin");
  if (origin === undefined || origin === new URL(c.req.url).origin) return next();
  const isListed = c.var.backend.settings.CORS_ORIGINS.some(
    (allowed) => allowed === "*" || allowed.replace(/\/$/, "") === origin,
  );
  if (!isListed)
    throw new Problem(
      "origin_not_allowed",
      "Pages from this origin may not call the service. Its operator can add the origin to CORS_ORIGINS.",
      403,
    );
  return cors({
    origin,
    allowMethods: ["GET", "POST", "DELETE"],
    exposeHeaders: ["location", "retry-after"],
    maxAge: 600,
  })(c, next);
};
