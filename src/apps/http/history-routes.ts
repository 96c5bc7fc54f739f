/** The routes that look across reviews: the list, and what became of a repository's findings. */
import { OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import type * as z from "zod";
import { listQuerySchema, repoQuerySchema } from "../../contract/history.ts";
import { checkMayBrowse } from "../../service/access.ts";
import { reviewStoreOf } from "../../service/backend.ts";
import { listReviews } from "../../service/history/lookup.ts";
import type { ReviewStore } from "../../service/history/stored-review.ts";
import { feedbackOn, forgetLesson } from "../../service/learning.ts";
import { refuseUnknown } from "../../service/request-options.ts";
import { parseFields } from "../../shared/fields.ts";
import type { AppEnv } from "./caller.ts";
import { answer, parameter, route } from "./openapi.ts";

const REPO = parameter("query", "repo", "A repository, as owner/name");

function reviewsOf({ var: { backend, principal } }: Context<AppEnv>): ReviewStore {
  checkMayBrowse(principal);
  return reviewStoreOf(backend, principal.team);
}

export function queryOf<T>(c: Context, schema: z.ZodType<T> & { shape: object }): T {
  const fields = [...new URL(c.req.url).searchParams];
  refuseUnknown(fields, Object.keys(schema.shape));
  return parseFields(fields, schema);
}

export const historyRoutes = new OpenAPIHono<AppEnv>()
  .openapi(
    route("get /v1/reviews", "listReviews", "List the team's reviews, newest first", {
      parameters: [
        REPO,
        parameter("query", "change_id", "Only those of this change"),
        parameter("query", "limit", "How many, up to 100. By default 20"),
        parameter("query", "cursor", "The `next` of the page before"),
      ],
      responses: { 200: answer("One page.", "Reviews") },
    }),
    async (c) => c.json(await listReviews(reviewsOf(c), queryOf(c, listQuerySchema))),
  )
  .openapi(
    route("get /v1/feedback", "getFeedback", "What became of a repository's findings, and what was learnt", {
      parameters: [{ ...REPO, required: true }],
      responses: { 200: answer("By rule.", "Feedback") },
    }),
    async (c) => c.json(await feedbackOn(reviewsOf(c).records, queryOf(c, repoQuerySchema).repo)),
  )
  .openapi(
    route("delete /v1/feedback/lessons/{id}", "forgetLesson", "Forget a lesson, so that its findings lead again", {
      parameters: [parameter("path", "id", "The lesson's id"), { ...REPO, required: true }],
      responses: { 204: { description: "It is forgotten." } },
    }),
    async (c) => {
      await forgetLesson(reviewsOf(c).records, queryOf(c, repoQuerySchema).repo, c.req.param("id") ?? "");
      return c.body(null, 204);
    },
  );
