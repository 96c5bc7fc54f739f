import * as z from "zod";
import type { PullRequestComment, Thread } from "../../../../../engine/ingest/pull-request.ts";
import { markerIn } from "../../../../../service/publish/markers.ts";
import { capped, withoutComments } from "../../../../linear/ticket.ts";
import { MAX_LENGTH } from "../../../common/context.ts";
import type { PullReading } from "../pull.ts";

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

type RemarkNode = z.infer<typeof remarkSchema>;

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
      body: capped(withoutComments(body), MAX_LENGTH.remark),
      url,
    }))
    .filter(({ body }) => body !== "");
}

/** A connection's nodes. One that the token may not see is null, and fails the whole. */
export function nodesOf<T>(node: z.ZodType<T>): z.ZodType<T[]> {
  return z.object({ nodes: z.array(node) }).transform(({ nodes }) => nodes);
}

const MAX_PAGES = 3;

export const THREAD_PAGE_FIELDS = `pageInfo { hasNextPage endCursor }
  nodes {
    path line originalLine diffSide isResolved isOutdated
    comments(first: 10) { nodes { ${REMARK_FIELDS} state } }
  }`;

const QUERY = `query Threads($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) { reviewThreads(first: 100, after: $after) { ${THREAD_PAGE_FIELDS} } }
  }
}`;

const threadSchema = z.object({
  path: z.string(),
  line: z.int().nullable(),
  originalLine: z.int().nullable(),
  diffSide: z.string(),
  isResolved: z.boolean(),
  isOutdated: z.boolean(),
  comments: nodesOf(remarkSchema),
});
export const threadPageSchema = z.object({
  pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
  nodes: z.array(threadSchema),
});
const answerSchema = z.object({ repository: z.object({ pullRequest: z.object({ reviewThreads: threadPageSchema }) }) });

type ThreadPage = z.infer<typeof threadPageSchema>;

export async function readThreads({ requests, pull }: PullReading, first: ThreadPage | null): Promise<Thread[]> {
  const pageAfter = async (after: string | null): Promise<ThreadPage> =>
    (await requests.graphql(QUERY, { number: pull.number, after }, answerSchema)).repository.pullRequest.reviewThreads;
  let page = first ?? (await pageAfter(null));
  const threads = page.nodes.flatMap(threadOf);
  for (let count = 1; count < MAX_PAGES && page.pageInfo.hasNextPage; count++) {
    page = await pageAfter(page.pageInfo.endCursor);
    threads.push(...page.nodes.flatMap(threadOf));
  }
  return threads;
}

function threadOf(node: z.infer<typeof threadSchema>): Thread[] {
  const { path, isResolved, isOutdated } = node;
  const comments = remarksOf(node.comments);
  if (comments.length === 0 || markerIn(node.comments[0]?.body ?? "")) return [];
  // A removed line's number would point at other code on the new side.
  const line = node.diffSide === "LEFT" ? null : (node.line ?? node.originalLine);
  return [{ path, line, isResolved, isOutdated, comments }];
}
