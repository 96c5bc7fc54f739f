import * as z from "zod";
import type { PullRequestComment } from "../../../../../engine/ingest/pull-request.ts";
import { markerIn } from "../../../../../service/publish/markers.ts";
import { capped, withoutComments } from "../../../../linear/prose.ts";

const MAX_REMARK_LENGTH = 4000;
/** GitHub's own name for a deleted account. */
export const GHOST = "ghost";

export const REMARK_FIELDS = "author { __typename login } body url";

/** A `PENDING` one is the token's owner's draft, which nobody else may see. */
export const remarkSchema = z.object({
  author: z.object({ __typename: z.string(), login: z.string() }).nullable(),
  body: z.string(),
  url: z.string(),
  state: z.string().optional(),
});

export type RemarkNode = z.infer<typeof remarkSchema>;

export const restRemarkSchema = z
  .object({
    user: z.object({ type: z.string(), login: z.string() }).nullable(),
    body: z.string().nullish(),
    html_url: z.string(),
    state: z.string().optional(),
  })
  .transform(
    ({ user, body, html_url, state }): RemarkNode => ({
      author: user && { __typename: user.type, login: user.login.replace(/\[bot\]$/, "") },
      body: body ?? "",
      url: html_url,
      state,
    }),
  );

export function remarksOf(nodes: readonly RemarkNode[]): PullRequestComment[] {
  return nodes
    .filter(({ body, state }) => state !== "PENDING" && !markerIn(body))
    .map(({ author, body, url }) => ({
      author: author?.login ?? GHOST,
      isBot: author?.__typename === "Bot",
      body: capped(withoutComments(body), MAX_REMARK_LENGTH),
      url,
    }))
    .filter(({ body }) => body !== "");
}

/** A connection's nodes. One that the token may not see is null, and fails the whole. */
export function nodesOf<T>(node: z.ZodType<T>): z.ZodType<T[]> {
  return z.object({ nodes: z.array(node) }).transform(({ nodes }) => nodes);
}
