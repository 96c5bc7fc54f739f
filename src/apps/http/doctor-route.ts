import { OpenAPIHono } from "@hono/zod-openapi";
import { diagnosisQuerySchema } from "../../contract/diagnosis.ts";
import { Problem } from "../../shared/problem.ts";
import type { AppEnv } from "./caller.ts";
import { queryOf } from "./history-routes.ts";
import { answer, parameter, route } from "./openapi.ts";

export const doctorRoute = new OpenAPIHono<AppEnv>().openapi(
  route("post /v1/doctor", "diagnose", "Make one small real call to each service that is set up", {
    parameters: [parameter("query", "repo", "The repository on which to try the host's permissions")],
    responses: { 200: answer("What worked, and what to do about the rest.", "Diagnosis") },
  }),
  async (c) => {
    const { backend, principal } = c.var;
    if (!principal.isTrusted)
      throw new Problem("key_required", "This tries the server's own credentials, so it needs one of API_KEYS.", 403);
    // It is the server's credentials that are on trial, so the caller's own are set aside.
    const visit = { backend, principal: { ...principal, tokens: {} }, signal: c.req.raw.signal };
    return c.json(
      await (await import("../../service/doctor/diagnose.ts")).diagnose(visit, queryOf(c, diagnosisQuerySchema).repo),
    );
  },
);
