/** The one query that holds most of the context. A part that it fails to give is null, and is then asked for alone. */
import * as z from "zod";
import { MAX_COMMITS, MAX_REMARKS } from "../../../common/context.ts";
import { orNull } from "../../../common/requests.ts";
import type { PullReading } from "../pull.ts";
import { nodesOf, REMARK_FIELDS, remarkSchema, THREAD_PAGE_FIELDS, threadPageSchema } from "./threads.ts";

const QUERY = `query Overview($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      viewerDidAuthor
      commits(first: ${MAX_COMMITS}) { nodes { commit { oid message } } }
      reviews(last: ${MAX_REMARKS}) { nodes { ${REMARK_FIELDS} state } }
      comments(last: ${MAX_REMARKS}) { nodes { ${REMARK_FIELDS} } }
      reviewThreads(first: 100) { ${THREAD_PAGE_FIELDS} }
      closingIssuesReferences(first: 5) { nodes { number title url body } }
    }
  }
}`;

const overviewSchema = z.object({
  viewerDidAuthor: z.boolean(),
  commits: nodesOf(z.object({ commit: z.object({ oid: z.string(), message: z.string() }) }))
    .nullable()
    .catch(null),
  reviews: nodesOf(remarkSchema).nullable().catch(null),
  comments: nodesOf(remarkSchema).nullable().catch(null),
  reviewThreads: threadPageSchema.nullable().catch(null),
  closingIssuesReferences: nodesOf(z.object({ number: z.int(), title: z.string(), url: z.string(), body: z.string() }))
    .nullable()
    .catch(null),
});
const answerSchema = z.object({ repository: z.object({ pullRequest: overviewSchema }) });

export type Overview = z.infer<typeof overviewSchema>;

export async function readOverview({ requests, pull }: PullReading): Promise<Overview | null> {
  if (!requests.hasToken) return null;
  return (await orNull(requests.graphql(QUERY, { number: pull.number }, answerSchema)))?.repository.pullRequest ?? null;
}
